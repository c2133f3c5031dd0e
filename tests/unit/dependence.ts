/** Which fields of a view's data its drawing and its table depend on. */
import { WIDE } from "./views.ts";

/** A list this short is of series, which are told apart. A longer one is of points. */
const FEW = 5;

/**
 * `data` behind a proxy that tells `note` of each number or word that is read, and of its field,
 * such as `.rules[1].measured.signal[]`.
 */
function watcher(data, note) {
  const proxies = new Map();
  const watched = (owner, path, split) => {
    if (ArrayBuffer.isView(owner)) for (const i of owner.keys()) note(`${path}[]`, owner, i);
    const listed = Array.isArray(owner);
    if (!listed && owner?.constructor !== Object) return owner;
    const apart = listed && split && owner.length <= FEW && owner[0]?.constructor === Object;
    const get = (_, key) => {
      const value = owner[key];
      if (!Object.hasOwn(owner, key) || (listed && key === "length")) return value;
      const field = listed ? `${path}[${apart ? key : ""}]` : `${path}.${key}`;
      if (typeof value === "object") return watched(value, field, split && !apart);
      if (typeof value === "number" || typeof value === "string") note(field, owner, key);
      return value;
    };
    if (!proxies.has(owner)) proxies.set(owner, new Proxy(owner, { get }));
    return proxies.get(owner);
  };
  return watched(data, "", true);
}

function nudged(value) {
  if (typeof value === "string") return `${value}x`;
  return Number.isInteger(value) ? Math.abs(value - 1) : 0.7 * value + 0.02;
}

/** What `look` gives while these places are changed, or undefined if a size or index then fails. */
function whileChanged(places, look) {
  const saved = [...places].flatMap(([owner, keys]) =>
    [...keys].map((key) => [owner, key, owner[key]]),
  );
  for (const [owner, key, value] of saved) owner[key] = nudged(value);
  try {
    return look();
  } catch {
    return undefined;
  } finally {
    for (const [owner, key, value] of saved) owner[key] = value;
  }
}

function sameTable(one, other) {
  const alike = (a, b) => a.length === b.length && a.every((cell, i) => Object.is(cell, b[i]));
  return (
    one.rows.length === other.rows.length && one.rows.every((row, i) => alike(row, other.rows[i]))
  );
}

/**
 * Reading a field is not yet using it, so each is changed to see what follows. Only what the
 * drawing reads is changed to test the table, which must hold the very entries that are drawn.
 */
export function dependence(view, skips) {
  const read = { drawing: new Map(), table: new Map() };
  let fields;
  const spied = Object.create(view);
  spied.data = watcher(view.data, (field, owner, key) => {
    if (!fields.has(field)) fields.set(field, new Map());
    const places = fields.get(field);
    places.set(owner, (places.get(owner) ?? new Set()).add(key));
  });
  fields = read.drawing;
  spied.picture(WIDE);
  fields = read.table;
  spied.table();

  const [picture, table] = [view.picture(WIDE), view.table()];
  const moves = (places) =>
    ![picture, undefined].includes(whileChanged(places, () => view.picture(WIDE)));
  const holds = (places) => !whileChanged(places, () => sameTable(view.table(), table));
  // Most fields are copied into cells, which is quicker to see than to try.
  const cells = new Set(table.rows.flat());
  const copied = (field, places) =>
    [...places].every(([owner, keys]) =>
      [...keys].every(
        (key) => read.table.get(field)?.get(owner)?.has(key) && cells.has(owner[key]),
      ),
    );
  const candidates = [...read.drawing].filter(([field]) => !skips(field));
  const names = (some) => some.map(([field]) => field);
  let drawn;
  return {
    read: names(candidates),
    drawn: () => (drawn ??= names(candidates.filter(([, places]) => moves(places)))),
    missing: names(
      candidates.filter(
        ([field, places]) => !copied(field, places) && moves(places) && !holds(places),
      ),
    ),
    holds: (field) => read.table.has(field) && holds(read.table.get(field)),
  };
}
