/** The pass over pairs of unit keys. cpp/keys/pair_kernel.hpp says which pairs. */
import type { PairSums } from "#generated/bindings.ts";
import { type Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import { callOptions, curveSizes, queryCount, slices, WORK, type Stage } from "./plan.ts";
import type { PreparedKeys } from "./prepare.ts";
import { rowsBetween } from "./rows.ts";

const FEWEST_KEYS_A_SLICE = 512;

/** The work of the first `to` keys, each of which meets the queries before it. */
export function pairWork(to: number, queries: number, dim: number): number {
  const among = Math.min(to, queries);
  return ((among * among) / 2 + (to - among) * queries) * WORK.pair(dim);
}

export async function* sumPairs(
  engine: Engine,
  keys: PreparedKeys,
  sharpness: number,
): Stage<PairSums[]> {
  const { dim } = keys;
  const queries = queryCount(keys.rows.length);
  const parts = slices(curveSizes(keys.rows.length), queries * WORK.pair(dim), FEWEST_KEYS_A_SLICE);

  const results = inOrder(engine, parts, async ({ from, to }) => {
    const work = pairWork(to, queries, dim) - pairWork(from, queries, dim);
    const args = {
      queries: rowsBetween(keys, { from: 0, to: Math.min(to, queries) }),
      keys: rowsBetween(keys, { from, to }),
      first: from,
      sharpness,
    };
    return { work, sums: await engine.call("keyPairs", args, callOptions(work)) };
  });

  const all = [];
  for await (const { work, sums } of results) {
    all.push(sums);
    yield work;
  }
  return all;
}
