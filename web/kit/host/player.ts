import type { Figure } from "../figure/figure.ts";
import type { AnyValues } from "../figure/params.ts";

interface Stage {
  values: () => AnyValues;
  /** False while the figure is off screen or still computing the last step. */
  isReady: () => boolean;
  set: (changes: AnyValues) => void;
}

/** Counts a figure's `play` parameter up through its slider's stops. */
export class Player {
  playing = false;
  readonly #param: string;
  readonly #every: number;
  readonly #stops: readonly number[];
  readonly #stage: Stage;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(figure: Figure, stage: Stage) {
    const { param = "", every = 0 } = figure.play ?? {};
    const control = figure.params[param]?.control;
    this.#param = param;
    this.#every = every;
    this.#stops = control?.kind === "slider" ? control.stops : [];
    this.#stage = stage;
  }

  get #next(): number | undefined {
    const now = Number(this.#stage.values()[this.#param]);
    return this.#stops.find((stop) => stop > now);
  }

  toggle(): void {
    if (this.playing) return this.stop();
    if (this.#next === undefined) this.rewind();
    this.playing = true;
    this.wake();
  }

  /** One stop on, or back to the start from the end. */
  step(): void {
    this.stop();
    this.#stage.set({ [this.#param]: this.#next ?? this.#stops[0] });
  }

  rewind(): void {
    this.stop();
    this.#stage.set({ [this.#param]: this.#stops[0] });
  }

  stop(): void {
    this.playing = false;
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Schedules the next step if one is due. Called whenever the figure's state changes. */
  wake(): void {
    if (!this.playing || this.#timer !== undefined || !this.#stage.isReady()) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      const next = this.#next;
      if (next !== undefined) this.#stage.set({ [this.#param]: next });
      // The end, or a constraint that refused the step.
      if (this.#next === undefined || this.#next === next) this.stop();
    }, this.#every);
  }
}
