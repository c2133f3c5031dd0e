/** The curves of the figures. Sums that any figure has made are reused. */
import type {
  Point,
  StoreName,
  Sweep,
  SweepOptions as AnyOptions,
  ReadErrors,
  ReadErrorSettings,
} from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { finished, inOrder } from "../runtime/flow.ts";
import { published } from "../runtime/operation.ts";

/** Every store is measured at every number of memories, on the same random keys. */
export interface SweepOptions extends AnyOptions {
  /** Each from 1 to 2²⁶. */
  memories: readonly number[];
}

/** The points that `measure` gives, as they arrive. */
export function sweep(
  engine: Engine,
  options: SweepOptions,
  onProgress?: (share: number) => void,
): AsyncGenerator<Sweep, void> {
  return published(engine.run("sweep", { options, live: true }), onProgress);
}

export interface MeasuredCurve {
  store: StoreName;
  points: Point[];
  /** Where the ratio first reaches 1; null if it has not by the last point. */
  capacity: number | null;
}

/** `memories` rises, and offers the points that may be measured. */
export type CurveOptions = Omit<SweepOptions, "stores" | "trials"> & { store: StoreName };

/** A curve goes on to this many times its capacity, and at least this many times the dimension. */
const OVERSHOOT = 1.5;
const DIMS_AT_LEAST = 8;
/** Keys drawn over all the trials of one curve. A small store gets more trials, up to a limit. */
const KEYS_PER_CURVE = 2 ** 21;
const MOST_TRIALS = 16;

function pointsWanted({ memories, dim }: CurveOptions, capacity: number | null): readonly number[] {
  if (capacity === null) return memories;
  const end = memories.findIndex(
    (count) => count >= Math.max(OVERSHOOT * capacity, DIMS_AT_LEAST * dim),
  );
  return end < 0 ? memories : memories.slice(0, end + 1);
}

/** One trial as it grows, stopped a little past the store's capacity. */
export async function* roughCurve(
  engine: Engine,
  options: CurveOptions,
): AsyncGenerator<MeasuredCurve, void> {
  const { store, ...setting } = options;
  for await (const { points, capacities } of sweep(engine, { ...setting, stores: [store] })) {
    const [{ capacity }] = capacities;
    const wanted = pointsWanted(options, capacity).length;
    yield { store, points: points.slice(0, wanted), capacity };
    if (points.length >= wanted) return;
  }
}

/** The points of a rough curve, pooled over as many trials as their size allows. */
export async function refinedCurve(
  engine: Engine,
  options: CurveOptions,
  rough: MeasuredCurve,
): Promise<MeasuredCurve> {
  const { store, ...setting } = options;
  const memories = rough.points.map((point) => point.memories);
  const trials = Math.min(MOST_TRIALS, Math.floor(KEYS_PER_CURVE / Math.max(...memories)));
  if (trials <= 1) return rough;
  const { points, capacities } = await finished(
    sweep(engine, { ...setting, stores: [store], memories, trials }),
  );
  const [{ capacity }] = capacities;
  return capacity === null ? rough : { store, points, capacity };
}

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
