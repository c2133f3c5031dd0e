/** The loop that runs the steps of a plan, which cpp/sweep/plan.hpp makes. */
import type { Plan, Target } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";

/** A planned target, without what only the plan knows of it. */
export function bareTarget({ store, memories, sharpness }: Target): Target {
  return { store, memories, sharpness };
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
