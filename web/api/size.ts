import type { RecallTest, Sizing } from "#generated/bindings.ts";
import { openEngine } from "../engine/runtime/pool.ts";
import { checkOptions } from "./checks.ts";

export interface RequiredDimOptions extends RecallTest {
  /** How many pairs the store must hold, 1 to 2²⁶. */
  memories: number;
}

const OPTIONS = [
  "store",
  "memories",
  "vocabulary",
  "accuracy",
  "valueDim",
  "sharpness",
  "decay",
  "writeStrength",
] satisfies (keyof RequiredDimOptions)[];

/** `requiredDim`, with what else the command prints. */
export async function requiredSize(options: RequiredDimOptions): Promise<Sizing | null> {
  checkOptions("requiredDim", options, OPTIONS);
  const { memories, ...test } = options;
  return await openEngine().call("requiredSize", { test, memories });
}

/**
 * The smallest key dimension at which a store picks the right word in at least the share
 * `accuracy` of its reads, in theory. Null if 2²⁰ dimensions would not do.
 */
export async function requiredDim(options: RequiredDimOptions): Promise<number | null> {
  return (await requiredSize(options))?.dim ?? null;
}
