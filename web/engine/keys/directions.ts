/** What depends on the keys only through KᵀK: least squares' curve, and the spectrum. */
import { inOrder, type Engine } from "../runtime/engine.ts";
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
import type { UnitKeys } from "./prepare.ts";
import { addInto, rowsBetween } from "./rows.ts";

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

async function leastSquaresRatio(engine: Engine, args: object, work: number): Promise<number> {
  return (await engine.call<{ ratio: number }>("keyLeastSquares", args, callOptions(work))).ratio;
}

async function* smallSubsets(engine: Engine, keys: UnitKeys, sizes: number[]): Stage<number[]> {
  const { dim } = keys;
  const count = keys.rows.length;
  const points = inOrder(engine, sizes, async (memories) => {
    const pooled = rowsBetween(keys, { from: 0, to: pooledKeys(memories, count) });
    const work = subsetWork(memories, count, dim);
    return { work, ratio: await leastSquaresRatio(engine, { keys: pooled, dim, memories }, work) };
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
  keys: UnitKeys,
  sizes: number[],
): Stage<{ ratios: number[]; gram: Float64Array }> {
  const { dim } = keys;
  const queries = rowsBetween(keys, { from: 0, to: SAMPLED_QUERIES });
  const parts = inOrder(engine, slices(sizes, WORK.product(dim), dim), async (slice) => {
    const work = (slice.to - slice.from) * WORK.product(dim);
    const args = { keys: rowsBetween(keys, slice), dim };
    const sums = await engine.call<{ part: Float64Array }>("keyScatter", args, callOptions(work));
    return { work, reached: slice.to, ...sums };
  });
  const gram = new Float64Array(dim * dim);
  const ratios = [];
  for await (const { work, reached, part } of parts) {
    addInto(gram, part);
    yield work;
    if (sizes.includes(reached)) {
      const solving = WORK.leastSquares(SAMPLED_QUERIES, dim);
      ratios.push(await leastSquaresRatio(engine, { keys: queries, gram, dim }, solving));
      yield solving;
    }
  }
  return { ratios, gram };
}

export async function* measureDirections(engine: Engine, keys: UnitKeys): Stage<Directions> {
  const { dim } = keys;
  const count = keys.rows.length;
  const { small, large } = splitSizes(count, dim);
  const ratios = yield* smallSubsets(engine, keys, small);
  const streamed = large.length > 0 ? yield* largeSubsets(engine, keys, large) : null;

  const work = WORK.eigenvalues(Math.min(count, dim));
  const { spectrum } = await engine.call<{ spectrum: Float64Array }>(
    "keySpectrum",
    streamed
      ? { gram: streamed.gram, dim }
      : { keys: rowsBetween(keys, { from: 0, to: count }), dim },
    callOptions(work),
  );
  yield work;
  return { leastSquares: [...ratios, ...(streamed?.ratios ?? [])], spectrum: [...spectrum] };
}
