/** Everything in a report that is measured on one choice of rows. */
import type { Analysis } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { directionsWork, measureDirections } from "./directions.ts";
import { pairWork, sumPairs } from "./pairs.ts";
import { curveSizes, queryCount, type Stage } from "./plan.ts";
import { prepare, preparingWork } from "./prepare.ts";
import type { Keys, Report } from "./report.ts";

export type Measured = Omit<Report, "duplicates" | "withoutDuplicates" | "dominant" | "notes">;

export function measuringWork(count: number, dim: number, settings: Analysis): number {
  return (
    preparingWork(count, dim, settings) +
    pairWork(count, queryCount(count), dim) +
    directionsWork(count, dim)
  );
}

/** Null if fewer than two of the rows are left with a direction. */
export async function* measureRows(
  engine: Engine,
  keys: Keys,
  rows: Int32Array,
  settings: Analysis,
): Stage<Measured | null> {
  const { dim } = keys;
  const { sharpness } = settings;
  const unit = yield* prepare(engine, keys, rows, settings);
  const count = unit.rows.length;
  if (count < 2) return null;

  const queries = queryCount(count);
  const pairs = yield* sumPairs(engine, unit, sharpness);
  const { leastSquares, spectrum } = yield* measureDirections(engine, unit);
  const summary = await engine.call("keyReport", {
    slices: pairs,
    leastSquares,
    memories: curveSizes(count),
    dim,
    queries,
    sharpness,
  });

  return {
    count,
    dim,
    queries,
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
  };
}
