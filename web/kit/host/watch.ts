import type { Figure } from "../figure/figure.ts";

/** Figures start a little before they scroll into view. */
const LEAD = "300px";

interface Watcher {
  visible: (visible: boolean) => void;
  /** `urgent` means that no further frame will come before the page is printed. */
  width: (width: number, urgent: boolean) => void;
}

/** Reports an element's visibility and width until the returned function is called. */
export function watch(element: Element, watcher: Watcher): () => void {
  const sight = new IntersectionObserver(
    (entries) => watcher.visible(entries.at(-1)?.isIntersecting ?? false),
    { rootMargin: LEAD },
  );
  const size = new ResizeObserver((entries) =>
    watcher.width(Math.floor(entries.at(-1)?.contentRect.width ?? 0), false),
  );
  // The observer is not told of the paper's width.
  const print = matchMedia("print");
  const measure = (): void => watcher.width(innerWidthOf(element), true);
  sight.observe(element);
  size.observe(element);
  print.addEventListener("change", measure);
  return () => {
    sight.disconnect();
    size.disconnect();
    print.removeEventListener("change", measure);
  };
}

export function innerWidthOf(element: Element): number {
  const { paddingLeft, paddingRight } = getComputedStyle(element);
  return Math.floor(element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight)) || 0;
}

/** Keeps an element in touch with what its figure shares with others. */
export class Subscription {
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
