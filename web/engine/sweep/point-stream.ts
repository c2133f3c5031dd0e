import type { Plan, Point, Step, TargetReading } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import type { SweepOptions } from "./options.ts";
import { inOrderAhead } from "./plan.ts";
import { RunningSums, type SumsCache } from "./running-sums.ts";

export interface PointsSoFar {
  /** Store by store, in the order asked. The same array until there is something new in it. */
  points: Point[];
  /** Every point with up to this many memories is there. */
  reached: number;
  /** How many trials the points pool. The first fills in by size; later ones refine it. */
  trials: number;
  /** From 0 to 1. */
  progress: number;
}

interface Task {
  trial: number;
  step: Step;
  /** The share of the trial that is done after this step. */
  share: number;
  sums: RunningSums;
}

/** About as many single queries' ratios as one call should pool. */
const RATIOS_PER_CALL = 2 ** 17;

function* listTasks(engine: Engine, plan: Plan, cache?: SumsCache): Generator<Task> {
  for (let trial = 0; trial < plan.trials; trial++) {
    const sums = new RunningSums(engine, plan, trial, cache);
    for (const [i, step] of plan.steps.entries()) {
      yield { trial, step, share: (i + 1) / plan.steps.length, sums };
    }
  }
}

async function readStep(engine: Engine, plan: Plan, task: Task): Promise<TargetReading[]> {
  const targets = Array.from(task.step.targets, (place) => plan.targets[place]);
  const sums = await task.sums.take(task.step, targets);
  if (targets.length === 0) return [];
  const args = {
    setup: plan.setup,
    trial: task.trial,
    targets: targets.map((target, i) => ({ target, sums: sums[i] })),
  };
  return await engine.call("readTargets", args, { long: task.step.slow });
}

async function poolTrials(
  engine: Engine,
  plan: Plan,
  readings: TargetReading[][],
): Promise<Point[]> {
  const targets = plan.targets.map((target, place) => ({
    target,
    readings: readings[place].map(({ reading }) => reading),
  }));
  const size = Math.ceil(RATIOS_PER_CALL / (Math.max(plan.setup.queries, 64) * readings[0].length));
  const batches = Array.from({ length: Math.ceil(targets.length / size) }, (_, i) =>
    targets.slice(i * size, (i + 1) * size),
  );
  const pooled = inOrder(engine, batches, (batch) =>
    engine.call("poolTrials", { setup: plan.setup, targets: batch }),
  );
  const points: Point[] = [];
  for await (const batch of pooled) points.push(...batch);
  return points;
}

/** Measures in one pass over each trial's keys, and reports after every step. */
export async function* streamPoints(
  engine: Engine,
  options: SweepOptions,
  cache?: SumsCache,
): AsyncGenerator<PointsSoFar> {
  const plan = await engine.call("planSweep", options);
  const readings = plan.targets.map((): TargetReading[] => []);
  const steps = inOrderAhead(engine, plan, listTasks(engine, plan, cache), async (task) => ({
    ...task,
    read: await readStep(engine, plan, task),
  }));

  let points: Point[] = [];
  let reached = 0;
  let trials = 1;
  for await (const { trial, step, share, read } of steps) {
    step.targets.forEach((place, i) => readings[place].push(read[i]));
    if (trial === 0) {
      reached = step.closesSlice ? step.end : (read.at(-1)?.point?.memories ?? reached);
      if (read.length > 0) points = readings.flatMap((list) => list.at(0)?.point ?? []);
    } else if (share === 1 && (trial + 1 === 4 * trials || trial + 1 === plan.trials)) {
      // Pooling starts afresh each time, for the median's sake, so it is done ever more rarely.
      points = await poolTrials(engine, plan, readings);
      trials = trial + 1;
    }
    yield { points, reached, trials, progress: (trial + share) / plan.trials };
  }
}
