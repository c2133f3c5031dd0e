/** The records in a JSON object: itself, or those of the collection of vectors that it wraps. */
import { listed, quote } from "../wording.ts";
import { isCalledEmbedding, namesEmbedding, namesExtra } from "./names.ts";
import { isNumberList } from "./records.ts";

export type JsonObject = Record<string, unknown>;
/** A record's fields, with nested ones under dotted names. */
export type Fields = [name: string, value: unknown][];

/** Deeper or wider objects, such as a sparse vector, stay in one cell. */
const DEEPEST = 6;
const MOST_NESTED_FIELDS = 32;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isVector = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length > 1 && isNumberList(value);

/** A model that was given one text at a time returns each vector as a batch of one. */
export const unbatched = (list: unknown[]): unknown[] =>
  list.length === 1 && Array.isArray(list[0]) ? (list[0] as unknown[]) : list;

export function fieldsOf(value: unknown, path = "", depth = 0): Fields {
  if (!isObject(value)) return [[path, Array.isArray(value) ? unbatched(value) : value]];
  const entries = Object.entries(value);
  // JSON.stringify writes a Float32Array so.
  const isTyped = entries.every(([name, item], at) => name === `${at}` && typeof item === "number");
  if (depth > 0 && isTyped) return [[path, Object.values(value)]];
  const isSparse =
    entries.length > MOST_NESTED_FIELDS || entries.some(([name]) => /^\d+$/.test(name));
  if (depth > DEEPEST || (depth > 0 && isSparse)) return [[path, value]];
  return entries.flatMap(([name, inner]) =>
    fieldsOf(inner, path ? `${path}.${name}` : name, depth + 1),
  );
}

/** How surely fields hold a key: 3 for a list named so, 2 for another list, 1 for loose numbers. */
export function promiseOf(fields: Fields): number {
  const lists = fields.filter(([name, value]) => isVector(value) && !(name && namesExtra(name)));
  if (lists.length > 0) return lists.some(([name]) => namesEmbedding(name)) ? 3 : 2;
  if (fields.some(([name, value]) => isCalledEmbedding(name) && typeof value === "string"))
    return 2;
  const decimals = fields.filter(
    ([, value]) => typeof value === "number" && !Number.isInteger(value),
  );
  return Number(decimals.length > 1);
}

/**
 * An API's reply wraps its rows in an array, perhaps with others of the same length beside it.
 * Each row also takes the wrapper's own fields. `wanted` is a column that the reader has named.
 */
export function recordsIn(object: JsonObject, wanted = ""): Fields[] {
  const fields = fieldsOf(object);
  const collections = fields.flatMap(([name, value]) => {
    if (!Array.isArray(value) || typeof value[0] !== "object" || value[0] === null) return [];
    const asked = wanted === name || wanted.startsWith(`${name}.`);
    return {
      name,
      items: value as unknown[],
      promise: asked ? 4 : promiseOf(fieldsOf(value[0], name)),
    };
  });
  const best = collections.reduce((most, { promise }) => Math.max(most, promise), 0);
  const named = fields.some(([name, value]) => name === wanted && isVector(value));
  if (named || best <= promiseOf(fields)) return [fields];

  const rivals = collections.filter(({ promise }) => promise === best);
  const { length } = rivals[0].items;
  if (rivals.some(({ items }) => items.length !== length)) {
    const each = rivals.map(({ name, items }) => {
      const column = fieldsOf(items[0], name).findLast(([, value]) => isVector(value))?.[0];
      return `${quote(column ?? name)} has ${items.length}`;
    });
    throw new Error(
      `This JSON holds several sets of vectors: ${listed(each, 12)}. Name one as the key's column (--columns).`,
    );
  }
  const isBeside = (value: unknown): value is unknown[] =>
    Array.isArray(value) && value.length === length;
  const shared = fields.filter(([, value]) => !Array.isArray(value));
  const columns = fields.filter(([, value]) => isBeside(value));
  const unused: Fields = fields
    .filter(([, value]) => Array.isArray(value) && !isBeside(value))
    .map(([name]) => [name, {}]);
  return Array.from({ length }, (_, row) => [
    ...columns.flatMap(([name, value]) => fieldsOf((value as unknown[])[row], name)),
    ...shared,
    ...unused,
  ]);
}
