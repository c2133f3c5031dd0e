/** Accuracy against the number of memories, at one width. */
import { type Box, decades, xAxis, yAxis, heading } from "../../kit/draw/axes.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { dots, label, polyline, segment, type Position } from "../../kit/draw/marks.ts";
import { scaleLinear, scaleLog } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { percent, tally, whole } from "../../kit/text/format.ts";
import { MEMORY_RANGE, type Findings } from "./findings.ts";
import type { Settings } from "./settings.ts";

/** Both charts take these margins, so that their axes line up. */
export function plotIn({ left, right, top, bottom }: Box): Box {
  return { left: left + 42, right: right - 8, top: top + 48, bottom: bottom - 44 };
}

export function curveChart(
  { line, points, capacity, ratioCapacity }: Findings,
  { dim, target }: Settings,
  paint: string,
  area: Box,
  frame: Frame,
): SVGTemplateResult {
  const box = plotIn(area);
  const x = scaleLog(MEMORY_RANGE, [box.left + 4, box.right], { clamp: true });
  const y = scaleLinear([0, 1], [box.bottom, box.top]);
  const measured = points.map(
    ({ memories, accuracy, accuracyError, expectedAccuracy }): Position => {
      const [share, error, theory] = [accuracy, accuracyError, expectedAccuracy].map((one) =>
        percent(one ?? 0, 1),
      );
      const at = { x: x(memories), y: y(accuracy ?? 0) };
      frame.reading({
        ...at,
        text: `${tally(memories)} memories\nMeasured ${share} ± ${error}, theory ${theory}`,
      });
      return [at.x, at.y];
    },
  );

  const [byRatio, byTest] = [x(ratioCapacity), x(capacity)];
  const passes = capacity > 0;
  const roomAfter = box.right - byTest > 125;
  const words = svg`${percent(target)} right: <tspan font-weight="600">${tally(capacity)}</tspan>`;
  const flag = svg`${segment(byTest, box.top - 20, byTest, y(target), { stroke: paint, opacity: 0.6 })}
    <circle cx=${byTest} cy=${y(target)} r="4.5" fill=${colour.paper} stroke=${paint} stroke-width="2"></circle>
    ${label(byTest + (roomAfter ? 5 : -5), box.top - 14, words, { fill: paint, anchor: roomAfter ? "start" : "end" })}`;
  // The curve falls to the right of this line, unless the keys are very narrow.
  const before = byRatio - box.left > 66;
  const ratio = ["Ratio of 1:", whole(ratioCapacity)].map((text, at) =>
    label(byRatio + (before ? -5 : 5), (before ? box.bottom - 26 : box.top + 24) + 15 * at, text, {
      fill: colour.muted,
      size: 12,
      halo: true,
      bold: at === 1,
      anchor: before ? "end" : "start",
    }),
  );
  return svg`${heading(area, `Reads that are right, with d = ${dim}`, "Line: theory. Dots: measured.")}
    ${yAxis(box, { scale: y, ticks: frame.narrow ? [0, 0.5, 1] : [0, 0.25, 0.5, 0.75, 1], format: (share) => percent(share) })}
    ${xAxis(box, { scale: x, ticks: decades(...MEMORY_RANGE, 5), title: "Memories stored" })}
    ${segment(byRatio, box.top, byRatio, box.bottom, { stroke: colour.muted, dashed: true })}
    ${polyline(
      line.map(({ memories, accuracy }) => [x(memories), y(accuracy)]),
      { stroke: paint, width: 1.5, opacity: 0.75 },
    )}
    ${dots(measured, paint, frame.narrow ? 2.2 : 2.8)}${ratio}${passes ? flag : nothing}`;
}
