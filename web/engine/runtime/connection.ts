/** Talks to a worker, so that a crash rejects what was asked of it instead of leaving it waiting. */
import { startThread } from "#platform";
import { wrap, type Remote } from "comlink";

/** Far beyond any real start, for hosts that swallow a blocked worker without an error. */
const START_TIMEOUT_MS = 20_000;

export interface Connection<Api> {
  send: <Reply>(message: (remote: Remote<Api>) => Promise<Reply>) => Promise<Reply>;
  stop: () => void;
}

/** `script` defines `engineWorker`, whose `serve` exposes an `Api`. `load` is its first message. */
export async function connect<Api>(
  script: string,
  load: (remote: Remote<Api>) => Promise<void>,
): Promise<Connection<Api>> {
  let crash: Error | undefined;
  const waiting = new Set<(error: Error) => void>();
  function fail(error: Error): void {
    crash ??= error;
    waiting.forEach((reject) => reject(error));
  }
  const thread = startThread(script, fail);
  const remote = wrap<Api>(thread.endpoint);

  function send<Reply>(message: (remote: Remote<Api>) => Promise<Reply>): Promise<Reply> {
    let waiter: (error: Error) => void;
    thread.setBusy(true);
    return new Promise<Reply>((resolve, reject) => {
      waiting.add((waiter = reject));
      if (crash) reject(crash);
      else message(remote).then(resolve, reject);
    }).finally(() => {
      waiting.delete(waiter);
      thread.setBusy(waiting.size > 0);
    });
  }

  function stop(): void {
    fail(new Error("The worker was stopped"));
    thread.terminate();
  }

  const timer = setTimeout(() => fail(new Error("The worker did not start")), START_TIMEOUT_MS);
  try {
    await send(load);
  } catch (error) {
    thread.terminate();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  return { send, stop };
}
