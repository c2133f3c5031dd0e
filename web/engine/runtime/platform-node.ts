import { MessageChannel, Worker } from "node:worker_threads";
import type { Endpoint } from "comlink";
import type { Thread } from "./platform-browser.ts";

export { availableParallelism as countCores } from "node:os";

export const canShareMemory = (): boolean => true;

export function startThread(script: string, onCrash: (error: Error) => void): Thread {
  const { port1, port2 } = new MessageChannel();
  const source = `${script};engineWorker.serve(require("node:worker_threads").workerData)`;
  // The parent's flags (loaders, --input-type) would slow the worker's start or break it.
  const worker = new Worker(source, {
    eval: true,
    execArgv: [],
    env: {},
    workerData: port2,
    transferList: [port2],
  });
  worker.on("error", onCrash);
  worker.on("exit", (code) => onCrash(new Error(`The worker exited with status ${code}`)));
  return {
    endpoint: port1 as unknown as Endpoint,
    setBusy(busy) {
      port1.unref();
      if (busy) worker.ref();
      else worker.unref();
    },
    terminate: () => void worker.terminate(),
  };
}
