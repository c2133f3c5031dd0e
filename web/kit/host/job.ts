import { results } from "../../engine/runtime/flow.ts";
import { openEngine } from "../../engine/runtime/pool.ts";
import type { ComputeContext, Figure } from "../figure/figure.ts";
import type { AnyValues } from "../figure/params.ts";

export interface JobListener {
  result: (data: unknown) => void;
  progress: (share: number) => void;
  done: () => void;
  failed: (error: unknown) => void;
}

/** One run of a figure's `compute`. It can be held between results, or stopped for good. */
export class Job {
  readonly startedAt = performance.now();
  hasResult = false;
  readonly #abort = new AbortController();
  #held = false;
  #release: (() => void) | undefined;

  constructor(
    figure: Figure,
    values: AnyValues,
    context: Omit<ComputeContext<unknown>, "progress">,
    listener: JobListener,
  ) {
    const { signal } = this.#abort;
    const progress = (share: number): void => {
      if (!signal.aborted) listener.progress(share);
    };
    const work = async (): Promise<void> => {
      const engine = openEngine({ signal });
      for await (const data of results(figure.compute(engine, values, { ...context, progress }))) {
        if (signal.aborted) return;
        this.hasResult = true;
        listener.result(data);
        while (this.#held && !signal.aborted) await new Promise<void>((go) => (this.#release = go));
        if (signal.aborted) return;
      }
      if (!signal.aborted) listener.done();
    };
    work().catch((error: unknown) => {
      if (signal.aborted) return;
      this.stop();
      listener.failed(error);
    });
  }

  hold(held: boolean): void {
    this.#held = held;
    if (!held) this.#release?.();
  }

  stop(): void {
    this.#abort.abort();
    this.#release?.();
  }
}
