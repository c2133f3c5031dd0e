/** Shows a figure on the whole screen, as large as it fits, and steps to the page's others. */
import { html, nothing } from "lit-html";
import { NARROW_BELOW } from "../figure/frame.ts";
import { usesKey } from "./gestures.ts";

const PADDING = 16;
const SCALE_STEP = 0.01;
/** What the controls take beside a drawing, as in presenter.css. */
const SIDE = 320;
/** The tallest layout in which 11 px text is still 20 px on a screen 1080 px high. */
const TALLEST = 594;
/** A lecturer's remote control sends the first two. */
const STEPS: Record<string, number> = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };

const presenters = new WeakMap<Element, Presenter>();
/** Whether this presenter entered full screen, rather than a slide deck around it. */
let tookScreen = false;

/** Every figure that the page shows, in order. */
function neighbours(): Element[] {
  const shows = (one: Element): boolean =>
    one.checkVisibility?.({ checkOpacity: true }) ?? one.clientWidth > 0;
  return [...document.querySelectorAll("[status]")].filter(
    (one) => presenters.has(one) && shows(one),
  );
}

export class Presenter {
  /** What the drawing has, while it is presented. */
  width: number | undefined;
  readonly #element: HTMLElement;
  readonly #redraw: () => void;
  #showing: AbortController | undefined;
  #others: Element[] = [];

  constructor(element: HTMLElement, redraw: () => void) {
    this.#element = element;
    this.#redraw = redraw;
    presenters.set(element, this);
  }

  /** A frame that may not enter full screen has no more room to give. */
  get offered(): boolean {
    return !this.showing && (document.fullscreenEnabled || parent === window);
  }

  get showing(): boolean {
    return this.#showing !== undefined;
  }

  /** A caption may quote a question to stand in place of the title. */
  get question(): Element | undefined {
    const caption = this.showing ? this.#element.nextElementSibling : null;
    return caption?.querySelector("figcaption q") ?? undefined;
  }

  async begin(): Promise<void> {
    // Full screen comes first, or the page would cover the dialog. An iPhone refuses it, and the
    // dialog then fills the window.
    if (!document.fullscreenElement) {
      await document.documentElement.requestFullscreen?.().catch(() => {});
      tookScreen = Boolean(document.fullscreenElement);
    }
    this.#open();
  }

  readonly end = (): void => {
    if (!this.showing) return;
    this.#close();
    // A narrow figure shows only the first.
    for (const button of [".opener", ".enlarge"])
      this.#part(button)?.focus({ preventScroll: true });
    if (tookScreen) document.exitFullscreen().catch(() => {});
    tookScreen = false;
  };

  /** A modal dialog escapes whatever clips or scales the figure, and keeps the focus in. */
  around(page: unknown): unknown {
    if (!this.showing) return page;
    return html`<dialog
      tabindex="-1"
      aria-label="Full screen"
      @keydown=${this.#key}
      @close=${this.end}
    >
      ${page}
    </dialog>`;
  }

  /** The states that a question's caption links become buttons. */
  bar(title: string): unknown {
    if (!this.showing) return nothing;
    const { question } = this;
    const states = question?.closest("figcaption")?.querySelectorAll<HTMLElement>(".phrase") ?? [];
    const button = (words: unknown, press: () => void, name?: string, off = false): unknown =>
      html`<button
        type="button"
        class="action"
        aria-label=${name ?? nothing}
        ?disabled=${off}
        @click=${press}
      >
        ${words}
      </button>`;
    const step = (by: number, sign: string, name: string): unknown =>
      button(sign, () => this.#step(by), name, !this.#beside(by));
    return html`<div class="bar">
      <h2>${question?.textContent ?? title}</h2>
      ${[...states].map((link) => button(link.textContent, () => link.click()))}
      ${this.#others.length > 1 ? [step(-1, "‹", "Previous figure"), step(1, "›", "Next figure")] : nothing}
      ${button("×", this.end, "Leave full screen")}
    </div>`;
  }

  #part<T extends HTMLElement>(selector: string): T | null | undefined {
    return this.#element.shadowRoot?.querySelector<T>(selector);
  }

