/** The two places where a slice can run: a worker, or the main thread when workers are blocked. */
import { countCores } from "#platform";
import { connect } from "./connection.ts";
import { moving } from "./moving.ts";
import type { Resources, Runner } from "./scheduler.ts";
import type { Instantiate, WorkerApi } from "./serve.ts";

/** A WebAssembly module, with the two ways of starting it. */
export interface Program {
  module: () => Promise<WebAssembly.Module>;
  workerSource: string;
  instantiate: Instantiate;
}

async function startWorker({ module, workerSource }: Program): Promise<Runner> {
  const { send, stop } = await connect<WorkerApi>(workerSource, await module());
  // The arguments stay whole here, for another try if the worker crashes.
  return {
    call: (name, args) => send(async (remote) => await remote.call(name, moving(args, true))),
    stop,
  };
}

async function startLocal({ module, instantiate }: Program): Promise<Runner> {
  const instance = await instantiate(await module());
  let stopped = false;
  return {
    async call(name, args) {
      // Lets the page paint and take input between slices.
      await new Promise((resolve) => setTimeout(resolve));
      if (stopped) throw new Error("The engine was stopped");
      return instance.call(name, args);
    },
    stop() {
      stopped = true;
    },
  };
}

export function runnersOf(program: Program): Resources {
  return {
    cores: countCores(),
    startWorker: () => startWorker(program),
    startLocal: () => startLocal(program),
  };
}
