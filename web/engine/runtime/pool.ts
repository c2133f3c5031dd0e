/** The engine's pool of workers, which a page or process shares. None starts before it is needed. */
import type { Engine } from "./engine.ts";
// The worker's source repeats code on either side of it, which compresses only while it lies near.
import { engineModule } from "./module.ts";
import { runnersOf } from "./runner.ts";
import { WORKER_SOURCE } from "#generated/worker.ts";
import { instantiate } from "./worker.ts";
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
  scheduler ??= new Scheduler(
    runnersOf({ module: engineModule, workerSource: WORKER_SOURCE, instantiate }),
  );
  return scheduler.open(signal ?? new AbortController().signal, workers);
}
