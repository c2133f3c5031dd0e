/** One recall, memory by memory. The target is the first memory, whatever their number. */
import type {
  Plan,
  PlannedTarget,
  RecallSummary,
  Step,
  StoreName,
  WeightRanges,
} from "#generated/bindings.ts";
import { Cache } from "../runtime/cache.ts";
import type { Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import { bareTarget, inOrderAhead } from "./plan.ts";
import { figureSums, RunningSums } from "./running-sums.ts";

export interface RecallOptions {
  store: StoreName;
  dim: number;
  memories: number;
  sharpness?: number | undefined;
  seed: number;
  /** How many bars there is room for, 1 to 4,096. */
  columns: number;
}

/** A true answer for the first `reached` memories. */
export interface Recall extends RecallSummary {
  reached: number;
  /** How many columns all the memories will fill: one each, if there is room. */
  columns: number;
  /** For each column reached, the extremes of its weights over the target's. That counts as 0. */
  low: Float32Array;
  high: Float32Array;
  targetColumn: number;
}

const MOST_COLUMNS = 4096;

/** Partial answers come no faster, so one that is all but cached appears whole. */
const REPORT_INTERVAL_MS = 25;

const knownRanges = new Cache<WeightRanges>();

function sliceRanges(
  engine: Engine,
  plan: Plan,
  target: PlannedTarget,
  { first, end, slow }: Step,
  direction: Float64Array = new Float64Array(),
): Promise<WeightRanges> {
  // A gate weighs each key by itself, so its ranges serve any number of memories.
  const weighed = { ...bareTarget(target), memories: target.gated ? end : target.memories };
  const slice = { setup: plan.setup, target: weighed, first, end };
  return knownRanges.obtain(slice, () =>
    engine.call("recallRanges", { ...slice, direction }, { long: slow }),
  );
}

/** Least squares weighs each key in the light of all the others, so it takes a second pass. */
async function leastSquaresRanges(
  engine: Engine,
  plan: Plan,
  target: PlannedTarget,
  sums: Float64Array,
  long: boolean,
): Promise<WeightRanges[]> {
  const args = { setup: plan.setup, target: bareTarget(target), runs: sums };
  const direction = target.streamed
    ? await engine.call("recallDirection", args, { long })
    : undefined;
  const steps = plan.steps.filter(({ end }) => end <= target.memories);
  const slices = inOrder(engine, steps, (step) =>
    sliceRanges(engine, plan, target, step, direction),
  );
  const ranges: WeightRanges[] = [];
  for await (const slice of slices) ranges.push(slice);
  return ranges;
}

/** A block goes to the column in which it starts. */
function intoColumns(
  slices: WeightRanges[],
  memories: number,
  columns: number,
): Pick<Recall, "low" | "high"> {
  const low = new Float32Array(columns).fill(Infinity);
  const high = new Float32Array(columns).fill(-Infinity);
  let column = 0;
  for (const slice of slices) {
    for (let i = 0; i < slice.low.length; i++) {
      column = Math.floor(((slice.first + i * slice.block) * columns) / memories);
      low[column] = Math.min(low[column], slice.low[i]);
      high[column] = Math.max(high[column], slice.high[i]);
    }
  }
  return { low: low.slice(0, column + 1), high: high.slice(0, column + 1) };
}

export async function* recallWeights(
  engine: Engine,
  { store, dim, memories, sharpness, seed, columns: room }: RecallOptions,
): AsyncGenerator<Recall> {
  if (!(Number.isInteger(room) && room >= 1 && room <= MOST_COLUMNS)) {
    throw new RangeError(`columns must be a whole number from 1 to ${MOST_COLUMNS}, not ${room}`);
  }
  const options = { stores: [store], dim, memories: [memories], sharpness, seed };
  const plan = await engine.call("planSweep", options);
  const columns = Math.min(memories, room);
  const running = new RunningSums(engine, plan, 0, figureSums);
  const steps = inOrderAhead(engine, plan, plan.steps.values(), async (step) => {
    const target = { ...plan.targets[0], memories: step.end };
    const [[sums], slice] = await Promise.all([
      running.take(step, [target]),
      target.gated ? sliceRanges(engine, plan, target, step) : undefined,
    ]);
    return { target, sums, slice, long: step.slow };
  });

  let slices: WeightRanges[] = [];
  let reported = { time: performance.now(), memories: 0 };
  for await (const { target, sums, slice, long } of steps) {
    const reached = target.memories;
    if (slice) slices.push(slice);
    const due = performance.now() - reported.time >= REPORT_INTERVAL_MS;
    const affordable = target.gated || reached >= 4 * reported.memories;
    if (reached < memories && !(due && affordable)) continue;

    if (!target.gated) slices = await leastSquaresRanges(engine, plan, target, sums, long);
    const magnitudes = slices.map(({ magnitude }) => magnitude);
    const args = { setup: plan.setup, target: bareTarget(target), runs: sums, magnitudes };
    const summary = await engine.call("recallSummary", args, { long });
    reported = { time: performance.now(), memories: reached };
    yield {
      reached,
      columns,
      ...intoColumns(slices, memories, columns),
      targetColumn: 0,
      ...summary,
    };
  }
}
