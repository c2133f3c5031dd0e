/** Which keys answer each query: by their rows from 0, their labels or their ids. */
import { checkCount, checkLength, listingIn, ROW_NUMBER, type Entry } from "./answer-lists.ts";
import type { Source } from "./source.ts";
import { counted, listed, quote } from "./wording.ts";

/** What answers can refer to: the keys, or the queries. */
export interface Items {
  count: number;
  labels?: readonly string[] | undefined;
  ids?: readonly string[] | undefined;
}

export interface Judgement {
  /** A row of the keys, from 0, or null for a document that is not among them. */
  key: number | null;
  /** How well it answers. At 0 or less it is no answer. */
  grade: number;
}

const SEVERAL = -1;

type Finder = (entry: Entry) => number | undefined;

function finderOf(names: readonly string[]): Finder {
  const rowOf = new Map<string, number>();
  names.forEach((name, row) => rowOf.set(name, rowOf.has(name) ? SEVERAL : row));
  return ({ text }) => rowOf.get(text) ?? rowOf.get(text.trim().replace(/^(\d+)\.0$/, "$1"));
}

const numberOf = ({ text }: Entry): number => (ROW_NUMBER.test(text.trim()) ? Number(text) : NaN);

function byRow(entry: Entry, count: number, noun: string): number {
  const row = numberOf(entry);
  if (Number.isInteger(row) && row >= 0 && row < count) return row;
  const hint = row === count ? " Rows count from 0." : "";
  throw new Error(
    `${entry.where} is ${quote(entry.text)}, not the row of a ${noun} from 0 to ${count - 1}.${hint}`,
  );
}

type Resolved = { rows: (number | undefined)[]; how: string };

/** The row of each entry among `items`, and what the entries were taken for. Only `some` need be there. */
function resolve(entries: Entry[], items: Items, noun: string, some: boolean): Resolved {
  const { count, labels, ids } = items;
  const [{ as }] = entries;
  const namings = Object.entries(
    as === "label" ? { label: labels, id: ids } : { id: ids, label: labels },
  )
    .flatMap(([kind, names]) => (names ? { kind, find: finderOf(names) } : []))
    .map((one) => ({
      ...one,
      found: entries.filter((entry) => one.find(entry) !== undefined).length,
    }));
  const {
    kind = "label",
    find = finderOf([]),
    found = 0,
  } = namings.sort((a, b) => b.found - a.found).at(0) ?? {};

  const allNamed = found === entries.length;
  const allRows = entries.every((entry) => numberOf(entry) >= 0 && numberOf(entry) < count);
  if (!as && allNamed && allRows && entries.some((entry) => find(entry) !== numberOf(entry))) {
    throw new Error(
      `These numbers could be rows from 0, or ${kind}s that are numbers. Head them "${noun} row" or "${noun} ${kind}".`,
    );
  }
  const words = entries.filter((entry) => Number.isNaN(numberOf(entry))).length;
  const looksNamed =
    allNamed || (namings.length > 0 && 2 * Math.max(words, as ? found : 0) >= entries.length);
  if (!(as === "label" || (as === "id" && ids) || (as !== "row" && looksNamed)))
    return { rows: entries.map((entry) => byRow(entry, count, noun)), how: "rows, from 0" };
  const rows = entries.map(find);
  const bad = rows.findIndex(
    (row) => row === SEVERAL || (row === undefined && !(some && found > 0)),
  );
  if (bad < 0) return { rows, how: `${kind}s` };
  const why = rows[bad] === SEVERAL ? `more than one ${noun}. Give rows instead` : `no ${noun}`;
  throw new Error(
    `${entries[bad].where} is ${quote(entries[bad].text)}, which is the ${kind} of ${why}.`,
  );
}

/** Each query's judgements, in the queries' order. How they were read goes in `notes`. */
export async function readAnswers(
  source: Source,
  keys: Items,
  queries: Items,
  notes: string[] = [],
  name = "",
): Promise<Judgement[][]> {
  const names = new Set([...(keys.labels ?? []), ...(keys.ids ?? [])]);
  const listing = await listingIn(source, name, names, queries.count);
  if (!listing.queries) checkCount(listing.answers.length, queries.count);
  const entries = listing.answers.flat();
  checkLength(entries.length);
  if (entries.length === 0) throw new Error("This file holds no answers.");
  const asked = listing.queries && resolve(listing.queries, queries, "query", true).rows;
  // Only judgements that name their queries can be those of a larger collection.
  const { rows, how } = resolve(entries, keys, "key", asked !== undefined);
  notes.push(`The answers were read as the keys' ${how}${asked ? "" : ", in the queries' order"}.`);

  // The last judgement of a pair stands, as in BEIR.
  const judged = Array.from({ length: queries.count }, () => new Map<number | string, Judgement>());
  const [strangers, missing] = [new Set<string>(), new Set<string>()];
  let next = 0;
  listing.answers.forEach((some, at) => {
    const query = asked ? asked[at] : at;
    if (query === undefined) strangers.add(listing.queries?.[at].text ?? "");
    for (const { text, grade = 1 } of some) {
      const key = rows[next++] ?? null;
      if (query === undefined) continue;
      judged[query].set(key ?? text, { key, grade });
      if (key === null && grade > 0) missing.add(text);
    }
  });
  const shown = (texts: Set<string>): string =>
    listed(
      [...texts].map((text) => quote(text)),
      3,
    );
  if (missing.size > 0)
    notes.push(
      `The keys lack ${counted(missing.size, "document")} judged to be an answer: ${shown(missing)}.`,
    );
  if (strangers.size > 0)
    notes.push(`Skipped the judgements of what is not among the queries: ${shown(strangers)}.`);
  return judged.map((some) => [...some.values()]);
}
