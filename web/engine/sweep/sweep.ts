import type { Engine } from "../runtime/engine.ts";
import { figureCache } from "../runtime/slice-cache.ts";
import { streamPoints, type PointsSoFar } from "./point-stream.ts";
import type { Point, StoreName, SweepOptions } from "./types.ts";

export interface MeasuredCapacity {
  store: StoreName;
  /** Where the ratio first reaches 1, between two of the points. Null until it does. */
  capacity: number | null;
}

export interface Sweep extends PointsSoFar {
  capacities: MeasuredCapacity[];
}

async function firstCrossings(
  engine: Engine,
  stores: readonly StoreName[],
  points: Point[],
): Promise<MeasuredCapacity[]> {
  if (points.every(({ ratio }) => ratio < 1)) {
    return stores.map((store) => ({ store, capacity: null }));
  }
  const curves = stores.map((store) => {
    const curve = points.filter((point) => point.store === store);
    curve.sort((a, b) => a.memories - b.memories);
    return { store, memories: curve.map((p) => p.memories), ratios: curve.map((p) => p.ratio) };
  });
  return (await engine.call<Pick<Sweep, "capacities">>("firstCrossings", { curves })).capacities;
}

/** The points that `measure` gives, as they arrive. Sums that any figure has made are reused. */
export async function* sweep(engine: Engine, options: SweepOptions): AsyncGenerator<Sweep> {
  let crossed: Point[] | undefined;
  let capacities: MeasuredCapacity[] = [];
  for await (const soFar of streamPoints(engine, options, figureCache)) {
    if (soFar.points !== crossed) {
      capacities = await firstCrossings(engine, options.stores, soFar.points);
      crossed = soFar.points;
    }
    yield { ...soFar, capacities };
  }
}

/** The last result of progressive work. */
export async function finished<Result>(results: AsyncIterable<Result>): Promise<Result> {
  let last: { result: Result } | undefined;
  for await (const result of results) last = { result };
  if (!last) throw new Error("The work finished without a result");
  return last.result;
}
