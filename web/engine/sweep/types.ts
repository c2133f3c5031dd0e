import type { SHARPNESS_RULES, STORES } from "#generated/catalogue.ts";

export type StoreName = (typeof STORES)[number]["name"];
export type SharpnessRuleName = (typeof SHARPNESS_RULES)[number]["name"];

/** Every store is measured at every number of memories, on the same random keys. */
export interface SweepOptions {
  stores: readonly StoreName[];
  /** The keys' dimension, 2 to 4,096. */
  dim: number;
  /** Each from 1 to 2²⁶. */
  memories: readonly number[];
  /** How many of the first keys are asked for, 1 to 4,096. The default is 64. */
  queries?: number | undefined;
  /** How many independent sets of keys are pooled, 1 to 4,096. The default is 1. */
  trials?: number | undefined;
  /** A whole number from 0 to 2³² − 1. The default is 0. */
  seed?: number | undefined;
  /** β in exp(βs), above 0 and up to 256 after its rule. The default is √dim. */
  sharpness?: number | undefined;
  /** How sharpness grows with the number of memories. The default is "fixed". */
  sharpnessRule?: SharpnessRuleName | undefined;
  /** The number of memories at which a rule leaves sharpness alone. The default is 1,024. */
  referenceLength?: number | undefined;
  /** The cosine between a query and its key, above 0 and up to 1. The default is 1. */
  querySimilarity?: number | undefined;
  /** Coordinate i of a key has variance i^−keySkew, for 0 to 4. The default is 0. */
  keySkew?: number | undefined;
  /** The share of each value's energy that all values have in common, 0 to 1. The default is 0. */
  sharedValue?: number | undefined;
}

/** One store holding one number of memories. */
export interface Point {
  store: StoreName;
  memories: number;
  /** Interference over signal, pooled in squares over all queries and trials. Recall fails at 1. */
  ratio: number;
  /** The median of the single queries' ratios. */
  medianRatio: number;
  /** What theory gives. Null for skewed keys, and for least squares unless all is ideal. */
  expectedRatio: number | null;
  /** The mean squared distance from a read to its value. Null unless the store is linear. */
  readError: number | null;
}
