/** Queries and keys that have had the same treatment, matched with each other. */
import type { Engine } from "../../runtime/engine.ts";
import type { Slice, Stage } from "../plan.ts";
import { unitRows, type Fit, type UnitRows } from "../prepare.ts";
import type { Keys } from "../report.ts";
import { rowsAt } from "../rows.ts";
import type { Asked } from "./questions.ts";

export interface Trial {
  keys: UnitRows;
  queries: UnitRows;
  /** Where each query's answer lies among `keys`. */
  places: Int32Array;
}

/** The rows that a block of the queries seeks. */
export function answersTo({ keys, places }: Trial, { from, to }: Slice): UnitRows {
  const sought = places.subarray(from, to);
  return { ...rowsAt(keys, sought), rows: sought.map((place) => keys.rows[place]) };
}

/** A query with no direction is left out, and so is one whose answer was. */
export async function* trialOf(
  engine: Engine,
  keys: UnitRows & Fit,
  { queries, answers }: Asked,
): Stage<Trial> {
  const placeOf = new Map(Array.from(answers, (row) => [row, -1]));
  keys.rows.forEach((row, place) => placeOf.has(row) && placeOf.set(row, place));
  const place = (query: number): number => placeOf.get(answers[query]) ?? -1;
  const isZero = (query: number): boolean =>
    queries.data.subarray(query * keys.dim, (query + 1) * keys.dim).every((x) => x === 0);
  const usable = answers.map((_, query) => query).filter((q) => place(q) >= 0 && !isZero(q));
  const unit = yield* unitRows(engine, queries, usable, keys);
  if (unit.rows.length === 0) {
    throw new RangeError("every one of the queries is zero, or seeks a key that is");
  }
  return { keys, queries: unit, places: unit.rows.map(place) };
}

/** The same `rows` under another map. One that this leaves no direction stays, as zeros. */
export async function* remapped(
  engine: Engine,
  given: Keys,
  rows: Int32Array,
  fit: Fit,
): Stage<UnitRows> {
  const unit = yield* unitRows(engine, given, rows, fit);
  if (unit.rows.length === rows.length) return unit;
  const { dim } = given;
  const data = new Float32Array(rows.length * dim);
  let kept = 0;
  rows.forEach((row, place) => {
    if (unit.rows[kept] === row)
      data.set(unit.data.subarray(kept * dim, ++kept * dim), place * dim);
  });
  return { data, dim, rows };
}
