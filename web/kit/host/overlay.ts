import { html, nothing, svg, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Drawing } from "../figure/drawing.ts";
import { wordsOf, type Figure } from "../figure/figure.ts";
import type { Handle, Reading } from "../figure/frame.ts";
import { attributeName, clamp, type AnyValues, type Point } from "../figure/params.ts";
import { decimal } from "../text/format.ts";
import { nearestStop } from "./slider.ts";
import { intentOf } from "./touch.ts";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** A pointer further than this from every reading reads nothing. */
const REACH = 48;
/** A finger that rests on a handle for this long has taken hold, and may then go up or down. */
const HOLD_MS = 250;

interface Drag {
  param: string;
  offset: Point;
  /** A finger's landing, until it is known not to be scrolling. */
  landing?: PointerEvent | undefined;
}

function nearest<T extends { x: number; y: number }>(
  items: readonly T[],
  [x, y]: Point,
  reach = Infinity,
): T | undefined {
  let best: T | undefined;
  for (const item of items) {
    const distance = Math.hypot(item.x - x, item.y - y);
    if (distance < reach) [best, reach] = [item, distance];
  }
  return best;
}

function readingAt(readings: readonly Reading[], [x, y]: Point): Reading | undefined {
  const holds = ({ area }: Reading): boolean =>
    area !== undefined && x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;
  const points = readings.filter(({ area }) => !area);
  return readings.find(holds) ?? nearest(points, [x, y], REACH);
}

/** What lies over a drawing: handles that drag, and the reading under the pointer or the keys. */
export class Overlay {
  readonly #figure: Figure;
  /** Asked afresh, since several keys can be pressed between two frames. */
  readonly #values: () => AnyValues;
  readonly #set: (changes: AnyValues) => void;
  readonly #redraw: () => void;
  #drawing: Drawing | undefined;
  #drag: Drag | undefined;
  #reading = -1;
  /** Once added, the readout stays: it may hold the focus when a drawing without readings comes. */
  #hasReader = false;

  constructor(
    figure: Figure,
    values: () => AnyValues,
    set: (changes: AnyValues) => void,
    redraw: () => void,
  ) {
    this.#figure = figure;
    this.#values = values;
    this.#set = set;
    this.#redraw = redraw;
  }

