/** The pool of workers that a page or process shares. None starts before it is needed. */
import type { Bindings } from "#generated/bindings.ts";
import glue from "#generated/glue.js";
import { GZIPPED_WASM_BASE64 } from "#generated/wasm.ts";
import { WORKER_SOURCE } from "#generated/worker.ts";
import { countCores } from "#platform";
import { connect } from "./connection.ts";
import type { Callable, Engine } from "./engine.ts";
import type { Instance } from "./instance.ts";
import { drive } from "./operation.ts";
import { Program, type Job } from "./program.ts";
import { MAX_WORKERS, Scheduler, type Runner } from "./scheduler.ts";
import type { PoolWorker } from "./worker.ts";

interface EngineOptions {
  signal?: AbortSignal | undefined;
  workers?: number | undefined;
}

export const ENGINE = new Program<Bindings>("engine", glue, GZIPPED_WASM_BASE64);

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

function engineOf<Table extends Callable<Table>>(job: Job, program: Program<Table>): Engine<Table> {
  const { signal, workers } = job;
  return {
    signal,
    workers,
    async call(name, args) {
      // A module that will not compile must not be taken for a worker that crashed.
      await program.module();
      return await job.call({ program, name, args: () => args });
    },
    async *run(name, args) {
      yield* drive(await program.start(name, args, job));
    },
    using: (other) => engineOf(job, other),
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
  return engineOf(scheduler.open(signal ?? new AbortController().signal, workers), ENGINE);
}
