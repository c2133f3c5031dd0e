/** Every store, read with the given queries. */
import type { Matrix, StoreReport } from "#generated/bindings.ts";
import type { GateSums, Projections } from "#generated/scoring/bindings.ts";
import type { Engine } from "../../runtime/engine.ts";
import { inOrder } from "../../runtime/flow.ts";
import type { Scoring } from "../../scoring/pool.ts";
import { atEachGram, pooledKeys } from "../directions.ts";
import { blocksOf, callOptions, curveSizes, SAMPLED_QUERIES, slices, WORK } from "../plan.ts";
import type { Slice, Stage } from "../plan.ts";
import type { Keys } from "../report.ts";
import { rowsAt, rowsBetween } from "../rows.ts";
import type { Trial } from "./trial.ts";

const FEWEST_KEYS_A_SLICE = 512;

export function storesWork(count: number, queries: number, dim: number): number {
  return count * queries * WORK.pair(dim) + (count + 2 * queries) * WORK.product(dim);
}

async function* sumGates(
  scoring: Scoring,
  trial: Trial,
  sharpness: number,
): Stage<{ answers: GateSums; slices: GateSums[]; ends: number[] }> {
  const { keys, places } = trial;
  const blocks = blocksOf(places.length, SAMPLED_QUERIES);
  let answers: GateSums | undefined;
  for (const block of blocks) {
    const sought = rowsAt(keys, places.subarray(block.from, block.to));
    const args = { queries: rowsBetween(trial.queries, block), answers: sought, sharpness };
    answers = await scoring.call("sumAnswers", { ...args, before: answers });
  }

  const each = places.length * WORK.pair(keys.dim);
  const parts = slices(curveSizes(keys.rows.length), each, FEWEST_KEYS_A_SLICE);
  const results = inOrder(scoring, parts, async (part) => {
    const work = (part.to - part.from) * each;
    const some = rowsBetween(keys, part);
    let before: GateSums | undefined;
    for (const block of blocks) {
      const args = {
        queries: rowsBetween(trial.queries, block),
        places: places.subarray(block.from, block.to).map((place) => place - part.from),
        keys: some,
        sharpness,
        before,
      };
      before = await scoring.call("sumWrongKeys", args, callOptions(work / blocks.length));
    }
    return { work, sums: before as GateSums };
  });
  const all = [];
  for await (const { work, sums } of results) {
    all.push(sums);
    yield work;
  }
  return { answers: answers as GateSums, slices: all, ends: parts.map(({ to }) => to) };
}

/** The keys' places with the answers first, so that every prefix holds some queries' answers. */
function answersFirst({ keys, places }: Trial): { order: Int32Array; rankOf: Map<number, number> } {
  const sought = [...new Set(places)].sort((a, b) => a - b);
  const rankOf = new Map(sought.map((place, rank) => [place, rank]));
  const order = new Int32Array(keys.rows.length);
  order.set(sought);
  for (let [place, at] = [0, sought.length]; at < order.length; place++) {
    if (!rankOf.has(place)) order[at++] = place;
  }
  return { order, rankOf };
}

/** The whole store is read with every query, and a subset with some whose answers it holds. */
async function* project(engine: Engine, scoring: Scoring, trial: Trial): Stage<Projections[]> {
  const { keys, queries, places } = trial;
  const { dim } = keys;
  const count = keys.rows.length;
  const { order, rankOf } = answersFirst(trial);
  const rowsOf = ({ from, to }: Slice): Keys => rowsAt(keys, order.subarray(from, to));
  const rank = (query: number): number => rankOf.get(places[query]) as number;
  const everyQuery = places.map((_, query) => query);
  const within = (size: number): Int32Array =>
    everyQuery.filter((query) => rank(query) < size).subarray(0, SAMPLED_QUERIES);
  const options = callOptions(WORK.leastSquares(SAMPLED_QUERIES + dim, dim));

  async function* read(map: Matrix, chosen: Int32Array): Stage<Projections> {
    let before: Projections | undefined;
    for (const { from, to } of blocksOf(chosen.length, SAMPLED_QUERIES)) {
      const some = chosen.subarray(from, to);
      const sought = some.map((query) => places[query]);
      const args = { map, queries: rowsAt(queries, some), answers: rowsAt(keys, sought), before };
      before = await scoring.call("projectQueries", args, options);
      yield chosen === everyQuery ? 2 * some.length * WORK.product(dim) : 0;
    }
    return before as Projections;
  }

  const sizes = curveSizes(count);
  const small = sizes.filter((size) => size <= Math.max(dim, SAMPLED_QUERIES));
  const subsets = inOrder(
    scoring,
    small.filter((size) => size < count),
    (memories) => {
      const pooled = pooledKeys(memories, count);
      const chosen = within(pooled - (pooled % memories));
      const asked = { queries: rowsAt(queries, chosen), places: chosen.map(rank) };
      const args = { keys: rowsOf({ from: 0, to: pooled }), memories, ...asked };
      return scoring.call("projectOnSubsets", args, options);
    },
  );
  const points = [];
  for await (const point of subsets) points.push(point);
  if (small.includes(count)) {
    const all = { keys: rowsOf({ from: 0, to: count }) };
    return [
      ...points,
      yield* read(await scoring.call("leastSquaresMap", all, options), everyQuery),
    ];
  }
  const large = sizes.slice(small.length);
  const rest = yield* atEachGram(engine, { dim, rowsOf }, large, async function* (gram, size) {
    const map = await scoring.call("leastSquaresMapOfGram", { gram }, options);
    return yield* read(map, size === count ? everyQuery : within(size));
  });
  return [...points, ...rest];
}

export async function* queriedStores(
  { engine, scoring }: { engine: Engine; scoring: Scoring },
  trial: Trial,
  sharpness: number,
): Stage<StoreReport[]> {
  const { dim, rows } = trial.keys;
  const gates = yield* sumGates(scoring, trial, sharpness);
  const leastSquares = yield* project(engine, scoring, trial);
  const memories = curveSizes(rows.length);
  return await scoring.call("queriedStores", { dim, sharpness, memories, ...gates, leastSquares });
}
