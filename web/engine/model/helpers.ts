/**
 * Starts the threads that help a model's worker. The page only introduces them: if it held their
 * memory itself, closing the model would free nothing until the next collection.
 */
import { HELPER_SOURCE } from "#generated/model/worker.ts";
import { canShareMemory, countCores, startThread } from "#platform";
import type { Introductions } from "./worker/serve.ts";

/** More would mostly wait for memory, or fall to a laptop's slow cores. */
const MOST_BY_DEFAULT = 4;

export interface Helpers extends Introductions {
  /** How many have started and not ended. */
  count: () => number;
  stop: () => void;
}

/** Gives nothing where the model must work alone. `threads` counts the model's own. */
export function startHelpers(
  threads = Math.min(countCores(), MOST_BY_DEFAULT),
): Helpers | undefined {
  if (threads === 1 || !canShareMemory()) return undefined;
  const ended = new Int32Array(new SharedArrayBuffer(4 * threads));
  const started = Array.from({ length: threads - 1 }, (_, i) => {
    try {
      const thread = startThread(HELPER_SOURCE, () => Atomics.store(ended, i, 1));
      const { port1, port2 } = new MessageChannel();
      thread.endpoint.postMessage(port1, [port1]);
      thread.setBusy(false);
      return { thread, port: port2 };
    } catch {
      return undefined;
    }
  });
  return {
    ports: started.map((one) => one?.port),
    ended,
    count: () => started.filter((one, i) => one && Atomics.load(ended, i) === 0).length,
    stop: () => started.forEach((one) => one?.thread.terminate()),
  };
}
