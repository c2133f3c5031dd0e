import type { Engine } from "../runtime/engine.ts";
import type { StoreName, SweepOptions } from "./types.ts";

export type TheoryOptions = Pick<
  SweepOptions,
  "stores" | "dim" | "sharpness" | "querySimilarity" | "sharedValue"
>;

export interface Capacity {
  store: StoreName;
  /** Null for least squares with an inexact query or a shared value. */
  capacity: number | null;
  /** Null if the store has none. It takes no account of a shared value. */
  ruleOfThumb: number | null;
}

/** An entry for each number of memories, with null where there is no theory. */
export interface ExpectedCurve {
  store: StoreName;
  ratios: (number | null)[];
  readErrors: (number | null)[];
  /** After its rule; 0 for a store that has no use for it. */
  sharpness: number[];
}

/** How many random unit keys each store holds before interference matches the signal. */
export async function capacities(engine: Engine, options: TheoryOptions): Promise<Capacity[]> {
  return (await engine.call<{ capacities: Capacity[] }>("capacities", options)).capacities;
}

/** What `sweep` should find. Here the numbers of memories need not be whole. */
export async function expectedCurves(
  engine: Engine,
  options: SweepOptions,
): Promise<ExpectedCurve[]> {
  type Curve = { store: StoreName } & Record<"ratios" | "readErrors" | "sharpness", Float64Array>;
  const { curves } = await engine.call<{ curves: Curve[] }>("expectedCurves", options);
  return curves.map(({ store, ratios, readErrors, sharpness }) => ({
    store,
    ratios: withNulls(ratios),
    readErrors: withNulls(readErrors),
    sharpness: Array.from(sharpness),
  }));
}

function withNulls(values: Float64Array): (number | null)[] {
  return Array.from(values, (value) => (Number.isNaN(value) ? null : value));
}
