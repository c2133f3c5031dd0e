/** Which key each query seeks: by its row from 0, its label or its id. */
import { checkCount, listingIn, ROW_NUMBER, type Entry } from "./answer-lists.ts";
import type { Source } from "./source.ts";
import { quote } from "./wording.ts";

/** What answers can refer to: the keys, or the queries. */
export interface Items {
  count: number;
  labels?: readonly string[] | undefined;
  ids?: readonly string[] | undefined;
}

const SEVERAL = -1;

type Finder = (entry: Entry) => number | undefined;

function finderOf(names: readonly string[]): Finder {
  const rowOf = new Map<string, number>();
  names.forEach((name, row) => rowOf.set(name, rowOf.has(name) ? SEVERAL : row));
  return ({ text }) => rowOf.get(text) ?? rowOf.get(text.trim());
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

function byName(entry: Entry, find: Finder, kind: string, noun: string): number {
  const row = find(entry);
  if (row !== undefined && row !== SEVERAL) return row;
  const why = row === SEVERAL ? `more than one ${noun}. Give rows instead` : `no ${noun}`;
  throw new Error(`${entry.where} is ${quote(entry.text)}, which is the ${kind} of ${why}.`);
}

/** The row of each entry among `items`, and what the entries were taken for. */
function resolve(entries: Entry[], items: Items, noun: string): { rows: number[]; how: string } {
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
  const looksNamed = allNamed || (namings.length > 0 && 2 * words >= entries.length);
  if (as === "label" || (as === "id" && ids) || (as !== "row" && looksNamed))
    return { rows: entries.map((entry) => byName(entry, find, kind, noun)), how: `${kind}s` };
  return { rows: entries.map((entry) => byRow(entry, count, noun)), how: "rows, from 0" };
}

/** For each query in order, the row of the key that it seeks. How they were read goes in `notes`. */
export async function readAnswers(
  source: Source,
  keys: Items,
  queries: Items,
  notes: string[] = [],
): Promise<number[]> {
  const names = new Set([...(keys.labels ?? []), ...(keys.ids ?? [])]);
  const listing = await listingIn(source, names, queries.count);
  if (listing.answers.length === 0) checkCount(0, queries.count);
  const asked = listing.queries && resolve(listing.queries, queries, "query").rows;
  const seen = new Set<number>();
  const again = listing.queries?.find((_, at) => seen.size === seen.add(asked?.[at] ?? 0).size);
  if (again) {
    throw new Error(
      `${again.where} gives ${quote(again.text)} a second answer. Keep one for each query.`,
    );
  }
  checkCount(listing.answers.length, queries.count);
  const { rows, how } = resolve(listing.answers, keys, "key");
  notes.push(`The answers were read as the keys' ${how}${asked ? "" : ", in the queries' order"}.`);
  const ordered = [...rows];
  asked?.forEach((query, at) => (ordered[query] = rows[at]));
  return ordered;
}
