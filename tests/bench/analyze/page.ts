import { measure } from "../../../web/api/measure.ts";
import { analyzeKeys } from "../../../web/engine/keys/analyze.ts";
import type { Keys } from "../../../web/engine/keys/report.ts";
import { openEngine } from "../../../web/engine/runtime/pool.ts";
import { gaussianKeys } from "../../unit/gaussian-keys.ts";

let keys: Keys;

export function drawKeys(count: number, dim: number): void {
  keys = gaussianKeys(count, dim);
}

/** Analyses the first `count` of the keys last drawn, on one worker. */
export async function analyse(count: number): Promise<void> {
  const some = { data: keys.data.subarray(0, count * keys.dim), dim: keys.dim };
  await analyzeKeys(openEngine({ workers: 1 }), some);
}

export async function millionKeyJob(): Promise<void> {
  await measure({ stores: ["softmax"], dim: 64, memories: [2 ** 20], workers: 1 });
}
