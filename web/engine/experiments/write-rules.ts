import type { Engine } from "../runtime/engine.ts";

export type WriteRule = "add" | "decay" | "delta" | "gated-delta" | "recursive-least-squares";

/** Indexed by age: 0 is the newest memory. */
export interface AgeProfile {
  signal: Float64Array;
  interference: Float64Array;
}

export interface RecallByAge {
  measured: AgeProfile;
  /** For a stream in which no key is reused. */
  expected: AgeProfile;
  /** Memories whose signal exceeds their interference. */
  recalled: number;
  /** With `reusedAge`: the weights of the two values written under that key, when it is read. */
  rewritten?: { oldWeight: number; newWeight: number };
}

export interface PairStream {
  dim: number;
  writes: number;
  /** For the two rules that have one. */
  decay: number;
  seed: number;
  /** The newest pair reuses the key of the memory of this age. */
  reusedAge?: number | null;
}

/** Writes a stream of random pairs by one rule, then reads with every key. */
export function recallByAge(
  engine: Engine,
  args: PairStream & { rule: WriteRule },
): Promise<RecallByAge> {
  return engine.call("recallByAge", args);
}
