import type { Engine } from "../runtime/engine.ts";
import type { StoreName } from "../sweep/types.ts";

/** Bins divide the similarities from −1 to 1 evenly. */
export interface GateShape {
  /** g(s) / g(1) at the edges of the bins. */
  weights: Float64Array;
  /** The share of the keys measured in each bin. */
  shares: Float64Array;
  expectedShares: Float64Array;
  /** What each bin adds to the squared ratio, for each other memory. */
  interference: Float64Array;
  measuredCapacity: number | null;
}

export interface GateShapeOptions {
  store: StoreName;
  dim: number;
  sharpness?: number;
  seed: number;
  /** How many keys the query is compared with. */
  others: number;
  bins: number;
}

export function gateShape(engine: Engine, options: GateShapeOptions): Promise<GateShape> {
  return engine.call("gateShape", options);
}

export interface StoreSize {
  numbers: number;
  perMemory: number;
}

/** The numbers that a store keeps while it holds `memories`. */
export function storedNumbers(
  engine: Engine,
  options: { store: StoreName; dim: number; valueDim: number; memories: number },
): Promise<StoreSize> {
  return engine.call("storedNumbers", options);
}

/** The share of the outer product's answers whose nearest stored value is the right one. */
export async function nearestValueRecall(
  engine: Engine,
  options: { dim: number; valueDim: number; memories: number; trials: number; seed: number },
): Promise<number> {
  const { share } = await engine.call<{ share: number }>("nearestValueRecall", options, {
    long: true,
  });
  return share;
}
