import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { clipped, type Box } from "../draw/axes.ts";
import {
  dots,
  label,
  polyline,
  segment,
  trace,
  type Position,
  type StrokeOptions,
} from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import type { Point } from "../figure/params.ts";
import { placeNames, type Name } from "./names.ts";

/** A square window on the plane, with the origin in its middle. */
export interface Plane {
  box: Box;
  /** From the origin to an edge. */
  extent: number;
  /** Pixels for a length of 1. */
  unit: number;
  at: (point: Point) => Position;
  pointAt: (x: number, y: number) => Point;
}

export interface Arrow {
  from?: Point;
  to: Point;
  paint: string;
  /** Written by the tip, or by the middle of an arrow that does not start at the origin. */
  name?: string;
  style?: "bold" | "thin" | "dashed";
}

export const ORIGIN: Point = [0, 0];
const SHAFT_WIDTHS = { bold: 3, plain: 2, thin: 1.25, dashed: 1.5 };

export function planeIn(box: Box, extent: number): Plane {
  const unit = (box.right - box.left) / (2 * extent);
  const [middleX, middleY] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return {
    box,
    extent,
    unit,
    at: ([x, y]) => [middleX + unit * x, middleY - unit * y],
    pointAt: (x, y) => [(x - middleX) / unit, (middleY - y) / unit],
  };
}

export function plus(a: Point, b: Point): Point {
  return [a[0] + b[0], a[1] + b[1]];
}

export function times(factor: number, [x, y]: Point): Point {
  return [factor * x, factor * y];
}

export function quarterTurn([x, y]: Point): Point {
  return [-y, x];
}

