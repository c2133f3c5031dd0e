/** One recall, memory by memory. The target is the first memory, whatever their number. */
import { inOrder, type Engine } from "../runtime/engine.ts";
import { figureCache } from "../runtime/slice-cache.ts";
import { inOrderAhead, planSweep, type Plan, type Step, type Target } from "./plan.ts";
import { RunningSums } from "./running-sums.ts";
import type { StoreName } from "./types.ts";

export interface RecallOptions {
  store: StoreName;
  dim: number;
  memories: number;
  sharpness?: number | undefined;
  seed: number;
  /** How many bars there is room for, 1 to 4,096. */
  columns: number;
}

interface RecallSummary {
  /** Pooled over 64 queries, exactly as `measure` gives it. */
  ratio: number;
  /** For the one query whose weights are given. */
  thisRatio: number;
  expectedRatio: number;
  /** In theory. */
  capacity: number;
  /** The target's share of the sum of all weights' sizes. */
  targetShare: number;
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

/** The extremes of each block of a slice's weights. */
interface Ranges {
  first: number;
  block: number;
  low: Float32Array;
  high: Float32Array;
  magnitude: number;
}

const MOST_COLUMNS = 4096;

/** Partial answers come no faster, so one that is all but cached appears whole. */
const REPORT_INTERVAL_MS = 25;

async function sliceRanges(
  engine: Engine,
  plan: Plan,
  target: Target,
  { first, end, slow }: Step,
  direction?: Float64Array,
): Promise<Ranges> {
  // A gate weighs each key by itself, so its ranges serve any number of memories.
  const args = { ...target, memories: target.gated ? end : target.memories, first, end };
  const key = JSON.stringify([plan.setup, args]);
  let ranges = figureCache.get(key) as Ranges | undefined;
  if (!ranges) {
    const fields = { ...args, setup: plan.setup, direction };
    ranges = await engine.call<Ranges>("recallRanges", fields, { long: slow });
    figureCache.set(key, ranges, 2 * ranges.low.byteLength);
  }
  return ranges;
}

/** Least squares weighs each key in the light of all the others, so it takes a second pass. */
async function leastSquaresRanges(
  engine: Engine,
  plan: Plan,
  target: Target,
  sums: Float64Array,
  long: boolean,
): Promise<Ranges[]> {
  const args = { ...target, setup: plan.setup, sums };
  const { direction } = target.streamed
    ? await engine.call<{ direction: Float64Array }>("recallDirection", args, { long })
    : {};
  const steps = plan.steps.filter(({ end }) => end <= target.memories);
  const slices = inOrder(engine, steps, (step) =>
    sliceRanges(engine, plan, target, step, direction),
  );
  const ranges: Ranges[] = [];
  for await (const slice of slices) ranges.push(slice);
  return ranges;
}

/** A block goes to the column in which it starts. */
function intoColumns(
  slices: Ranges[],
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
  const plan = await planSweep(engine, options);
  const columns = Math.min(memories, room);
  const running = new RunningSums(engine, plan, 0, figureCache);
  const steps = inOrderAhead(engine, plan, plan.steps.values(), async (step) => {
    const target = { ...plan.targets[0], memories: step.end };
    const [[sums], slice] = await Promise.all([
      running.take(step, [target]),
      target.gated ? sliceRanges(engine, plan, target, step) : undefined,
    ]);
    return { target, sums, slice, long: step.slow };
  });

  let slices: Ranges[] = [];
  let reported = { time: performance.now(), memories: 0 };
  for await (const { target, sums, slice, long } of steps) {
    const reached = target.memories;
    if (slice) slices.push(slice);
    const due = performance.now() - reported.time >= REPORT_INTERVAL_MS;
    const affordable = target.gated || reached >= 4 * reported.memories;
    if (reached < memories && !(due && affordable)) continue;

    if (!target.gated) slices = await leastSquaresRanges(engine, plan, target, sums, long);
    const magnitudes = slices.map(({ magnitude }) => magnitude);
    const args = { ...target, setup: plan.setup, sums, magnitudes };
    const summary = await engine.call<RecallSummary>("recallSummary", args, { long });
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
