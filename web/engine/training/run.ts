import type { Engine } from "../runtime/engine.ts";

/** A training run at one step. The engine keeps nothing between slices, so `state` is all of it. */
export interface Checkpoint {
  /** The weights and Adam's running means. */
  state: Float32Array;
  step: number;
  parameters: number;
  /** Mean cross-entropy, in nats. */
  loss: number;
  /** The share of facts whose right answer scores highest. */
  recalled: number;
  /** The share whose right answer reaches the threshold. */
  confident: number;
}

/** The arguments of a training binding: its model, and the length of the run. */
export interface Run {
  binding: "trainMlp" | "trainLayer";
  args: { steps: number };
}

async function advance(
  engine: Engine,
  { binding, args }: Run,
  from: Checkpoint | undefined,
  until: number,
): Promise<Checkpoint> {
  let at = from;
  // A slice may stop short, so that no call holds a worker for long.
  do {
    const slice = { ...args, state: at?.state, step: at?.step ?? 0, until };
    at = await engine.call<Checkpoint>(binding, slice);
  } while (at.step < until);
  return at;
}

/** Trains to the end. */
export function finishRun(engine: Engine, run: Run): Promise<Checkpoint> {
  return advance(engine, run, undefined, run.args.steps);
}

/** Yields the untrained model, then a checkpoint every `stride` steps, and the last step. */
export async function* followRun(
  engine: Engine,
  run: Run,
  stride: number,
): AsyncGenerator<Checkpoint> {
  let at = await advance(engine, run, undefined, 0);
  yield at;
  while (at.step < run.args.steps) {
    at = await advance(engine, run, at, Math.min(run.args.steps, at.step + Math.max(1, stride)));
    yield at;
  }
}
