/** Keeps a model in a worker and runs jobs on it. After a crash it loads again and replays. */
import type { ModelConfig } from "#generated/model/bindings.ts";
import { Link, Lost } from "./link.ts";
import type { Loaded, Loader, LoadWatch } from "./receiver.ts";
import type { JobArgs, JobName, JobResult, JobState } from "./worker/jobs.ts";

export interface Live extends Loaded {
  link: Link;
  config: ModelConfig;
}

/** Who waits on each signal. They share one listener, since Node warns of a leak at eleven. */
const waiters = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

function waitersOn(signal: AbortSignal): Set<(reason: unknown) => void> {
  const known = waiters.get(signal);
  if (known) return known;
  const waiting = new Set<(reason: unknown) => void>();
  signal.addEventListener("abort", () => waiting.forEach((reject) => reject(signal.reason)));
  waiters.set(signal, waiting);
  return waiting;
}

/** Rejects as soon as a signal aborts, whatever `work` goes on to do. */
function unless<Result>(
  signals: (AbortSignal | undefined)[],
  work: Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const given = signals.filter((signal) => signal !== undefined);
    for (const signal of given) {
      if (signal.aborted) reject(signal.reason as Error);
      waitersOn(signal).add(reject);
    }
    void work.then(resolve, reject).finally(() => {
      for (const signal of given) waitersOn(signal).delete(reject);
    });
  });
}

export async function bringUp(load: Loader, watch: LoadWatch): Promise<Live> {
  watch.signal?.throwIfAborted();
  const link = await Link.start();
  try {
    watch.signal?.throwIfAborted();
    const loaded = await unless([watch.signal], load(link, watch));
    return { ...loaded, link, config: await unless([watch.signal], link.finish()) };
  } catch (error) {
    link.stop();
    throw error;
  }
}

export class Session {
  readonly #load: Loader;
  readonly #closing = new AbortController();
  /** Unset after a crash, until a job needs the model again. */
  #live: Promise<Live> | undefined;
  #lastJob = 0;

  constructor(load: Loader, live: Live) {
    this.#load = load;
    this.#live = Promise.resolve(live);
  }

  /** Yields the job's state every few milliseconds, and returns its result. */
  async *run<Name extends JobName>(
    name: Name,
    args: JobArgs<Name>,
    signal?: AbortSignal,
  ): AsyncGenerator<JobState<Name>, JobResult<Name>> {
    for (let replayed = false; ; replayed = true) {
      this.#closing.signal.throwIfAborted();
      signal?.throwIfAborted();
      const live = (this.#live ??= this.#reload());
      const { link } = await unless([signal, this.#closing.signal], live);
      try {
        return yield* this.#slices(link, name, args, signal);
      } catch (error) {
        if (!(error instanceof Lost)) throw error;
        if (this.#live === live) this.#live = undefined;
        if (replayed) throw error;
      }
    }
  }

  close(): void {
    this.#closing.abort(new Error("The model is closed."));
    this.#live?.then(
      ({ link }) => link.stop(),
      () => undefined,
    );
  }

  async #reload(): Promise<Live> {
    try {
      return await bringUp(this.#load, { signal: this.#closing.signal });
    } catch (error) {
      this.#live = undefined;
      throw error;
    }
  }

  async *#slices<Name extends JobName>(
    link: Link,
    name: Name,
    args: JobArgs<Name>,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<JobState<Name>, JobResult<Name>> {
    type Step = IteratorResult<JobState<Name>, JobResult<Name>>;
    const id = ++this.#lastJob;
    const signals = [signal, this.#closing.signal];
    const drop = (): void => void link.ask((worker) => worker.drop(id)).catch(() => undefined);
    const slice = (start?: { name: Name; args: unknown }): Promise<Step> => {
      const asked = link.ask<Step>((worker) => worker.slice(id, start));
      // One that was asked for ahead may never be awaited.
      asked.catch(() => undefined);
      return asked;
    };
    // With the next slice already queued, the worker never waits for the page.
    let [current, ahead] = [slice({ name, args }), slice()];
    let done = false;
    try {
      for (;;) {
        const step = await unless(signals, current);
        if (step.done) {
          done = true;
          return step.value;
        }
        [current, ahead] = [ahead, slice()];
        yield step.value;
      }
    } finally {
      if (!done) drop();
    }
  }
}
