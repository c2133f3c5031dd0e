/** The two places where a slice can run: a worker, or the main thread when workers are blocked. */
// The worker's source repeats code on either side of it, which compresses only while it lies near.
import { engineModule } from "./module.ts";
import { connect } from "./connection.ts";
import { WORKER_SOURCE } from "#generated/worker.ts";
import type { Runner } from "./scheduler.ts";
import { instantiate, type WorkerApi } from "./worker.ts";

export async function startWorkerRunner(): Promise<Runner> {
  const { send, stop } = await connect<WorkerApi>(WORKER_SOURCE, await engineModule());
  return { call: (name, args) => send(async (remote) => await remote.call(name, args)), stop };
}

export async function startLocalRunner(): Promise<Runner> {
  const instance = await instantiate(await engineModule());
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
