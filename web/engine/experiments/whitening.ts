import type { Engine } from "../runtime/engine.ts";
import { pairAt, pairsOf } from "./flat.ts";
import type { Flat, Pair } from "./flat.ts";

export interface KeyCloud {
  /** Each key's first and last coordinates, in units of the larger one's root mean square. */
  points: Pair[];
  /** The root mean square of each, in the same units. */
  spread: Pair;
  /** In the target's recall, relative to its signal. */
  weights: Float64Array;
  /** Over the recall of every key, in all their dimensions. */
  ratio: number;
}

export interface Whitening<Cloud = KeyCloud> {
  target: number;
  /** The keys as drawn, read by the outer product. */
  before: Cloud;
  /** The keys whitened, which makes the same read least squares. */
  after: Cloud;
}

type RawCloud = Flat<KeyCloud, "points" | "spread">;

function unpackCloud(raw: RawCloud): KeyCloud {
  return { ...raw, points: pairsOf(raw.points), spread: pairAt(raw.spread) };
}

export async function whitening(
  engine: Engine,
  args: { dim: number; memories: number; keySkew: number; seed: number },
): Promise<Whitening> {
  const { target, before, after } = await engine.call<Whitening<RawCloud>>("whitening", args);
  return { target, before: unpackCloud(before), after: unpackCloud(after) };
}
