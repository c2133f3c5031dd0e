/** The pool of workers that a page or process shares. None starts before it is needed. */
import { WORKER_SOURCE } from "#generated/worker.ts";
import { countCores } from "#platform";
import { programFor } from "#programs";
import { connect } from "./connection.ts";
import type { Engine } from "./engine.ts";
import type { Instance } from "./instance.ts";
import { drive } from "./operation.ts";
import type { Job, Program } from "./program.ts";
import { MAX_WORKERS, Scheduler, type Runner } from "./scheduler.ts";
import type { PoolWorker } from "./worker.ts";

interface EngineOptions {
  signal?: AbortSignal | undefined;
  workers?: number | undefined;
}

async function startWorker(first: Program): Promise<Runner> {
  const module = await first.module();
  const { send, stop } = await connect<PoolWorker>(WORKER_SOURCE, (worker) =>
    worker.load(module, first.name),
  );
  const loaded = new Set([first]);
  return {
    call: ({ program, name, args }) =>
      send(async (worker) => {
        if (!loaded.has(program)) await worker.load(await program.module(), program.name);
        loaded.add(program);
        return await worker.call(program.name, name, args());
      }),
    stop,
  };
}

async function startLocal(first: Program): Promise<Runner> {
  const instances = new Map<Program, Instance>([[first, await first.instantiate()]]);
  let stopped = false;
  return {
    async call({ program, name, args }) {
      const instance = instances.get(program) ?? (await program.instantiate());
      instances.set(program, instance);
      // Lets the page paint and take input between calls.
      await new Promise((resolve) => setTimeout(resolve));
      if (stopped) throw new Error("The engine was stopped");
      return instance.call(name, args());
    },
    stop() {
      stopped = true;
    },
  };
}

function engineOf(job: Job): Engine {
  const { signal, workers } = job;
  return {
    signal,
    workers,
    async call(name, args) {
      const program = programFor(name);
      // A module that will not compile must not be taken for a worker that crashed.
      await program.module();
      return (await job.call({ program, name, args: () => args })) as never;
    },
    async *run(name, args) {
      yield* drive(await programFor(name).start(name, args, job));
    },
  };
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
  scheduler ??= new Scheduler({ cores: countCores(), startWorker, startLocal });
  return engineOf(scheduler.open(signal ?? new AbortController().signal, workers));
}