  #beside(by: number): Presenter | undefined {
    return presenters.get(this.#others[this.#others.indexOf(this.#element) + by]);
  }

  #open(): void {
    if (this.showing) return;
    this.#blur();
    const { signal } = (this.#showing = new AbortController());
    this.#others = neighbours();
    // The page keeps the figure's room, and has it in view so that it computes.
    this.#element.style.minHeight = `${this.#element.offsetHeight}px`;
    this.#element.scrollIntoView({ block: "nearest", behavior: "instant" });
    this.#redraw();
    const [dialog, slide] = [this.#part<HTMLDialogElement>("dialog"), this.#part(".mm")];
    if (!dialog || !slide) return this.#close();
    dialog.showModal();
    dialog.focus();
    const fit = (): void => void (signal.aborted || this.#fit(dialog, slide));
    // Resizing what is observed from inside the observer is an error, so wait for a frame.
    const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
    for (const box of [dialog, slide]) sizes.observe(box);
    signal.onabort = (): void => sizes.disconnect();
    document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? this.end(), {
      signal,
    });
    fit();
  }

  /** The menu redraws when it loses the focus, which must not happen in the middle of a redraw. */
  #blur(): void {
    (this.#element.shadowRoot?.activeElement as HTMLElement | null)?.blur();
  }

  #close(): void {
    this.#blur();
    this.#showing?.abort();
    this.#showing = this.width = undefined;
    this.#redraw();
    this.#element.style.minHeight = "";
  }

  /** A tall figure has its controls beside it. They then stay there, so as not to leave the hand. */
  #fit(dialog: HTMLElement, slide: HTMLElement): void {
    const roomy = dialog.clientWidth >= NARROW_BELOW + SIDE + 2 * PADDING;
    const stays = roomy && dialog.hasAttribute("data-beside");
    const scale = this.#scale(dialog, slide, stays);
    const small = roomy && !stays && scale * TALLEST < dialog.clientHeight;
    if (small && this.#scale(dialog, slide, true) <= scale) this.#scale(dialog, slide, false);
    this.#redraw();
  }

  /** Sets the largest scale that fits. A smaller one is also a wider layout, which wraps less. */
  #scale(dialog: HTMLElement, slide: HTMLElement, beside: boolean): number {
    dialog.toggleAttribute("data-beside", beside);
    const [{ clientWidth, clientHeight }, { style }] = [dialog, slide];
    const side = beside ? SIDE : 0;
    let scale = clientWidth / (NARROW_BELOW + side + 2 * PADDING) + SCALE_STEP;
    let spare: number;
    do {
      scale = Math.max(1, scale - SCALE_STEP);
      this.width = Math.floor(clientWidth / scale + 1e-6) - 2 * PADDING - side;
      style.width = `${this.width + side}px`;
      spare = clientHeight - scale * (slide.offsetHeight + PADDING);
    } while (spare < 0 && scale > 1);
    style.transform = `translateY(${Math.max(0, spare / 2)}px) scale(${scale}) translate(${PADDING}px, ${PADDING / 2}px)`;
    return scale;
  }

  #step(by: number): void {
    const next = this.#beside(by);
    if (!next) return;
    this.#close();
    next.#open();
  }

  readonly #key = (event: KeyboardEvent): void => {
    // Escape closes the dialog a moment before its event says so.
    if (!this.#part("dialog[open]")) return;
    // A slide deck underneath must not move too.
    event.stopPropagation();
    const [by, target] = [STEPS[event.key], event.target as Element];
    const taken = event.key.startsWith("Page")
      ? target.matches("textarea, select")
      : usesKey(event, target);
    if (!by || taken || event.altKey) return;
    event.preventDefault();
    this.#step(by);
  };
}
