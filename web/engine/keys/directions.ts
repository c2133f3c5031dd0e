/** What depends on the keys only through KᵀK: least squares' curve, and the spectrum. */
import type { Leverages, Matrix } from "#generated/bindings.ts";
import { type Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import {
  blocksOf,
  callOptions,
  curveSizes,
  QUERY_BLOCK,
  SAMPLED_QUERIES,
  slices,
  sum,
  WORK,
  type Slice,
  type Stage,
} from "./plan.ts";
import type { PreparedKeys } from "./prepare.ts";
import type { Keys } from "./report.ts";
import { rowsBetween } from "./rows.ts";
import { Total } from "./total.ts";

export interface Directions {
  /** The ratio at each of `curveSizes`. */
  leastSquares: number[];
  spectrum: number[];
}

/** Small subsets are sent whole and query every key. Large ones are streamed into KᵀK. */
function splitSizes(count: number, dim: number): { small: number[]; large: number[] } {
  const largestSmall = Math.max(count > QUERY_BLOCK ? SAMPLED_QUERIES : count, dim);
  const sizes = curveSizes(count);
  return {
    small: sizes.filter((size) => size <= largestSmall),
    large: sizes.filter((size) => size > largestSmall),
  };
}

/** A small subset is noisy, so as many as fit among the first thousand or so keys are pooled. */
export function pooledKeys(memories: number, count: number): number {
  return Math.max(memories, Math.min(count, SAMPLED_QUERIES));
}

function subsetWork(memories: number, count: number, dim: number): number {
  return (pooledKeys(memories, count) / memories) * WORK.leastSquares(memories, dim);
}

function solvingWork(queries: number, dim: number): number {
  return (queries / SAMPLED_QUERIES) * WORK.leastSquares(SAMPLED_QUERIES, dim);
}

export function directionsWork(count: number, queries: number, dim: number): number {
  const { small, large } = splitSizes(count, dim);
  const streaming = large.length > 0 ? count * WORK.product(dim) + solvingWork(queries, dim) : 0;
  return (
    sum(small.map((memories) => subsetWork(memories, count, dim))) +
    streaming +
    Math.max(0, large.length - 1) * solvingWork(SAMPLED_QUERIES, dim) +
    WORK.eigenvalues(Math.min(count, dim))
  );
}

async function* smallSubsets(engine: Engine, keys: PreparedKeys, sizes: number[]): Stage<number[]> {
  const { dim } = keys;
  const count = keys.rows.length;
  const points = inOrder(engine, sizes, async (memories) => {
    const pooled = rowsBetween(keys, { from: 0, to: pooledKeys(memories, count) });
    const work = subsetWork(memories, count, dim);
    return {
      work,
      ratio: await engine.call(
        "leastSquaresOfSubsets",
        { keys: pooled, memories },
        callOptions(work),
      ),
    };
  });
  const ratios = [];
  for await (const { work, ratio } of points) {
    ratios.push(ratio);
    yield work;
  }
  return ratios;
}

/** Streams the keys that `rowsOf` gives, and runs `use` on KᵀK of the first so many for each size. */
export async function* atEachGram<Result>(
  engine: Engine,
  { dim, rowsOf }: { dim: number; rowsOf: (slice: Slice) => Keys },
  sizes: number[],
  use: (gram: Matrix, size: number) => Stage<Result>,
): Stage<Result[]> {
  const parts = inOrder(engine, slices(sizes, WORK.product(dim), dim), async (slice) => {
    const work = (slice.to - slice.from) * WORK.product(dim);
    return {
      work,
      reached: slice.to,
      part: await engine.call("keyScatter", { rows: rowsOf(slice) }, callOptions(work)),
    };
  });
  const total = new Total(engine);
  const results = [];
  for await (const { work, reached, part } of parts) {
    await total.add(part.data);
    yield work;
    if (sizes.includes(reached))
      results.push(yield* use({ data: await total.soFar(), dim }, reached));
  }
  return results;
}

/** The whole store is read with all `queries`, and the subsets on the way with a sample. */
async function* largeSubsets(
  engine: Engine,
  keys: PreparedKeys,
  sizes: number[],
  queries: number,
): Stage<{ ratios: number[]; gram: Matrix }> {
  const { dim } = keys;
  const rowsOf = (slice: Slice): Keys => rowsBetween(keys, slice);
  let last: Matrix | undefined;
  const ratios = yield* atEachGram(engine, { dim, rowsOf }, sizes, async function* (gram, size) {
    last = gram;
    let before: Leverages | undefined;
    for (const block of blocksOf(size === keys.rows.length ? queries : SAMPLED_QUERIES)) {
      const work = solvingWork(block.to - block.from, dim);
      const args = { gram, queries: rowsOf(block), before };
      before = await engine.call("leastSquaresOfSample", args, callOptions(work));
      yield work;
    }
    return (before as Leverages).ratio;
  });
  return { ratios, gram: last as Matrix };
}

export async function* measureDirections(
  engine: Engine,
  keys: PreparedKeys,
  queries: number,
): Stage<Directions> {
  const { dim } = keys;
  const count = keys.rows.length;
  const { small, large } = splitSizes(count, dim);
  const ratios = yield* smallSubsets(engine, keys, small);
  const streamed = large.length > 0 ? yield* largeSubsets(engine, keys, large, queries) : null;

  const work = WORK.eigenvalues(Math.min(count, dim));
  const spectrum = await (streamed
    ? engine.call("spectrumOfGram", { gram: streamed.gram, dim }, callOptions(work))
    : engine.call(
        "spectrumOfKeys",
        { keys: rowsBetween(keys, { from: 0, to: count }) },
        callOptions(work),
      ));
  yield work;
  return { leastSquares: [...ratios, ...(streamed?.ratios ?? [])], spectrum: [...spectrum] };
}