  render(drawing: Drawing): TemplateResult {
    this.#drawing = drawing;
    this.#hasReader ||= drawing.readings.length > 0;
    const reading = drawing.readings[this.#reading];
    return html`<div
      class="overlay"
      @pointermove=${this.#pointerMove}
      @pointerup=${this.#drop}
      @pointercancel=${this.#drop}
    >
      ${
        !this.#hasReader
          ? nothing
          : html`<div
              class="reader ${reading?.choose ? "chooses" : ""}"
              tabindex="0"
              role="application"
              aria-label="${wordsOf(this.#figure, this.#values()).title}: arrow keys read the values"
              @click=${this.#click}
              @keydown=${this.#readerKey}
              @pointerleave=${this.#leave}
              @blur=${this.#leave}
            ></div>`
      }
      <svg class="cursor" aria-hidden="true">
        ${reading ? svg`<circle cx=${reading.x} cy=${reading.y} r="6"></circle>` : nothing}
      </svg>
      ${repeat(
        drawing.handles,
        ({ param }) => param,
        (handle) => this.#handle(handle),
      )}
      <div class="tip" role="status" ?hidden=${!reading}>${reading?.text}</div>
    </div>`;
  }

  /** Positions go through the CSS object model, which a strict policy allows. */
  place(root: ParentNode): void {
    if (!this.#drawing) return;
    const { handles, readings, width } = this.#drawing;
    root.querySelectorAll<HTMLElement>(".handle").forEach((element, i) => {
      element.style.translate = `${handles[i]?.x ?? 0}px ${handles[i]?.y ?? 0}px`;
    });
    const reading = readings[this.#reading];
    const tip = root.querySelector<HTMLElement>(".tip");
    if (!reading || !tip) return;
    const left = clamp(reading.x - tip.offsetWidth / 2, 0, width - tip.offsetWidth);
    const above = reading.y - tip.offsetHeight - 12;
    tip.style.translate = `${Math.round(left)}px ${Math.round(above >= 0 ? above : reading.y + 14)}px`;
  }

  #handle({ param }: Handle): TemplateResult {
    const parts = [this.#values()[param]].flat().map(Number);
    return html`<div
      class="handle"
      role="slider"
      tabindex="0"
      data-param=${attributeName(param)}
      aria-label=${this.#figure.params[param]?.label ?? param}
      aria-valuenow=${parts[0] ?? 0}
      aria-valuetext=${parts.map((part) => decimal(part, Number.isInteger(part) ? 0 : 2)).join(", ")}
      @pointerdown=${this.#grab}
      @touchmove=${this.#keepStill}
      @keydown=${(event: KeyboardEvent): void => this.#nudge(event, param)}
    ></div>`;
  }

  #locate(event: MouseEvent): Point {
    const box = (event.currentTarget as Element).closest(".overlay")?.getBoundingClientRect();
    if (!box || !this.#drawing) return [0, 0];
    // The host page may have scaled us.
    const scale = this.#drawing.width / box.width;
    return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  }

  readonly #grab = (event: PointerEvent): void => {
    const at = this.#locate(event);
    const handles = this.#drawing?.handles ?? [];
    // Targets overlap, so take the closest rather than the topmost.
    const handle = nearest([...handles].reverse(), at);
    if (!handle || event.button !== 0) return;
    event.preventDefault();
    const landing = event.pointerType === "mouse" ? undefined : event;
    this.#drag = { param: handle.param, offset: [handle.x - at[0], handle.y - at[1]], landing };
    const target = event.currentTarget as HTMLElement;
    target.setPointerCapture(event.pointerId);
    const grabbed =
      target.parentElement?.querySelectorAll<HTMLElement>(".handle")[handles.indexOf(handle)];
    grabbed?.focus({ preventScroll: true });
  };

  readonly #drop = (): void => {
    this.#drag = undefined;
  };

  /** The page may scroll from a handle, but not while that is dragged. */
  readonly #keepStill = (event: TouchEvent): void => {
    if (this.#drag && !this.#drag.landing && event.cancelable) event.preventDefault();
  };

  readonly #pointerMove = (event: PointerEvent): void => {
    if (this.#drag) this.#follow(this.#drag, event);
    else if (event.pointerType !== "touch")
      this.#read(readingAt(this.#drawing?.readings ?? [], this.#locate(event)));
  };

  #follow(drag: Drag, event: PointerEvent): void {
    const { param, offset, landing } = drag;
    const handle = this.#drawing?.handles.find((other) => other.param === param);
    if (!handle) return;
    if (landing && (handle.sideways || event.timeStamp - landing.timeStamp < HOLD_MS)) {
      const meant = intentOf(landing, event);
      if (meant === "scroll") this.#drop();
      if (meant !== "slide") return;
    }
    drag.landing = undefined;
    const [x, y] = this.#locate(event);
    this.#set({ [param]: handle.valueAt(x + offset[0], y + offset[1]) });
  }

  #nudge(event: KeyboardEvent, param: string): void {
    const arrow = ARROWS[event.key];
    const control = this.#figure.params[param]?.control;
    if (!arrow || !control) return;
    event.preventDefault();
    const steps = event.shiftKey ? 5 : 1;
    if (control.kind === "point") {
      const [x, y] = this.#values()[param] as Point;
      const step = steps * control.step;
      this.#set({ [param]: [x + step * arrow[0], y + step * arrow[1]] });
    } else if (control.kind === "slider") {
      const { stops } = control;
      const index =
        nearestStop(stops, Number(this.#values()[param])) + steps * (arrow[0] + arrow[1]);
      this.#set({ [param]: stops[clamp(index, 0, stops.length - 1)] });
    }
  }

  #read(reading: Reading | undefined): void {
    const index = reading ? (this.#drawing?.readings.indexOf(reading) ?? -1) : -1;
    if (index === this.#reading) return;
    this.#reading = index;
    this.#redraw();
  }

  readonly #click = (event: MouseEvent): void => {
    const reading = readingAt(this.#drawing?.readings ?? [], this.#locate(event));
    this.#read(reading);
    if (reading?.choose) this.#set(reading.choose);
  };

  readonly #leave = (event: Event): void => {
    // A finger leaves as it lifts; its reading stays until focus moves on.
    if ((event as PointerEvent).pointerType !== "touch") this.#read(undefined);
  };

  readonly #readerKey = (event: KeyboardEvent): void => {
    const readings = this.#drawing?.readings ?? [];
    const now = readings[this.#reading];
    const arrow = ARROWS[event.key];
    if (arrow && now && arrow[1] !== 0) {
      const beyond = readings.filter(({ y }) => (now.y - y) * arrow[1] > 2);
      const inLine = beyond.filter(({ x }) => Math.abs(x - now.x) < 2);
      this.#read(nearest(inLine.length > 0 ? inLine : beyond, [now.x, now.y]) ?? now);
    } else if (arrow) this.#read(readings[clamp(this.#reading + arrow[0], 0, readings.length - 1)]);
    else if (event.key === "Home") this.#read(readings[0]);
    else if (event.key === "End") this.#read(readings.at(-1));
    else if (event.key === "Escape" && now) this.#read(undefined);
    else if ((event.key === "Enter" || event.key === " ") && now?.choose) this.#set(now.choose);
    else return;
    event.preventDefault();
  };
}
