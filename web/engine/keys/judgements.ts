/** Which keys answer each query, in the form that the engine takes. */
import type { Judgements } from "#generated/bindings.ts";
import { quote, whole } from "../../formats/wording.ts";
import type { NamedKeys, Questions } from "./report.ts";

type Answers = NonNullable<Questions["answers"]>;

const countOf = ({ data, dim }: NamedKeys): number => data.length / dim;

const countsRows = (ids: readonly string[]): boolean =>
  [0, 1].some((first) => ids.every((id, row) => id === String(first + row)));

/** A name that several rows share gives −1. */
function rowsByName(names: readonly string[]): Map<string, number> {
  const rows = new Map<string, number>();
  names.forEach((name, row) => rows.set(name, rows.has(name) ? -1 : row));
  return rows;
}

/** Without answers, a query seeks the key with its id or its label, or else the one in its row. */
function paired(keys: NamedKeys, queries: NamedKeys, notes: string[]): Answers {
  const [count, keyCount] = [queries, keys].map(countOf);
  const namings = [
    ["id", keys.ids, queries.ids],
    ["label", keys.labels, queries.labels],
    // A batch's replies come in any order, under ids such as doc-7 and query-7.
    ["id's number", ...[keys, queries].map(({ ids }) => ids?.map((id) => id.replace(/^\D+/, "")))],
  ] as const;
  for (const [kind, held, asked] of namings) {
    if (!held || !asked || (countsRows(held) && countsRows(asked))) continue;
    const rowOf = rowsByName(held);
    const rows = asked.map((name) => rowOf.get(name));
    const found = rows.filter((row) => row !== undefined).length;
    if (2 * found <= count) continue;
    if (asked.every((name, row) => held[row] === name)) break;
    // Classes repeat, and two tables' numbers may overlap by chance.
    const odd = asked.find(
      (name, at) => rows[at] === -1 || (rows[at] === undefined && /^\d+$/.test(name)),
    );
    if (odd === undefined) {
      notes.push(
        `No answers were given, so each query was matched with the key that has its ${kind}.`,
      );
      return rows.map((row) => (row === undefined ? [{ key: null }] : row));
    }
    if (kind !== "id" || asked.every((name, row) => !rowOf.has(name) || held[row] === name))
      continue;
    throw new RangeError(
      `the queries have the keys' ids in another order, but ${quote(odd)} is the id of ` +
        `${rowOf.has(odd) ? "several keys" : "no key"}; give answers`,
    );
  }
  if (count > keyCount) {
    throw new RangeError(
      `there are ${whole(count)} queries but ${whole(keyCount)} keys; without answers, query i seeks key i`,
    );
  }
  if (count < keyCount) {
    notes.push(
      `No answers were given, so the queries were taken to seek the first ${whole(count)} ` +
        `of the ${whole(keyCount)} keys, in order.`,
    );
  }
  return Int32Array.from({ length: count }, (_, query) => query);
}

function checkedRow(row: unknown, query: number, keys: number): number {
  if (typeof row === "number" && Number.isInteger(row) && row >= 0 && row < keys) return row;
  const shown =
    typeof row === "bigint"
      ? `${row}n, a BigInt`
      : typeof row === "number"
        ? row
        : JSON.stringify(row);
  throw new RangeError(
    `answers[${query}] must be a row of the keys, from 0 to ${keys - 1}, not ${shown}`,
  );
}

function flattened(answers: Answers, count: number, keyCount: number): Judgements {
  if (typeof answers !== "object" || typeof answers.length !== "number")
    throw new RangeError("answers must be a list of rows of the keys, one for each query");
  if (answers.length !== count) {
    throw new RangeError(
      `answers must have one entry for each of the ${whole(count)} queries, not ${whole(answers.length)}`,
    );
  }
  const [keys, ends, grades]: number[][] = [[], [], []];
  for (let query = 0; query < count; query++) {
    const given: unknown = answers[query];
    const seen = new Set<number>();
    for (const one of Array.isArray(given) || ArrayBuffer.isView(given)
      ? (given as unknown[])
      : [given]) {
      const graded = typeof one === "object" && one !== null;
      const { key, grade = 1 } = (graded ? one : { key: one }) as Record<string, unknown>;
      const row = graded && key === null ? -1 : checkedRow(key, query, keyCount);
      if (row >= 0 && seen.size === seen.add(row).size)
        throw new RangeError(`answers[${query}] names key ${row} twice`);
      if (typeof grade !== "number")
        throw new RangeError(`answers[${query}] has a grade that is no number`);
      keys.push(row);
      grades.push(grade);
    }
    ends.push(keys.length);
  }
  return {
    keys: Int32Array.from(keys),
    ends: Int32Array.from(ends),
    grades: Float64Array.from(grades),
  };
}

/** Throws a RangeError that names what does not fit. What was assumed goes in `notes`. */
export function judgementsOf(
  keys: NamedKeys,
  queries: NamedKeys,
  answers: Questions["answers"],
  notes: string[],
): Judgements {
  const all = flattened(answers ?? paired(keys, queries, notes), countOf(queries), countOf(keys));
  if (!keys.ids || !queries.ids || countsRows(keys.ids) || countsRows(queries.ids)) return all;
  const rowOf = rowsByName(keys.ids);
  const own = Int32Array.from(queries.ids, (id) => rowOf.get(id) ?? -1);
  const numbered = queries.ids.every((id) => /^\d+$/.test(id));
  return own.some((row) => row >= 0) ? { ...all, own, numbered } : all;
}
