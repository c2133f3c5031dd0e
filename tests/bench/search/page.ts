import { analyzeKeys } from "../../../web/engine/keys/analyze.ts";
import type { Keys } from "../../../web/engine/keys/report.ts";
import { searchOf } from "../../../web/engine/keys/search.ts";
import { openEngine } from "../../../web/engine/runtime/pool.ts";
import { gaussianKeys } from "../../unit/gaussian-keys.ts";

/** As in numpy_search.py. About two queries in three then find their key first. */
const NOISE = 4;

let [keys, queries]: Keys[] = [];

export function draw(count: number, asked: number, dim: number): void {
  keys = gaussianKeys(count, dim);
  queries = gaussianKeys(asked, dim, () => NOISE, 2026);
  queries.data.forEach((noise, at) => (queries.data[at] = noise + keys.data[at]));
}

/** `analyze` from the raw numbers to the scores, without the sweep, the stores and the pairs. */
export async function search(): Promise<number> {
  const stop = new AbortController();
  const engine = openEngine({ workers: 1, signal: stop.signal });
  for await (const { result } of searchOf(keys, { queries }).run(engine, {})) {
    if (!result) continue;
    stop.abort();
    return result.retrieval.top1;
  }
}

export async function wholeReport(): Promise<void> {
  await analyzeKeys(openEngine({ workers: 1 }), keys, { queries });
}
