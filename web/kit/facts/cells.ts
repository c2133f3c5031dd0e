import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { label, type Position } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import { wordWidth } from "../text/words.ts";

/** Rectangles by their centres, as one path: a thousand elements would slow every frame. */
export function cells(
  centres: readonly Position[],
  fill: string,
  width: number,
  height = width,
): SVGTemplateResult | typeof nothing {
  if (centres.length === 0) return nothing;
  const round = (length: number): number => Math.round(10 * length) / 10;
  const outline = `h${round(width)}v${round(height)}h${-round(width)}z`;
  const path = centres.map(
    ([x, y]) => `M${round(x - width / 2)},${round(y - height / 2)}${outline}`,
  );
  return svg`<path d=${path.join("")} fill=${fill}></path>`;
}

/** The side of a cell that leaves a hairline between neighbours `pitch` apart. */
export function inset(pitch: number): number {
  return pitch - Math.min(2, pitch / 6);
}

/** Rings the cell that the reader picked. */
export function picked([x, y]: Position, size: number): SVGTemplateResult {
  return svg`<rect x=${x - size / 2 - 1} y=${y - size / 2 - 1} width=${size + 2} height=${size + 2}
    rx="2" fill="none" stroke=${colour.accent} stroke-width="2.5"></rect>`;
}

/** A row of swatches with their meanings, from `x` rightwards. */
export function swatches(
  x: number,
  y: number,
  entries: readonly (readonly [fill: string, text: string])[],
): SVGTemplateResult {
  let left = x;
  const marks = entries.map(([fill, text]) => {
    const at = left;
    left += wordWidth(text) + 24;
    return svg`${cells([[at + 5, y]], fill, 10)}${label(at + 14, y, text, { size: 12, fill: colour.muted })}`;
  });
  return svg`${marks}`;
}
