/** The pass over pairs of unit keys. cpp/keys/pair_kernel.hpp says which pairs. */
import { inOrder, type Engine } from "../runtime/engine.ts";
import { callOptions, curveSizes, queryCount, slices, WORK, type Stage } from "./plan.ts";
import type { UnitKeys } from "./prepare.ts";
import { addInto, rowsBetween } from "./rows.ts";

const CLOSEST_PAIRS = 10;
const FEWEST_KEYS_A_SLICE = 512;

/** Two positions among the shuffled keys. */
interface Pair {
  query: number;
  key: number;
  similarity: number;
}

interface SliceSums {
  logInterference: Float64Array;
  histogram: Float64Array;
  closest: Pair[];
}

export interface PairSums extends SliceSums {
  /** `logInterference` has a row for each of these, and a column for each store. */
  sliceEnds: number[];
}

/** The work of the first `to` keys, each of which meets the queries before it. */
export function pairWork(to: number, queries: number, dim: number): number {
  const among = Math.min(to, queries);
  return ((among * among) / 2 + (to - among) * queries) * WORK.pair(dim);
}

export async function* sumPairs(
  engine: Engine,
  keys: UnitKeys,
  sharpness: number,
): Stage<PairSums> {
  const { dim } = keys;
  const queries = queryCount(keys.rows.length);
  const parts = slices(curveSizes(keys.rows.length), queries * WORK.pair(dim), FEWEST_KEYS_A_SLICE);

  const results = inOrder(engine, parts, async ({ from, to }) => {
    const work = pairWork(to, queries, dim) - pairWork(from, queries, dim);
    const args = {
      queries: rowsBetween(keys, { from: 0, to: Math.min(to, queries) }),
      keys: rowsBetween(keys, { from, to }),
      first: from,
      dim,
      sharpness,
    };
    return { work, ...(await engine.call<SliceSums>("keyPairs", args, callOptions(work))) };
  });

  const logInterference: number[] = [];
  let histogram: Float64Array | undefined;
  let closest: Pair[] = [];
  for await (const slice of results) {
    logInterference.push(...slice.logInterference);
    histogram ??= new Float64Array(slice.histogram.length);
    addInto(histogram, slice.histogram);
    closest = [...closest, ...slice.closest]
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, CLOSEST_PAIRS);
    yield slice.work;
  }
  return {
    logInterference: Float64Array.from(logInterference),
    histogram: histogram!,
    closest,
    sliceEnds: parts.map(({ to }) => to),
  };
}
