/** Keeps a model in a worker and runs operations on it. After a crash it loads again and replays. */
import type { Advanced, Bindings, ModelConfig } from "#generated/model/bindings.ts";
import type { Yielded } from "../runtime/engine.ts";
import { finished } from "../runtime/flow.ts";
import { drive, type Running, type State } from "../runtime/operation.ts";
import { Link, WorkerLost } from "./link.ts";
import type { Loaded, Loader, LoadWatch } from "./receiver.ts";

export type Name = keyof Bindings;
export type Args<One extends Name> = Bindings[One]["args"];
export type ResultOf<One extends Name> = Yielded<Bindings[One]>;

export interface Live extends Loaded {
  link: Link;
  config: ModelConfig;
  handover: number;
}

type Signals = (AbortSignal | undefined)[];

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
function unless<Result>(signals: Signals, work: Promise<Result>): Promise<Result> {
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

export async function bringUp(load: Loader, watch: LoadWatch, threads?: number): Promise<Live> {
  watch.signal?.throwIfAborted();
  const link = await Link.start(threads);
  try {
    watch.signal?.throwIfAborted();
    const loaded = await unless([watch.signal], load(link, watch));
    const handover = loaded.handover ?? (await unless([watch.signal], link.calibrate())).handover;
    return { ...loaded, handover, link, config: await unless([watch.signal], link.finish()) };
  } catch (error) {
    link.stop();
    if (error instanceof WorkerLost && link.helped) return await bringUp(load, watch, 1);
    throw error;
  }
}

function begin<One extends Name>(
  link: Link,
  name: One,
  args: Args<One>,
  signals: Signals,
): Running {
  const begun = link.call(name, args) as Promise<number>;
  const ask = (): Promise<Advanced> => {
    const asked = begun.then((operation) => link.call("advance", { operation, window: 1 }));
    // A step that was requested ahead may never be awaited.
    asked.catch(() => undefined);
    return asked;
  };
  // With the next step already queued, the worker never waits for the page.
  const queue = [ask()];
  return {
    advance() {
      for (const signal of signals) signal?.throwIfAborted();
      queue.push(ask());
      return unless(signals, queue.shift() as Promise<Advanced>);
    },
    drop: () =>
      void begun.then((operation) => link.call("drop", { operation })).catch(() => undefined),
  };
}

export class Session {
  readonly #load: Loader;
  readonly #closing = new AbortController();
  /** Unset after a crash, until a job needs the model again. */
  #live: Promise<Live> | undefined;
  #latest: Link;

  constructor(load: Loader, live: Live) {
    this.#load = load;
    this.#live = Promise.resolve(live);
    this.#latest = live.link;
  }

  get threads(): number {
    return this.#latest.threads;
  }

  /** Yields an operation's state every few milliseconds. */
  run<One extends Name>(
    name: One,
    args: Args<One>,
    signal?: AbortSignal,
  ): AsyncGenerator<State<ResultOf<One>>, void> {
    return this.#replaying(signal, (link, signals) => drive(begin(link, name, args, signals)));
  }

  /** For a function that answers at once. */
  call<One extends Name>(
    name: One,
    args: Args<One>,
    signal?: AbortSignal,
  ): Promise<Bindings[One]["result"]> {
    return finished(
      this.#replaying(signal, async function* (link, signals) {
        yield await unless(signals, link.call(name, args));
      }),
    );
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
      // A helper may have been the cause.
      const live = await bringUp(this.#load, { signal: this.#closing.signal }, 1);
      this.#latest = live.link;
      return live;
    } catch (error) {
      this.#live = undefined;
      throw error;
    }
  }

  async *#replaying<Each>(
    signal: AbortSignal | undefined,
    work: (link: Link, signals: Signals) => AsyncIterable<Each>,
  ): AsyncGenerator<Each, void> {
    const signals = [this.#closing.signal, signal];
    for (let replayed = false; ; replayed = true) {
      for (const one of signals) one?.throwIfAborted();
      const live = (this.#live ??= this.#reload());
      const { link } = await unless(signals, live);
      try {
        yield* work(link, signals);
        return;
      } catch (error) {
        if (!(error instanceof WorkerLost)) throw error;
        if (this.#live === live) this.#live = undefined;
        if (replayed) throw error;
      }
    }
  }
}
