import type { Engine } from "../runtime/engine.ts";

export interface SampleKeysArgs {
  count: number;
  dim: number;
  keySkew: number;
  seed: number;
}

/** Random unit keys, one a row: the same ones that `measure` streams. */
export async function sampleKeys(engine: Engine, args: SampleKeysArgs): Promise<number[][]> {
  const { data } = await engine.call<{ data: Float64Array }>("sampleKeys", args);
  const { count, dim } = args;
  return Array.from({ length: count }, (_, row) => [...data.subarray(row * dim, (row + 1) * dim)]);
}
