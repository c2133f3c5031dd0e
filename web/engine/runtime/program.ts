/** A WebAssembly module that the pool can run, and the instance here that plans its operations. */
import type { Advanced } from "#generated/bindings.ts";
import glue from "#generated/glue.js";
import { transfer } from "comlink";
import { compile } from "./compile.ts";
import { instantiate, resultOf, type Instance } from "./instance.ts";
import type { Bytes, Running } from "./operation.ts";

/** A heap never shrinks, so a planner that has grown past this is left to the collector. */
const MOST_KEPT_HEAP = 64 * 2 ** 20;

export interface Call {
  program: Program;
  name: string;
  /** Read again at each attempt, so their buffers may be transferred to the worker. */
  args: () => object;
  /** Too long to wait for: aborting replaces its worker. */
  slow?: boolean;
}

export interface Job {
  readonly signal: AbortSignal;
  readonly workers: number;
  call(call: Call): Promise<unknown>;
  running: number;
  servedMs: number;
}

interface Planner {
  instance: Instance;
  /** Its operations, each with the signal of its job. */
  signals: Map<number, AbortSignal>;
}

export class Program {
  readonly name: string;
  readonly #fetch: () => Promise<string>;
  #module: Promise<WebAssembly.Module> | undefined;
  #planner: Promise<Planner> | undefined;

  /** `fetch` gives the module, gzipped and in base 64. */
  constructor(name: string, fetch: () => Promise<string>) {
    this.name = name;
    this.#fetch = fetch;
  }

  /** It is compiled once, and shared by every worker. A fetch that fails can be tried again. */
  module(): Promise<WebAssembly.Module> {
    return (this.#module ??= this.#fetch().then(compile, (error: unknown) => {
      this.#module = undefined;
      throw error;
    }));
  }

  async instantiate(): Promise<Instance> {
    return await instantiate(glue, await this.module());
  }

  /** Begins an operation on this thread. Its tasks go to the job's workers. */
  async start(name: string, args: object, job: Job): Promise<Running> {
    const { signal } = job;
    // With two tasks for each worker, one is always waiting.
    const window = 2 * job.workers;
    this.#planner ??= this.instantiate().then((instance) => ({ instance, signals: new Map() }));
    const { instance, signals } = await this.#planner.catch((error: unknown) => this.#lose(error));
    const call = (name: string, args: object): unknown => {
      let outcome;
      try {
        outcome = instance.call(name, args);
      } catch (trap) {
        this.#lose(trap);
      }
      return resultOf(outcome);
    };
    const drop = (operation: number): void => {
      if (signals.delete(operation)) call("drop", { operation });
      if ((call("heapBytes", {}) as number) > MOST_KEPT_HEAP) this.#planner = undefined;
    };
    // A generator that is abandoned half read never runs its `finally`, so an abort drops it too.
    for (const [other, { aborted }] of signals) if (aborted) drop(other);

    signal.throwIfAborted();
    const operation = call(name, args) as number;
    signals.set(operation, signal);
    return {
      advance(reply) {
        signal.throwIfAborted();
        return call("advance", { operation, reply, window }) as Advanced;
      },
      perform: (number, slow) => {
        // Its bytes are copied out only when a worker is free, and are none once it is dropped.
        const args = (): object => {
          const task = signals.has(operation)
            ? call("task", { operation, number })
            : new Uint8Array();
          return transfer({ task }, [(task as Bytes).buffer]);
        };
        return job.call({ program: this, name: "perform", args, slow }) as Promise<Bytes>;
      },
      drop: () => drop(operation),
    };
  }

  #lose(error: unknown): never {
    this.#planner = undefined;
    throw error;
  }
}
