/** Shares a few workers between jobs, so that a new job never waits behind a long one. */
import { resultOf, type Outcome } from "./instance.ts";
import type { Call, Job, Program } from "./program.ts";

export const MAX_WORKERS = 8;
/** Enough to reach a new worker even if all the old ones have died. */
const MAX_ATTEMPTS = MAX_WORKERS + 1;

/** Runs one call at a time. A rejected call means that the runner has crashed or been stopped. */
export interface Runner {
  call(call: Call): Promise<Outcome>;
  stop(): void;
}

export interface Resources {
  cores: number;
  startWorker(first: Program): Promise<Runner>;
  /** The fallback where no worker will start. */
  startLocal(first: Program): Promise<Runner>;
}

interface Slice extends Call {
  readonly job: Job;
  attempts: number;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

export class Scheduler {
  readonly #resources: Resources;
  readonly #idle: Runner[] = [];
  readonly #running = new Map<Slice, Runner>();
  #waiting: Slice[] = [];
  #starting = 0;
  #workersBlocked = false;
  /** Signals of the jobs that have work here. One listener each, however many slices they have. */
  readonly #watched = new Set<AbortSignal>();

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  open(signal: AbortSignal, workers = Math.min(this.#resources.cores, MAX_WORKERS)): Job {
    const call: Job["call"] = (call) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", this.#dropAborted);
        this.#watched.add(signal);
        this.#waiting.push({ ...call, job, attempts: 0, resolve, reject });
        this.#dispatch();
      });
    const job: Job = { signal, workers, call, running: 0, servedMs: 0 };
    return job;
  }

  readonly #dropAborted = (): void => {
    for (const slice of [...this.#waiting, ...this.#running.keys()]) {
      if (!slice.job.signal.aborted) continue;
      slice.reject(slice.job.signal.reason);
      if (slice.slow) this.#running.get(slice)?.stop();
    }
    this.#waiting = this.#waiting.filter((slice) => !slice.job.signal.aborted);
    this.#dispatch();
  };

  #dispatch(): void {
    const ready = this.#readySlices();
    for (const slice of ready.splice(0, this.#idle.length)) {
      this.#waiting.splice(this.#waiting.indexOf(slice), 1);
      void this.#run(slice, this.#idle.pop() as Runner);
    }
    for (const slice of ready.slice(this.#starting)) {
      if (this.#hasRoomFor(slice.job)) void this.#startRunner(slice.program);
    }
    this.#unwatchIdleJobs();
  }

  /** The waiting slices that their jobs have room to run, from the least served job first. */
  #readySlices(): Slice[] {
    const claimed = new Map<Job, number>();
    return this.#waiting
      .filter(({ job }) => {
        const count = (claimed.get(job) ?? job.running) + 1;
        claimed.set(job, count);
        return count <= job.workers;
      })
      .sort((a, b) => a.job.servedMs - b.job.servedMs || a.job.running - b.job.running);
  }

  #hasRoomFor(job: Job): boolean {
    const size = this.#running.size + this.#starting;
    if (this.#workersBlocked) return size === 0;
    // A worker on a long call will not be free soon, so it does not count against the cores.
    const long = [...this.#running.keys()].filter((slice) => slice.slow).length;
    return size < Math.min(Math.max(this.#resources.cores, job.workers) + long, MAX_WORKERS);
  }

  #unwatchIdleJobs(): void {
    const active = new Set(
      [...this.#waiting, ...this.#running.keys()].map(({ job }) => job.signal),
    );
    for (const signal of this.#watched) {
      if (active.has(signal)) continue;
      signal.removeEventListener("abort", this.#dropAborted);
      this.#watched.delete(signal);
    }
  }

  async #startRunner(program: Program): Promise<void> {
    const local = this.#workersBlocked;
    this.#starting += 1;
    try {
      this.#idle.push(
        await (local ? this.#resources.startLocal(program) : this.#resources.startWorker(program)),
      );
    } catch (error) {
      this.#workersBlocked = true;
      if (local) for (const slice of this.#waiting.splice(0)) slice.reject(error);
    }
    this.#starting -= 1;
    this.#dispatch();
  }

  async #run(slice: Slice, runner: Runner): Promise<void> {
    const { job } = slice;
    const start = performance.now();
    this.#running.set(slice, runner);
    job.running += 1;
    try {
      settle(slice, await runner.call(slice));
      if (!(slice.slow && job.signal.aborted)) this.#idle.push(runner);
    } catch (error) {
      runner.stop();
      this.#retry(slice, error);
    }
    job.running -= 1;
    job.servedMs += performance.now() - start;
    this.#running.delete(slice);
    this.#dispatch();
  }

  /** Calls are stateless, so another worker can repeat one whose worker crashed. */
  #retry(slice: Slice, cause: unknown): void {
    if (slice.job.signal.aborted) return;
    slice.attempts += 1;
    if (slice.attempts < MAX_ATTEMPTS) {
      this.#waiting.unshift(slice);
    } else {
      const reason = cause instanceof Error ? cause.message : String(cause);
      slice.reject(new Error(`The engine crashed in ${slice.name}: ${reason}`, { cause }));
    }
  }
}

function settle(slice: Slice, outcome: Outcome): void {
  try {
    slice.resolve(resultOf(outcome));
  } catch (error) {
    slice.reject(error);
  }
}
