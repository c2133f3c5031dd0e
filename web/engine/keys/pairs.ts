/** The pass over pairs of unit keys. cpp/keys/pair_kernel.hpp says which pairs. */
import type { Analysis, PairSums } from "#generated/bindings.ts";
import { type Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import { blocksOf, callOptions, curveSizes, slices, WORK, type Stage } from "./plan.ts";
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
  queries: number,
  { sharpness, pairs: listed }: Analysis,
): Stage<PairSums[]> {
  const { dim } = keys;
  const parts = slices(curveSizes(keys.rows.length), queries * WORK.pair(dim), FEWEST_KEYS_A_SLICE);

  const results = inOrder(engine, parts, async ({ from, to }) => {
    const work = pairWork(to, queries, dim) - pairWork(from, queries, dim);
    const slice = rowsBetween(keys, { from, to });
    const blocks = blocksOf(Math.min(to, queries));
    let sums: PairSums | undefined;
    for (const block of blocks) {
      const tile = { firstQuery: block.from, firstKey: from, queries, sharpness, listed };
      const args = { queries: rowsBetween(keys, block), keys: slice, tile, before: sums };
      sums = await engine.call("keyPairs", args, callOptions(work / blocks.length));
    }
    return { work, sums: sums as PairSums };
  });

  const all = [];
  for await (const { work, sums } of results) {
    all.push(sums);
    yield work;
  }
  return all;
}
