/** Everything in a report that is measured on one choice of rows. */
import type { Analysis } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { directionsWork, measureDirections } from "./directions.ts";
import { pairWork, sumPairs } from "./pairs.ts";
import { curveSizes, queryCount, type Stage } from "./plan.ts";
import { prepare, preparingWork, type PreparedKeys } from "./prepare.ts";
import type { Keys, Report } from "./report.ts";

export type Measured = Omit<Report, "duplicates" | "withoutDuplicates" | "dominant" | "notes">;

/** What given queries change in a report. */
export type Asking = (keys: PreparedKeys) => Stage<Partial<Measured>>;

export function measuringWork(count: number, dim: number, settings: Analysis): number {
  const queries = queryCount(count, dim, settings.exact);
  return (
    preparingWork(count, dim, settings) +
    pairWork(count, queries, dim) +
    directionsWork(count, queries, dim)
  );
}

/** Null if fewer than two of the rows are left with a direction. */
export async function* measureRows(
  engine: Engine,
  keys: Keys,
  rows: Int32Array,
  settings: Analysis,
  ask?: Asking,
): Stage<Measured | null> {
  const { dim } = keys;
  const { sharpness } = settings;
  const unit = yield* prepare(engine, keys, rows, settings);
  const count = unit.rows.length;
  if (count < 2) return null;

  // This comes first, since it may yet refuse the queries.
  const asked = ask && (yield* ask(unit));
  const queries = queryCount(count, dim, settings.exact);
  const pairs = yield* sumPairs(engine, unit, queries, settings);
  const { leastSquares, spectrum } = yield* measureDirections(engine, unit, queries);
  const summary = await engine.call("keyReport", {
    slices: pairs,
    leastSquares,
    memories: curveSizes(count),
    dim,
    queries,
    sharpness,
    listed: settings.pairs,
  });

  return {
    count,
    dim,
    queries,
    exact: queries === count,
    sharpness,
    centred: settings.centre,
    whitened: settings.whiten,
    effectiveDim: summary.effectiveDim,
    spectrum,
    histogram: summary.histogram,
    // The engine saw the keys shuffled.
    closestPairs: summary.closestPairs.map((pair) => ({
      ...pair,
      first: Math.min(unit.rows[pair.first], unit.rows[pair.second]),
      second: Math.max(unit.rows[pair.first], unit.rows[pair.second]),
    })),
    stores: summary.stores,
    retrieval: null,
    ...asked,
  };
}
