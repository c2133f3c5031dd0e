import type { MeasuredCapacity, Point, StoreName } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import type { SweepOptions } from "./options.ts";
import { streamPoints, type PointsSoFar } from "./point-stream.ts";
import { figureSums } from "./running-sums.ts";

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
  return await engine.call("measuredCapacities", { curves });
}

/** The points that `measure` gives, as they arrive. Sums that any figure has made are reused. */
export async function* sweep(engine: Engine, options: SweepOptions): AsyncGenerator<Sweep> {
  let crossed: Point[] | undefined;
  let capacities: MeasuredCapacity[] = [];
  for await (const soFar of streamPoints(engine, options, figureSums)) {
    if (soFar.points !== crossed) {
      capacities = await firstCrossings(engine, options.stores, soFar.points);
      crossed = soFar.points;
    }
    yield { ...soFar, capacities };
  }
}
