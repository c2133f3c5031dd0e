import type { Endpoint } from "comlink";

/** A worker, as a platform provides it. */
export interface Thread {
  endpoint: Endpoint;
  /** Whether the thread should keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

const urls = new Map<string, string>();

export function countCores(): number {
  return globalThis.navigator?.hardwareConcurrency || 2;
}

/** Only where the page's headers isolate it from other origins, and in WebKitGTK not even there. */
export const canShareMemory = (): boolean =>
  globalThis.crossOriginIsolated && "SharedArrayBuffer" in globalThis;

/** A blob worker, because a worker's script cannot come from another origin. */
export function startThread(script: string, onCrash: (error: Error) => void): Thread {
  const url =
    urls.get(script) ??
    URL.createObjectURL(
      new Blob([script, ";engineWorker.serve(self)"], { type: "text/javascript" }),
    );
  urls.set(script, url);
  const worker = new Worker(url, { name: "matrix-memory" });
  worker.addEventListener("error", (event) => {
    // The pool recovers, so the host page's error handlers need not hear of it.
    event.preventDefault();
    onCrash(new Error(event.message || "The worker was blocked"));
  });
  worker.addEventListener("messageerror", () => onCrash(new Error("A reply could not be read")));
  return { endpoint: worker, setBusy: () => undefined, terminate: () => worker.terminate() };
}
