import type { Figure } from "../figure/figure.ts";

/** Keeps an element in touch with what its figure shares with others. */
export class Following {
  readonly #figure: Figure;
  readonly #changed: () => void;
  #leave: (() => void) | undefined;

  constructor(figure: Figure, changed: () => void) {
    this.#figure = figure;
    this.#changed = changed;
  }

  /** Call whenever the element is drawn. */
  keepUp(visible: boolean): void {
    const { shared } = this.#figure;
    if (!shared) return;
    if (!this.#leave) {
      this.#leave = shared.follow(this.#changed);
      // It may have changed while nobody listened.
      queueMicrotask(this.#changed);
    }
    if (visible) shared.seen();
  }

  stop(): void {
    this.#leave?.();
    this.#leave = undefined;
  }
}
