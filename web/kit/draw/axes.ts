import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { compact } from "../text/format.ts";
import { label, segment, trace, textWidth } from "./marks.ts";
import { colour } from "./theme.ts";

/** A plot's edges, in pixels. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface AxisOptions {
  scale: (value: number) => number;
  ticks: readonly number[];
  format?: (value: number) => string;
  /** In words. */
  title?: string;
  grid?: boolean;
}

/** Along the bottom of `box`; needs 22 px below it, or 42 with a title. */
export function xAxis(
  box: Box,
  { scale, ticks, format = compact, title, grid }: AxisOptions,
): SVGTemplateResult {
  const lines = (from: number, to: number): string =>
    ticks.map((tick) => `M${scale(tick)},${from}V${to}`).join("");
  return svg`<g>
    ${grid ? trace(lines(box.top, box.bottom), { stroke: colour.faint }) : nothing}
    ${segment(box.left, box.bottom, box.right, box.bottom)}${trace(lines(box.bottom, box.bottom + 4))}
    <g text-anchor="middle" fill=${colour.muted} font-size="12">
      ${ticks.map((tick) => label(scale(tick), box.bottom + 14, format(tick)))}
    </g>
    ${title ? label((box.left + box.right) / 2, box.bottom + 33, title, { anchor: "middle" }) : nothing}
  </g>`;
}

/** Left of `box`, with grid lines. The title lies flat, 16 px above, starting at `titleX`. */
export function yAxis(
  box: Box,
  {
    scale,
    ticks,
    format = compact,
    title,
    grid = true,
    titleX = 0,
  }: AxisOptions & { titleX?: number },
): SVGTemplateResult {
  const lines = ticks.map((tick) => `M${box.left},${scale(tick)}H${box.right}`).join("");
  return svg`<g>
    ${grid ? trace(lines, { stroke: colour.faint }) : nothing}
    <g text-anchor="end" fill=${colour.muted} font-size="12">
      ${ticks.map((tick) => label(box.left - 7, scale(tick), format(tick)))}
    </g>
    ${title ? label(titleX, box.top - 18, title) : nothing}
  </g>`;
}

/** At most `most` powers of ten within [low, high], evenly spaced and through 1. */
export function decades(low: number, high: number, most: number): number[] {
  const first = Math.ceil(Math.log10(low) - 1e-9);
  const last = Math.floor(Math.log10(high) + 1e-9);
  const stride = Math.max(1, Math.ceil((last - first + 1) / most));
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i)
    .filter((exponent) => exponent % stride === 0)
    .map((exponent) => Number(`1e${exponent}`));
}

/** Clips `marks` to `box`. Take `id` from `frame.id`. */
export function clipped(id: string, box: Box, marks: unknown): SVGTemplateResult {
  return svg`<clipPath id=${id}>
      <rect x=${box.left} y=${box.top} width=${box.right - box.left} height=${box.bottom - box.top}></rect>
    </clipPath><g clip-path="url(#${id})">${marks}</g>`;
}

/** A chart's title in the top 16 px of its box, with an aside at the right if there is room. */
export function heading(box: Box, title: string, aside = ""): SVGTemplateResult {
  const y = box.top + 8;
  const fits = aside !== "" && textWidth(title) + textWidth(aside, 12) < box.right - box.left;
  return svg`${label(box.left, y, title, { bold: true })}
    ${fits ? label(box.right, y, aside, { anchor: "end", fill: colour.muted, size: 12 }) : nothing}`;
}
