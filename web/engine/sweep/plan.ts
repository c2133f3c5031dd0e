/** A sweep's plan, as cpp/sweep/plan.hpp makes it, and the loop that runs its steps. */
import { inOrder, type Engine } from "../runtime/engine.ts";
import type { StoreName, SweepOptions } from "./types.ts";

/** How keys, queries and values are drawn. Only the engine reads it. */
export type Setup = Readonly<Record<string, number>> & { readonly queries: number };

export interface Target {
  store: StoreName;
  memories: number;
  sharpness: number;
  gated: boolean;
  /** Whether it is read from sums over the keys. */
  streamed: boolean;
}

export interface Step {
  first: number;
  end: number;
  /** Places in the plan's list of targets, fewest memories first. */
  targets: Int32Array;
  closesSlice: boolean;
  slow: boolean;
}

export interface Plan {
  setup: Setup;
  trials: number;
  targets: Target[];
  steps: Step[];
}

/** Rejects with a RangeError if an option is bad. */
export function planSweep(engine: Engine, options: SweepOptions): Promise<Plan> {
  return engine.call("planSweep", options);
}

/**
 * Like `inOrder`, for a plan's tasks, which wait on the one before. Twice as many are started as
 * there are workers, so that a worker always finds a call waiting.
 */
export async function* inOrderAhead<Task, Result>(
  engine: Engine,
  plan: Plan,
  tasks: IterableIterator<Task>,
  run: (task: Task) => Promise<Result>,
): AsyncGenerator<Result> {
  // A quick first step runs alone, or its answer would queue behind the larger slices after it.
  if (!plan.steps[0].slow) {
    const first = tasks.next();
    if (!first.done) yield await run(first.value);
  }
  yield* inOrder({ ...engine, workers: 2 * engine.workers }, tasks, run);
}
