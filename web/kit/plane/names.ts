import type { SVGTemplateResult } from "lit-html";
import type { Box } from "../draw/axes.ts";
import { label, textWidth, type Position } from "../draw/marks.ts";
import { clamp } from "../figure/params.ts";

export interface Name {
  text: string;
  paint: string;
  /** What it names, in pixels. */
  at: Position;
  bold: boolean;
}

interface Shaft {
  start: Position;
  end: Position;
}

const TIP_RADIUS = 10;
const GAPS = [13, 22, 36, 54, 80];
const TURNS = Array.from({ length: 16 }, (_, i) => ((i - 7) * Math.PI) / 8);
const SHAFT_SAMPLES = 24;
// In pixels of extra distance that a name would rather go.
const COSTS = { coversName: 10_000, coversTip: 120, coversShaft: 25, eachRadian: 4 };

function around([x, y]: Position, halfWidth: number, halfHeight = halfWidth): Box {
  return { left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight };
}

function overlaps(box: Box, others: readonly Box[]): number {
  return others.filter(
    ({ left, right, top, bottom }) =>
      left < box.right && box.left < right && top < box.bottom && box.top < bottom,
  ).length;
}

function beads({ start, end }: Shaft): Box[] {
  return Array.from({ length: SHAFT_SAMPLES }, (_, i) => {
    const share = i / SHAFT_SAMPLES;
    const between = (axis: 0 | 1): number => start[axis] + share * (end[axis] - start[axis]);
    return around([between(0), between(1)], 2);
  });
}

/** Writes each name in the best free spot near its point, preferring the side away from the middle. */
export function placeNames(
  names: readonly Name[],
  obstacles: { lines: readonly Shaft[]; points: readonly Position[] },
  bounds: Box,
  size: number,
): SVGTemplateResult[] {
  const tips = obstacles.points.map((point) => around(point, TIP_RADIUS));
  const lines = obstacles.lines.flatMap(beads);
  const taken: Box[] = [];
  return names.map(({ text, paint, at: [x, y], bold }) => {
    const [halfWidth, halfHeight] = [textWidth(text, size) / 2 + 1, 0.72 * size];
    const outward = Math.atan2(
      2 * y - bounds.top - bounds.bottom,
      2 * x - bounds.left - bounds.right,
    );
    let best = { cost: Infinity, centre: [x, y] as Position };
    for (const gap of GAPS) {
      for (const turn of TURNS) {
        const [across, down] = [Math.cos(outward + turn), Math.sin(outward + turn)];
        const toEdge = Math.min(halfWidth / Math.abs(across), halfHeight / Math.abs(down));
        const centre: Position = [
          clamp(x + (gap + toEdge) * across, bounds.left + halfWidth, bounds.right - halfWidth),
          clamp(y + (gap + toEdge) * down, bounds.top + halfHeight, bounds.bottom - halfHeight),
        ];
        const box = around(centre, halfWidth, halfHeight);
        const cost =
          gap +
          COSTS.eachRadian * Math.abs(turn) +
          COSTS.coversName * overlaps(box, taken) +
          COSTS.coversTip * overlaps(box, tips) +
          COSTS.coversShaft * Math.min(2, overlaps(box, lines));
        if (cost < best.cost) best = { cost, centre };
      }
    }
    taken.push(around(best.centre, halfWidth, halfHeight));
    const [left, top] = best.centre;
    return label(Math.round(left), Math.round(top), text, {
      anchor: "middle",
      fill: paint,
      bold,
      italic: !bold,
      halo: true,
    });
  });
}
