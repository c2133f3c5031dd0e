import { inOrder } from "../runtime/engine.ts";
import type { Engine } from "../runtime/engine.ts";

export interface ReadErrors {
  memories: number;
  outerProduct: number;
  leastSquares: number;
}

interface ReadErrorSettings {
  dim: number;
  valueDim: number;
  seed: number;
}

// Small stores are drawn again until about this many pairs have been read, to steady their dots.
const PAIRS_READ = 256;

/** Both linear stores' read error, from random values written into a real matrix. */
export function readErrorAt(
  engine: Engine,
  args: ReadErrorSettings & { memories: number; trials: number },
): Promise<ReadErrors> {
  return engine.call("readErrorWithValues", args);
}

/** The same for each of `memories` in turn. Yields the list so far. */
export async function* readErrors(
  engine: Engine,
  { memories, ...settings }: ReadErrorSettings & { memories: readonly number[] },
): AsyncGenerator<ReadErrors[]> {
  const measureOne = (count: number): Promise<ReadErrors> =>
    readErrorAt(engine, { ...settings, memories: count, trials: Math.ceil(PAIRS_READ / count) });
  const points: ReadErrors[] = [];
  for await (const point of inOrder(engine, memories, measureOne)) {
    points.push(point);
    yield [...points];
  }
}
