/** How far to scroll to show a figure, alone or with the sentence that set it. */
import { covered, MARGIN } from "./steering.ts";

/** What the way back takes above a figure, as in page.css. */
const WAY_BACK = 52;

interface Span {
  top: number;
  bottom: number;
}

/** Where each sentence of `block` ends. A point in a formula ends none. */
function fullStops(block: Element): Range[] {
  const stops: Range[] = [];
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode());) {
    if (text.parentElement?.closest(".katex")) continue;
    for (const { index } of (text.textContent ?? "").matchAll(/[.?!](?=\s|$)/g)) {
      const stop = new Range();
      stop.setStart(text, index);
      stop.setEnd(text, index + 1);
      stops.push(stop);
    }
  }
  return stops;
}

function sentenceOf(phrase: Element): Span {
  const block = phrase.closest("p, li, td") ?? phrase;
  const stops = fullStops(block);
  const before = stops.filter((stop) => stop.comparePoint(phrase, 0) > 0).at(-1);
  const after = stops.find(
    (stop) => stop.comparePoint(phrase, 0) < 0 && !stop.intersectsNode(phrase),
  );
  return {
    top: (before ?? block).getBoundingClientRect().top,
    // A phrase's underline reaches below the full stop beside it.
    bottom: Math.max(...[after ?? block, phrase].map((one) => one.getBoundingClientRect().bottom)),
  };
}

/** The least scroll that shows all of a span that fits. */
function nearest({ top, bottom }: Span): number {
  const margin = Math.min(MARGIN, (innerHeight - covered() - (bottom - top)) / 2);
  return Math.min(top - covered() - margin, Math.max(0, bottom + margin - innerHeight));
}

export function toStart(element: Element): number {
  return element.getBoundingClientRect().top - covered() - MARGIN;
}

/** Gives nothing if the two do not fit on one screen. */
export function toBoth(figure: Element, phrase: Element): number | undefined {
  const [one, other] = [figure.getBoundingClientRect(), sentenceOf(phrase)];
  const both = { top: Math.min(one.top, other.top), bottom: Math.max(one.bottom, other.bottom) };
  return both.bottom - both.top <= innerHeight - covered() ? nearest(both) : undefined;
}

/** Leaves room for the way back. Of a figure that is too tall, the drawing matters most. */
export function toFigure(figure: Element): number {
  const { top } = figure.getBoundingClientRect();
  const stage = (figure.shadowRoot ?? figure).querySelector(".stage") ?? figure;
  const drawing = stage.getBoundingClientRect();
  return Math.min(drawing.top - WAY_BACK, Math.max(top - WAY_BACK, drawing.bottom - innerHeight));
}