/** The point of the unit circle that lies `degrees` anticlockwise from the right. */
export function heading(degrees: number): Point {
  return [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
}

/** The part of a segment that the plane shows, in pixels, and whether that stops short of `to`. */
function visible(
  plane: Plane,
  from: Point,
  to: Point,
): { start: Position; end: Position; cut: boolean } | undefined {
  const along = plus(to, times(-1, from));
  let [enter, leave] = [0, 1];
  for (const axis of [0, 1] as const) {
    if (along[axis] === 0) {
      if (Math.abs(from[axis]) > plane.extent) return undefined;
      continue;
    }
    const edges = [-plane.extent, plane.extent].map((edge) => (edge - from[axis]) / along[axis]);
    enter = Math.max(enter, Math.min(...edges));
    leave = Math.min(leave, Math.max(...edges));
  }
  if (enter > leave) return undefined;
  const at = (share: number): Position => plane.at(plus(from, times(share, along)));
  return { start: at(enter), end: at(leave), cut: leave < 1 };
}

export function planeSegment(
  plane: Plane,
  from: Point,
  to: Point,
  options: StrokeOptions,
): SVGTemplateResult | typeof nothing {
  const part = visible(plane, from, to);
  return part ? polyline([part.start, part.end], options) : nothing;
}

/** The whole line through a point; nothing for a zero direction. */
export function planeLine(
  plane: Plane,
  through: Point,
  direction: Point,
  options: StrokeOptions,
): SVGTemplateResult | typeof nothing {
  const length = Math.hypot(...direction);
  if (length === 0) return nothing;
  const far = times((4 * plane.extent + Math.hypot(...through)) / length, direction);
  return planeSegment(plane, plus(through, times(-1, far)), plus(through, far), options);
}

/** An ellipse from its two semi-axes. A flat one still shows, as a line. */
export function ellipse(
  plane: Plane,
  centre: Point,
  [long, short]: readonly [Point, Point],
  paint: string,
  fillOpacity: number,
): SVGTemplateResult {
  const [x, y] = plane.at(centre);
  const radius = (axis: Point): string =>
    Math.max(0.1, plane.unit * Math.hypot(...axis)).toFixed(1);
  const turn = (-180 / Math.PI) * Math.atan2(long[1], long[0]);
  return svg`<ellipse rx=${radius(long)} ry=${radius(short)} fill=${paint} fill-opacity=${fillOpacity}
    stroke=${paint} stroke-opacity="0.55"
    transform="translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${turn.toFixed(2)})"></ellipse>`;
}

export function circle(
  plane: Plane,
  centre: Point,
  radius: number,
  paint: string,
  fillOpacity: number,
): SVGTemplateResult {
  const axis: Point = [radius, 0];
  return ellipse(plane, centre, [axis, quarterTurn(axis)], paint, fillOpacity);
}

/** A zero arrow is a dot, and one that leaves the plane ends in an open head. */
function arrowMark(plane: Plane, arrow: Arrow): SVGTemplateResult | typeof nothing {
  const { from = ORIGIN, to, paint, style = "plain" } = arrow;
  const part = visible(plane, from, to);
  if (!part) return nothing;
  const { start, end, cut } = part;
  const along = plus(end, times(-1, start));
  const length = Math.hypot(...along);
  if (length < 2) return dots([end], paint, 3);
  const width = SHAFT_WIDTHS[style];
  const back = times(-Math.min(length, 6 + 2.2 * width) / length, along);
  const neck = plus(end, back);
  const wing = (side: number): Position => plus(neck, times(0.4 * side, quarterTurn(back)));
  const head = [wing(1), end, wing(-1)];
  const corners = head.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  return svg`${polyline([start, cut ? end : neck], { stroke: paint, width, dashed: style === "dashed" })}${
    cut
      ? polyline(head, { stroke: paint, width: 1.25 })
      : svg`<polygon points=${corners} fill=${paint}></polygon>`
  }`;
}

export interface PlaneDrawing {
  title: string;
  /** Drawn beneath the arrows, and clipped to the plane. */
  ground?: unknown;
  arrows?: readonly Arrow[];
  /** Names for things other than arrows. */
  notes?: readonly { at: Point; text: string; paint?: string }[];
  /** Lines in `ground` that names should keep off. */
  busy?: readonly { from: Point; to: Point }[];
}

/** Axes, arrows and names. Names keep clear of each other, and of tips and shafts if they can. */
export function drawPlane(frame: Frame, plane: Plane, drawing: PlaneDrawing): SVGTemplateResult {
  const { title, ground, arrows = [], notes = [], busy = [] } = drawing;
  const { left, right, top, bottom } = plane.box;
  const origin = plane.at(ORIGIN);
  const shown = arrows.flatMap((arrow) => {
    const part = visible(plane, arrow.from ?? ORIGIN, arrow.to);
    return part ? [{ ...arrow, ...part }] : [];
  });
  const names: Name[] = [
    ...shown.flatMap(({ name, paint, from, start, end }) =>
      name
        ? [{ text: name, paint, at: from ? times(0.5, plus(start, end)) : end, bold: true }]
        : [],
    ),
    ...notes.flatMap(({ at, text, paint = colour.muted }) => {
      const part = visible(plane, ORIGIN, at);
      return part ? [{ text, paint, at: part.end, bold: false }] : [];
    }),
  ];
  const obstacles = {
    lines: [...shown, ...busy.flatMap(({ from, to }) => visible(plane, from, to) ?? [])],
    points: [...shown.map(({ end }) => end), ...notes.map(({ at }) => plane.at(at))],
  };
  return svg`<g>
    ${label(left, top - 12, title, { bold: true })}
    <rect x=${left} y=${top} width=${right - left} height=${bottom - top} rx="4" fill=${colour.wash} opacity="0.6"></rect>
    ${trace(`M${left},${origin[1]}H${right}M${origin[0]},${top}V${bottom}`, { stroke: colour.faint })}
    ${clipped(frame.id(`plane-${Math.round(left)}-${Math.round(top)}`), plane.box, ground ?? nothing)}
    ${arrows.map((arrow) => arrowMark(plane, arrow))}
    ${arrows.length > 0 ? dots([origin], colour.ink, 2) : nothing}
    ${placeNames(names, obstacles, plane.box, frame.narrow ? 12 : 13)}
  </g>`;
}

/** A small arrow in pixels, to show which way a figure reads. */
export function pointer(x: number, y: number, length: number): SVGTemplateResult {
  const tip = x + length / 2;
  return svg`${segment(x - length / 2, y, tip, y)}${trace(`M${tip - 5},${y - 4}L${tip},${y}l-5,4`)}`;
}
