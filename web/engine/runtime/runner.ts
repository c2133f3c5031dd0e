/** The two places where a slice can run: a worker, or the main thread when workers are blocked. */
import { startThread } from "#platform";
import { wrap } from "comlink";
import { instantiate } from "./instance.ts";
import { engineModule } from "./module.ts";
import type { Runner } from "./scheduler.ts";
import type { WorkerApi } from "./worker.ts";

/** Far beyond any real start, for hosts that swallow a blocked worker without an error. */
const START_TIMEOUT_MS = 20_000;

export async function startWorkerRunner(): Promise<Runner> {
  const module = await engineModule();
  let crash: Error | undefined;
  let rejectCall: ((error: Error) => void) | undefined;
  function fail(error: Error): void {
    crash = error;
    rejectCall?.(error);
  }
  const thread = startThread(fail);
  const remote = wrap<WorkerApi>(thread.endpoint);

  function send<Reply>(message: () => Promise<Reply>): Promise<Reply> {
    thread.setBusy(true);
    return new Promise<Reply>((resolve, reject) => {
      rejectCall = reject;
      if (crash) reject(crash);
      else message().then(resolve, reject);
    }).finally(() => {
      rejectCall = undefined;
      thread.setBusy(false);
    });
  }

  const timer = setTimeout(() => fail(new Error("The worker did not start")), START_TIMEOUT_MS);
  try {
    await send(() => remote.load(module));
  } catch (error) {
    thread.terminate();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  return {
    call: (name, args) => send(async () => await remote.call(name, args)),
    stop() {
      fail(new Error("The worker was stopped"));
      thread.terminate();
    },
  };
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
