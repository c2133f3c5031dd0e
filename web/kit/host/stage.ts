import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { draw, type Drawing } from "../figure/drawing.ts";
import type { Figure } from "../figure/figure.ts";
import type { Shown } from "./computation.ts";
import type { Overlay } from "./overlay.ts";

/** The least width that is drawn. It matches `min-width` in shell.css. */
const NARROWEST = 240;

/** A figure's picture: its prerendered poster, until there is a result to draw. */
export class Stage {
  width = 0;
  error: string | undefined;
  readonly #figure: Figure;
  #poster: { pictures: Element[]; description: string } | undefined;
  #drawn: { shown: Shown; drawing: Drawing; description: string } | undefined;

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  get hasPoster(): boolean {
    return this.#poster !== undefined;
  }

  /** False where a poster leaves its `bulk` to paper, and to a page without JavaScript. */
  get hasWholePoster(): boolean {
    return this.#poster?.pictures.every((picture) => !picture.querySelector(".still")) ?? false;
  }

  get hasDrawing(): boolean {
    return this.#drawn !== undefined;
  }

  get description(): string {
    return (this.#drawn ?? this.#poster)?.description ?? "";
  }

  takePoster(poster: Element): void {
    const description = poster.querySelector(".description")?.textContent ?? "";
    this.#poster = { pictures: [...poster.querySelectorAll(".stage > .drawing")], description };
    poster.remove();
  }

  draw(shown: Shown, room = this.width): void {
    const width = Math.max(NARROWEST, room);
    if (this.#drawn?.shown === shown && this.#drawn.drawing.width === width) return;
    try {
      const drawing = draw(this.#figure, shown.data, shown.values, width);
      this.#drawn = {
        shown,
        drawing,
        description: this.#figure.describe(shown.data, shown.values),
      };
      this.#poster = this.error = undefined;
    } catch (error) {
      this.error = `This result could not be drawn: ${String(error)}`;
    }
  }

  render(overlay: Overlay): unknown {
    const drawing = this.#drawn?.drawing;
    if (!drawing) return this.#poster?.pictures;
    return html`${guard([drawing], () => drawing.picture)}${overlay.render(drawing)}`;
  }
}
