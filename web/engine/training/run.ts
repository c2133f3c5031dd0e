import type { Checkpoint } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";

export interface Run {
  steps: number;
  /** Trains towards step `until`. It may stop short, so that no call holds a worker for long. */
  slice: (engine: Engine, from: Checkpoint | undefined, until: number) => Promise<Checkpoint>;
}

async function advance(
  engine: Engine,
  run: Run,
  from: Checkpoint | undefined,
  until: number,
): Promise<Checkpoint> {
  let at = from;
  do at = await run.slice(engine, at, until);
  while (at.step < until);
  return at;
}

/** Trains to the end. */
export function finishRun(engine: Engine, run: Run): Promise<Checkpoint> {
  return advance(engine, run, undefined, run.steps);
}

/** Yields the untrained model, then a checkpoint every `stride` steps, and the last step. */
export async function* followRun(
  engine: Engine,
  run: Run,
  stride: number,
): AsyncGenerator<Checkpoint> {
  let at = await advance(engine, run, undefined, 0);
  yield at;
  while (at.step < run.steps) {
    at = await advance(engine, run, at, Math.min(run.steps, at.step + Math.max(1, stride)));
    yield at;
  }
}
