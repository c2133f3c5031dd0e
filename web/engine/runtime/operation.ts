/** Drives any operation of the core: see cpp/operation.hpp. */
import type { Advanced } from "#generated/bindings.ts";
import { finished } from "./flow.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The last state has a progress of 1, and the whole result. */
export interface State<Result> {
  /** Work done over work planned. */
  progress: number;
  /** So far. It is the same object until the operation publishes another. */
  result: Result | undefined;
}

/** An operation that has begun, wherever it lives. */
export interface Running {
  advance(reply?: Bytes): Advanced | Promise<Advanced>;
  /** For one that sends tasks. */
  perform?(task: number, slow: boolean): Promise<Bytes>;
  drop(): void;
}

/** The operation waits while nobody asks for its next state. */
export async function* drive<Result>(running: Running): AsyncGenerator<State<Result>, void> {
  const replies: (Promise<Bytes> | undefined)[] = [];
  let state: State<Result> = { progress: 0, result: undefined };
  try {
    for (let reply: Bytes | undefined; state.progress < 1;) {
      const { progress, task, slow, waiting, result } = await running.advance(reply);
      if (task > 0) replies.push(running.perform?.(task, slow));
      // After one failure, the replies behind it are never awaited, and must not count as
      // unhandled.
      replies.at(-1)?.catch(() => undefined);
      if (result !== undefined || progress > state.progress) {
        yield (state = { progress, result: (result as Result | undefined) ?? state.result });
      }
      reply = waiting ? await replies.shift() : undefined;
    }
  } finally {
    running.drop();
  }
}

/** Each result that is published, ending with the whole. `onProgress` hears of shares that rise. */
export async function* published<Result>(
  states: AsyncIterable<State<Result>>,
  onProgress?: (share: number) => void,
): AsyncGenerator<Result, void> {
  let [reached, last]: [number, Result?] = [0];
  for await (const { progress, result } of states) {
    if (progress > reached) onProgress?.((reached = progress));
    if (result !== undefined && result !== last) yield (last = result);
  }
}

/** The whole result. */
export function completed<Result>(
  states: AsyncIterable<State<Result>>,
  onProgress?: (share: number) => void,
): Promise<Result> {
  return finished(published(states, onProgress));
}
