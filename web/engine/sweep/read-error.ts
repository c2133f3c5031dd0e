import type { ReadErrors, ReadErrorSettings } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";

// Small stores are drawn again until about this many pairs have been read, to steady their dots.
const PAIRS_READ = 256;

/** Both linear stores' read error, for each of `memories` in turn. Yields the list so far. */
export async function* readErrors(
  engine: Engine,
  {
    memories,
    ...settings
  }: Omit<ReadErrorSettings, "memories" | "trials"> & { memories: readonly number[] },
): AsyncGenerator<ReadErrors[]> {
  const measureOne = (count: number): Promise<ReadErrors> =>
    engine.call("readErrors", {
      ...settings,
      memories: count,
      trials: Math.ceil(PAIRS_READ / count),
    });
  const points: ReadErrors[] = [];
  for await (const point of inOrder(engine, memories, measureOne)) {
    points.push(point);
    yield [...points];
  }
}
