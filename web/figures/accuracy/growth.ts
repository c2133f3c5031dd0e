/** Capacity against the size of the matrix, and the size that the reader's context needs. */
import type { WidthCapacity } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { clipped, decades, xAxis, yAxis, type Box, heading } from "../../kit/draw/axes.ts";
import { dots, label, polyline, segment, type Position } from "../../kit/draw/marks.ts";
import { scaleLog } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { percent, tally, whole } from "../../kit/text/format.ts";
import type { Findings } from "./findings.ts";
import type { Settings } from "./settings.ts";
import { plotIn } from "./curve.ts";

const NUMBERS = [100, 2 ** 40] as const;
const MEMORIES = [1, 2 ** 22] as const;

export function growthChart(
  { widths, measured, needed }: Findings,
  { context, target }: Settings,
  paint: string,
  area: Box,
  frame: Frame,
): SVGTemplateResult {
  const box = plotIn(area);
  const x = scaleLog(NUMBERS, [box.left, box.right]);
  const y = scaleLog(MEMORIES, [box.bottom, box.top]);
  const line = (held: (width: WidthCapacity) => number): Position[] =>
    widths.filter((width) => held(width) > 0).map((width) => [x(width.numbers), y(held(width))]);
  const points = measured.flatMap(({ dim, numbers, capacity, measuredCapacity }): Position[] => {
    if (measuredCapacity === null) return [];
    const at = { x: x(numbers), y: y(measuredCapacity) };
    const text = `d = ${dim}: ${whole(numbers)} numbers\nHolds ${tally(measuredCapacity)} measured, ${tally(capacity)} in theory`;
    frame.reading({ ...at, text });
    return [[at.x, at.y]];
  });
  const curves = [
    polyline(
      line((width) => width.ratioCapacity),
      { stroke: colour.muted, dashed: true },
    ),
    polyline(
      line((width) => width.capacity),
      { stroke: paint, width: 1.5, opacity: 0.75 },
    ),
  ];

  const [across, up] = [needed ? x(needed.numbers) : box.right, y(context)];
  const guide = { stroke: colour.accent, width: 1.5 };
  const answer = needed
    ? svg`${tally(context)} memories need <tspan font-weight="600">d = ${whole(needed.dim)}</tspan>, or ${tally(needed.numbers)} numbers`
    : `${tally(context)} memories need d above a million`;
  // The key steps aside for the guide.
  const keyLeft = (needed && across > box.right - 92 ? across - 8 : box.right) - 84;
  const key = [
    { text: `${percent(target)} right`, stroke: paint, dashed: false },
    { text: "Ratio of 1", stroke: colour.muted, dashed: true },
  ].map(({ text, ...style }, at) => {
    const height = box.bottom - 28 + 16 * at;
    return svg`${segment(keyLeft, height, keyLeft + 20, height, { ...style, width: 1.5 })}
      ${label(keyLeft + 25, height, text, { fill: style.stroke, size: 12, halo: true })}`;
  });
  frame.handle({
    param: "context",
    x: across,
    y: up,
    valueAt: (_x, height) => Number(y.invert(height).toPrecision(2)),
  });
  return svg`${heading(area, "Memories held, at every width")}
    ${label(area.left, area.top + 28, answer, { fill: colour.accent, size: frame.width < 340 ? 11 : frame.narrow ? 12 : 13 })}
    ${yAxis(box, { scale: y, ticks: decades(...MEMORIES, frame.narrow ? 4 : 7) })}
    ${xAxis(box, { scale: x, ticks: decades(...NUMBERS, 4), title: "Numbers in the matrix, d × d" })}
    ${clipped(frame.id("growth"), box, curves)}${dots(points, paint, frame.narrow ? 2.2 : 2.8)}
    ${segment(box.left, up, across, up, guide)}${needed ? segment(across, up, across, box.bottom, guide) : nothing}${key}`;
}
