/** How an analysis is cut into slices, and roughly what each costs. */

/** A step of an analysis. It yields the work it has just done, in the units of `WORK`. */
export type Stage<Result> = AsyncGenerator<number, Result>;

/** Keys `from` up to, but not including, `to`. */
export interface Slice {
  from: number;
  to: number;
}

/** Every pair is compared while that takes no more multiply-adds than this. */
const MOST_PAIR_WORK = 2 ** 36;
export const SAMPLED_QUERIES = 1024;
/** No call carries more queries. */
export const QUERY_BLOCK = 4096;

/** About 20 ms. */
const SLICE_WORK = 2.5e8;

/** Costs in single-precision multiply-adds. They size the slices and pace the progress bar. */
export const WORK = {
  /** Copying one key to a worker and looking at each of its numbers. */
  visit: (dim: number): number => 60 * dim + 600,
  /** One key through a dim × dim product in double precision. */
  product: (dim: number): number => 3 * dim * dim + WORK.visit(dim),
  /** One similarity, through every gate. */
  pair: (dim: number): number => dim + 60,
  eigenvalues: (size: number): number => 4 * size ** 3,
  eigenvectors: (size: number): number => 25 * size ** 3,
  leastSquares: (count: number, dim: number): number => 6 * count * dim * Math.min(count, dim),
};

/** How many of the keys meet all the others. */
export function queryCount(count: number, dim: number, exact: boolean): number {
  return exact || ((count * (count - 1)) / 2) * dim <= MOST_PAIR_WORK ? count : SAMPLED_QUERIES;
}

/** The first `count` queries, cut into blocks. */
export function blocksOf(count: number, size = QUERY_BLOCK): Slice[] {
  return slices([count], Infinity, size);
}

/** The sizes on a curve: powers of two, then all the keys. */
export function curveSizes(count: number): number[] {
  const sizes = [];
  for (let size = 2; size < count; size *= 2) sizes.push(size);
  return [...sizes, count];
}

/**
 * Slices that cover the keys and stop at each of `ends`. `fewest` keeps a slice's work well above
 * the cost of sending whatever travels with it, which for wide keys makes slices longer than 20 ms.
 */
export function slices(ends: number[], workPerKey: number, fewest = 1): Slice[] {
  const size = Math.max(fewest, Math.floor(SLICE_WORK / workPerKey));
  const all = [];
  let from = 0;
  for (const end of ends) {
    while (from < end) {
      const to = Math.min(from + size, end);
      all.push({ from, to });
      from = to;
    }
  }
  return all;
}

/** A call that would outlast a new input is cancelled by replacing its worker. */
export function callOptions(work: number): { long: boolean } {
  return { long: work > 10 * SLICE_WORK };
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
