import { WORKER_SOURCE } from "#generated/worker.ts";
import type { Thread } from "./thread.ts";

let workerUrl: string | undefined;

export function countCores(): number {
  return globalThis.navigator?.hardwareConcurrency || 2;
}

/** A blob worker, because a worker's script cannot come from another origin. */
export function startThread(onCrash: (error: Error) => void): Thread {
  workerUrl ??= URL.createObjectURL(
    new Blob([WORKER_SOURCE, ";engineWorker.serve(self)"], { type: "text/javascript" }),
  );
  const worker = new Worker(workerUrl, { name: "matrix-memory" });
  worker.addEventListener("error", (event) => {
    // The pool recovers, so the host page's error handlers need not hear of it.
    event.preventDefault();
    onCrash(new Error(event.message || "The worker was blocked"));
  });
  worker.addEventListener("messageerror", () => onCrash(new Error("A reply could not be read")));
  return { endpoint: worker, setBusy: () => undefined, terminate: () => worker.terminate() };
}
