/** Fits a figure into a frame of any size, and tells the parent page the height that it wants. */

/** Below this nothing could be read, so the figure keeps its size and the frame scrolls. */
const LEAST_SCALE = 1 / 3;
const SCALE_STEP = 0.01;
/** Of the bottom margin, which a frame's own border may take. */
const SPARE_PIXELS = 4;
/** How long a parent that has followed the height before gets to follow it again. */
const PARENT_PATIENCE_MS = 250;
/** Leaves only the credit's link in view. Screen readers still get every word. */
const BRIEF_CAPTION = `.mm .caption { font-size: 0; line-height: 0 }
  .mm .caption a { display: inline-block; font-size: 13px; line-height: 19px }`;
/** Keeps the caption's last line clear of the button that folds it again. */
const OPENED_CAPTION = `.mm .caption::after { content: ""; display: inline-block; width: 90px }`;

export class FrameFitter {
  readonly #main: HTMLElement;
  readonly #captionStyles = new CSSStyleSheet();
  readonly #captionButton = document.createElement("button");
  #captionWanted = false;
  #reported: number | undefined;
  #patience: ReturnType<typeof setTimeout> | undefined;

  constructor(main: HTMLElement) {
    this.#main = main;
    const root = main.lastElementChild?.shadowRoot;
    if (root) root.adoptedStyleSheets = [...root.adoptedStyleSheets, this.#captionStyles];
    this.#captionButton.textContent = "Caption";
    this.#captionButton.addEventListener("click", () => {
      this.#captionWanted = !this.#captionWanted;
      this.#fit();
    });
    if (root) main.append(this.#captionButton);
  }

  start(): void {
    // Resizing what is observed from inside the observer is an error, so wait for a frame.
    new ResizeObserver(() => requestAnimationFrame(this.#fit)).observe(this.#main);
    addEventListener("resize", this.#fit);
    // Browsers may hold back the observer while the frame is off screen.
    this.#fit();
  }

  readonly #fit = (): void => {
    const html = document.documentElement;
    const { scrollTop } = html;
    // The height reported is always that of the whole figure at full size, with no scroll bar.
    // It does not depend on the frame's height, so a parent that follows it comes to rest.
    html.dataset.fit = "whole";
    this.#showCaption("whole");
    const height = this.#heightAt(1);
    if (height !== this.#reported) this.#report(height);
    if (this.#fits(height) || this.#patience !== undefined) return;

    html.dataset.fit = "tight";
    this.#showCaption(this.#captionWanted ? "opened" : "brief");
    // A smaller scale is also a wider layout, where controls wrap less and panels sit side by side.
    for (let scale = 1; scale >= LEAST_SCALE; scale -= SCALE_STEP) {
      if (!this.#fits(this.#heightAt(scale))) continue;
      if (this.#captionWanted) return;
      // The wider layout may have left room for the caption after all.
      this.#showCaption("whole");
      if (!this.#fits(this.#heightAt(scale))) this.#showCaption("brief");
      return;
    }

    html.dataset.fit = "scrolls";
    this.#showCaption("whole");
    this.#heightAt(1);
    html.scrollTop = scrollTop;
  };

  #fits(height: number): boolean {
    return height <= innerHeight + SPARE_PIXELS;
  }

  #heightAt(scale: number): number {
    const { style } = this.#main;
    style.width = scale === 1 ? "" : `${Math.floor(innerWidth / scale)}px`;
    style.scale = scale === 1 ? "" : String(scale);
    return Math.ceil(this.#main.getBoundingClientRect().height);
  }

  #showCaption(state: "whole" | "brief" | "opened"): void {
    this.#captionStyles.replaceSync(
      { whole: "", brief: BRIEF_CAPTION, opened: OPENED_CAPTION }[state],
    );
    this.#captionButton.className = state;
    this.#captionButton.setAttribute("aria-expanded", String(state === "opened"));
  }

  #report(height: number): void {
    if (innerHeight === this.#reported) {
      clearTimeout(this.#patience);
      this.#patience = setTimeout(() => {
        this.#patience = undefined;
        this.#fit();
      }, PARENT_PATIENCE_MS);
    }
    this.#reported = height;
    // The height is not private, so the message may go to a parent of any origin.
    parent.postMessage({ type: "matrix-memory:height", height }, "*");
  }
}
