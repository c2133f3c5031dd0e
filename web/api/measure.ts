import type { Point as RatioPoint, StoreName } from "#generated/bindings.ts";
import type { SchemeName } from "#generated/scoring/bindings.ts";
import { isStore, UNDECODED, type AccuracyOptions, type Point } from "../engine/accuracy/point.ts";
import { openEngine, type EngineOptions } from "../engine/runtime/pool.ts";
import type { SweepOptions } from "../engine/sweep/options.ts";
import { streamPoints } from "../engine/sweep/point-stream.ts";
import { checkOptions } from "./options.ts";

export interface MeasureOptions<Name extends SchemeName = StoreName>
  extends AccuracyOptions<Name>, EngineOptions {
  /** Called with the share of the work that is done, rising to 1. */
  onProgress?: ((progress: number) => void) | undefined;
}

export interface CapacityOptions extends Pick<
  SweepOptions,
  "dim" | "sharpness" | "querySimilarity"
> {
  store: StoreName;
}

const MEASURE_OPTIONS = [
  "stores",
  "dim",
  "memories",
  "queries",
  "trials",
  "seed",
  "sharpness",
  "sharpnessRule",
  "referenceLength",
  "querySimilarity",
  "keySkew",
  "sharedValue",
  "vocabulary",
  "valueDim",
  "decay",
  "workers",
  "signal",
  "onProgress",
] satisfies (keyof MeasureOptions)[];

const CAPACITY_OPTIONS = [
  "store",
  "dim",
  "sharpness",
  "querySimilarity",
] satisfies (keyof CapacityOptions)[];

/**
 * Fills each store with random keys and measures how well it recalls them. Gives a point for each
 * store and each number of memories, store by store. Bad options reject with a RangeError.
 */
export async function measure<Name extends SchemeName = StoreName>(
  options: MeasureOptions<Name>,
): Promise<Point<Name>[]> {
  checkOptions("measure", options, MEASURE_OPTIONS);
  const { workers, signal, onProgress, ...asked } = options;
  const { vocabulary, valueDim, decay, ...sweep } = asked;
  const engine = openEngine({ workers, signal });
  const onlyStores = Array.isArray(sweep.stores) && sweep.stores.every(isStore);
  if (!onlyStores || (vocabulary ?? valueDim ?? decay) !== undefined) {
    // The stores' ratios need only the engine, so the rest loads on demand.
    const { scoredPoints } = await import("../engine/accuracy/scored-points.ts");
    return (await scoredPoints(engine, asked, onProgress)) as Point<Name>[];
  }
  let points: RatioPoint[] = [];
  for await (const soFar of streamPoints(engine, sweep as SweepOptions)) {
    points = soFar.points;
    onProgress?.(soFar.progress);
  }
  return points.map((point) => ({ ...point, ...UNDECODED })) as Point<Name>[];
}

/**
 * How many random unit keys a store holds before interference matches the signal, in theory.
 * Null for least squares with an inexact query.
 */
export async function expectedCapacity(options: CapacityOptions): Promise<number | null> {
  checkOptions("expectedCapacity", options, CAPACITY_OPTIONS);
  const { store, ...setting } = options;
  if (typeof store !== "string") {
    throw new RangeError(`store must be the name of a store, not ${String(store)}`);
  }
  const [{ capacity }] = await openEngine().call("capacities", { stores: [store], ...setting });
  return capacity;
}
