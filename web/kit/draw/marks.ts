import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { colour } from "./theme.ts";

export interface LabelOptions {
  anchor?: "start" | "middle" | "end";
  fill?: string;
  /** In pixels; never below 11. */
  size?: number;
  bold?: boolean;
  italic?: boolean;
  /** A rim of background, for text that crosses lines. */
  halo?: boolean;
  /** Degrees about (x, y). */
  rotate?: number;
}

/** Text whose middle is at height `y`. */
export function label(
  x: number,
  y: number,
  text: string | SVGTemplateResult,
  options: LabelOptions = {},
): SVGTemplateResult {
  const { anchor, size, bold, italic, halo, rotate } = options;
  const fill = options.fill === colour.accent ? colour.accentText : options.fill;
  return svg`<text x=${x} y=${y} dy="0.34em" text-anchor=${anchor ?? nothing} fill=${fill ?? nothing}
    font-size=${size ?? nothing} font-weight=${bold ? 600 : nothing} font-style=${italic ? "italic" : nothing}
    class=${halo ? "halo" : nothing} transform=${rotate ? `rotate(${rotate} ${x} ${y})` : nothing}>${text}</text>`;
}

export interface StrokeOptions {
  stroke?: string;
  width?: number;
  dashed?: boolean;
  opacity?: number;
}

/** An open path. */
export function trace(path: string, options: StrokeOptions = {}): SVGTemplateResult {
  const { stroke = colour.rule, width, dashed, opacity } = options;
  return svg`<path d=${path} fill="none" stroke=${stroke} stroke-width=${width ?? nothing}
    stroke-dasharray=${dashed ? "4 3" : nothing} opacity=${opacity ?? nothing} stroke-linejoin="round"></path>`;
}

export function segment(
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  options: StrokeOptions = {},
): SVGTemplateResult {
  return trace(`M${x1},${y1}L${x2},${y2}`, options);
}

export type Position = readonly [x: number, y: number];

export function polyline(
  points: readonly Position[],
  options: StrokeOptions = {},
): SVGTemplateResult {
  const path = points.map(([x, y], i) => `${i ? "L" : "M"}${x.toFixed(1)},${y.toFixed(1)}`);
  return trace(path.join(""), options);
}

/** Many dots as one path, which keeps drags and the prerendered page light. */
export function dots(points: readonly Position[], fill: string, radius = 2.5): SVGTemplateResult {
  const path = points.map(([x, y]) => `M${x.toFixed(1)},${y.toFixed(1)}h0`).join("");
  return svg`<path d=${path} fill="none" stroke=${fill} stroke-width=${2 * radius} stroke-linecap="round"></path>`;
}

/** A generous guess at a text's width, since views cannot measure and hosts choose the font. */
export function textWidth(text: string, size = 13): number {
  return 0.56 * size * [...text].length;
}

/** Breaks text into lines that fit `width`. */
export function wrap(text: string, width: number, size = 13): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && textWidth(`${last} ${word}`, size) <= width)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Moves positions apart until neighbours are `gap` apart, within [min, max] and in order. */
export function spread(wanted: readonly number[], gap: number, min: number, max: number): number[] {
  const slots = wanted.map((at, index) => ({ at, index })).sort((a, b) => a.at - b.at);
  let floor = min;
  for (const slot of slots) floor = (slot.at = Math.max(slot.at, floor)) + gap;
  let ceiling = max;
  for (const slot of slots.reverse()) ceiling = (slot.at = Math.min(slot.at, ceiling)) - gap;
  return slots.sort((a, b) => a.index - b.index).map(({ at }) => at);
}
