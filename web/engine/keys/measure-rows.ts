/** Everything in a report that is measured on one choice of rows. */
import type { Engine } from "../runtime/engine.ts";
import { directionsWork, measureDirections } from "./directions.ts";
import { pairWork, sumPairs } from "./pairs.ts";
import { curveSizes, queryCount, type Stage } from "./plan.ts";
import { prepare, preparingWork, type Settings } from "./prepare.ts";
import type { Keys, Report } from "./report.ts";

export type Measured = Omit<Report, "duplicates" | "withoutDuplicates" | "notes">;

type Summary = Pick<Report, "stores" | "effectiveDim" | "histogram"> & {
  closestShares: Float64Array;
};

export function measuringWork(count: number, dim: number, settings: Settings): number {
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
  settings: Settings,
): Stage<Measured | null> {
  const { dim } = keys;
  const { sharpness } = settings;
  const unit = yield* prepare(engine, keys, rows, settings);
  const count = unit.rows.length;
  if (count < 2) return null;

  const queries = queryCount(count);
  const pairs = yield* sumPairs(engine, unit, sharpness);
  const { leastSquares, spectrum } = yield* measureDirections(engine, unit);
  const summary = await engine.call<Summary>("keyReport", {
    ...pairs,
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
    closestPairs: pairs.closest.map(({ query, key, similarity }, place) => ({
      first: Math.min(unit.rows[query], unit.rows[key]),
      second: Math.max(unit.rows[query], unit.rows[key]),
      similarity,
      share: summary.closestShares[place],
    })),
    stores: summary.stores,
  };
}
