import type { Point, StoreName } from "#generated/bindings.ts";
import { openEngine, type EngineOptions } from "../engine/runtime/pool.ts";
import type { SweepOptions } from "../engine/sweep/options.ts";
import { streamPoints } from "../engine/sweep/point-stream.ts";
import { checkOptions } from "./options.ts";

export interface MeasureOptions extends SweepOptions, EngineOptions {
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
export async function measure(options: MeasureOptions): Promise<Point[]> {
  checkOptions("measure", options, MEASURE_OPTIONS);
  const { workers, signal, onProgress, ...sweepOptions } = options;
  let points: Point[] = [];
  for await (const soFar of streamPoints(openEngine({ workers, signal }), sweepOptions)) {
    points = soFar.points;
    onProgress?.(soFar.progress);
  }
  return points;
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
