import { results } from "../../engine/runtime/flow.ts";
import { openEngine } from "../../engine/runtime/pool.ts";
import type { ComputeContext, Figure } from "../figure/figure.ts";
import type { AnyValues } from "../figure/params.ts";
import { LoadFailure } from "../load/once.ts";
import { reasonOf } from "../text/words.ts";

export interface JobListener {
  result: (data: unknown) => void;
  progress: (share: number) => void;
  done: () => void;
  /** `cutOff` if a file did not come. */
  failed: (reason: string, cutOff: boolean) => void;
}

/** Each report of progress costs a frame, which a quick answer would have to wait behind. */
const PROGRESS_MS = 120;

/** One run of a figure's `compute`. It can be slowed, held between results, or stopped for good. */
export class Job {
  readonly startedAt = performance.now();
  hasResult = false;
  /** The least time between two results, in ms. */
  every = 0;
  readonly #abort = new AbortController();
  #held = false;
  #lastResultAt = -Infinity;
  #report: ReturnType<typeof setTimeout> | undefined;
  #release: (() => void) | undefined;

  constructor(
    figure: Figure,
    values: AnyValues,
    context: Omit<ComputeContext<unknown>, "progress">,
    listener: JobListener,
  ) {
    const { signal } = this.#abort;
    let latest = 0;
    const progress = (share: number): void => {
      latest = share;
      if (signal.aborted) return;
      this.#report ??= setTimeout(() => {
        this.#report = undefined;
        listener.progress(latest);
      }, PROGRESS_MS);
    };
    const work = async (): Promise<void> => {
      const engine = openEngine({ signal });
      for await (const data of results(figure.compute(engine, values, { ...context, progress }))) {
        // Waiting before a result, not after it, lets Pause keep exactly what is on screen.
        if (this.hasResult) await this.#turn();
        if (signal.aborted) return;
        this.hasResult = true;
        this.#lastResultAt = performance.now();
        listener.result(data);
        if (signal.aborted) return;
      }
      clearTimeout(this.#report);
      if (!signal.aborted) listener.done();
    };
    work().catch((error: unknown) => {
      if (signal.aborted) return;
      this.stop();
      const causes = [error, (error as Error | null)?.cause];
      listener.failed(
        reasonOf(error),
        causes.some((one) => one instanceof LoadFailure),
      );
    });
  }

  hold(held: boolean): void {
    this.#held = held;
    if (!held) this.#release?.();
  }

  stop(): void {
    clearTimeout(this.#report);
    this.#abort.abort();
    this.#release?.();
  }

  async #turn(): Promise<void> {
    const wait = this.#lastResultAt + this.every - performance.now();
    // A hidden page has no one watching, and its timers are throttled.
    if (wait > 0 && !document.hidden) await new Promise((resume) => setTimeout(resume, wait));
    while (this.#held && !this.#abort.signal.aborted)
      await new Promise<void>((go) => (this.#release = go));
  }
}
