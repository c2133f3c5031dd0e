/** What depends on the keys only through KᵀK: least squares' curve, and the spectrum. */
import type { Matrix } from "#generated/bindings.ts";
import { type Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import {
  callOptions,
  curveSizes,
  queryCount,
  SAMPLED_QUERIES,
  slices,
  sum,
  WORK,
  type Stage,
} from "./plan.ts";
import type { PreparedKeys } from "./prepare.ts";
import { rowsBetween } from "./rows.ts";
import { Total } from "./total.ts";

export interface Directions {
  /** The ratio at each of `curveSizes`. */
  leastSquares: number[];
  spectrum: number[];
}

/** Small subsets are sent whole and query every key. Large ones are streamed into KᵀK. */
function splitSizes(count: number, dim: number): { small: number[]; large: number[] } {
  const largestSmall = Math.max(queryCount(count), dim);
  const sizes = curveSizes(count);
  return {
    small: sizes.filter((size) => size <= largestSmall),
    large: sizes.filter((size) => size > largestSmall),
  };
}

/** A small subset is noisy, so as many as fit among the first thousand or so keys are pooled. */
function pooledKeys(memories: number, count: number): number {
  return Math.max(memories, Math.min(count, SAMPLED_QUERIES));
}

function subsetWork(memories: number, count: number, dim: number): number {
  return (pooledKeys(memories, count) / memories) * WORK.leastSquares(memories, dim);
}

export function directionsWork(count: number, dim: number): number {
  const { small, large } = splitSizes(count, dim);
  const streaming = large.length > 0 ? count * WORK.product(dim) : 0;
  return (
    sum(small.map((memories) => subsetWork(memories, count, dim))) +
    streaming +
    large.length * WORK.leastSquares(SAMPLED_QUERIES, dim) +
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

async function* largeSubsets(
  engine: Engine,
  keys: PreparedKeys,
  sizes: number[],
): Stage<{ ratios: number[]; gram: Matrix }> {
  const { dim } = keys;
  const queries = rowsBetween(keys, { from: 0, to: SAMPLED_QUERIES });
  const parts = inOrder(engine, slices(sizes, WORK.product(dim), dim), async (slice) => {
    const work = (slice.to - slice.from) * WORK.product(dim);
    const rows = rowsBetween(keys, slice);
    return {
      work,
      reached: slice.to,
      part: await engine.call("keyScatter", { rows }, callOptions(work)),
    };
  });
  const total = new Total(engine);
  const gram = async (): Promise<Matrix> => ({ data: await total.soFar(), dim });
  const ratios = [];
  for await (const { work, reached, part } of parts) {
    await total.add(part.data);
    yield work;
    if (sizes.includes(reached)) {
      const solving = WORK.leastSquares(SAMPLED_QUERIES, dim);
      const args = { gram: await gram(), queries };
      ratios.push(await engine.call("leastSquaresOfSample", args, callOptions(solving)));
      yield solving;
    }
  }
  return { ratios, gram: await gram() };
}

export async function* measureDirections(engine: Engine, keys: PreparedKeys): Stage<Directions> {
  const { dim } = keys;
  const count = keys.rows.length;
  const { small, large } = splitSizes(count, dim);
  const ratios = yield* smallSubsets(engine, keys, small);
  const streamed = large.length > 0 ? yield* largeSubsets(engine, keys, large) : null;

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
