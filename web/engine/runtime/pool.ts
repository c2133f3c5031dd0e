/** The one pool of workers that a page or process shares. No worker starts before it is needed. */
import { countCores } from "#platform";
import type { Engine } from "./engine.ts";
import { startLocalRunner, startWorkerRunner } from "./runner.ts";
import { MAX_WORKERS, Scheduler } from "./scheduler.ts";

export interface EngineOptions {
  /** Cancels the job: its calls reject with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** How many workers the job may use at once, 1 to 8. The default is one a core. */
  workers?: number | undefined;
}

let scheduler: Scheduler | undefined;

/** Starts a job. There is nothing to close. */
export function openEngine({ signal, workers }: EngineOptions = {}): Engine {
  if (
    workers !== undefined &&
    !(Number.isInteger(workers) && workers >= 1 && workers <= MAX_WORKERS)
  ) {
    const shown = typeof workers === "string" ? JSON.stringify(workers) : String(workers);
    throw new RangeError(`workers must be a whole number from 1 to ${MAX_WORKERS}, not ${shown}`);
  }
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function") {
    throw new RangeError("signal must be an AbortSignal");
  }
  scheduler ??= new Scheduler({
    cores: countCores(),
    startWorker: startWorkerRunner,
    startLocal: startLocalRunner,
  });
  return scheduler.open(signal ?? new AbortController().signal, workers);
}
