import type { MethodName } from "#generated/bindings.ts";
import { MLP_DEFAULTS } from "#generated/catalogue.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import { counted } from "../../formats/wording.ts";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, polyline, segment, type Position } from "../../kit/draw/marks.ts";
import { scaleLog } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { whole } from "../../kit/text/format.ts";
import { METHODS, type Superposition } from "./data.ts";

const PARAMETERS = [220, 3400] as const;
const FACTS = [1, 2400] as const;
const NAMED_AT_UNITS = 32;
/** Where the guide line runs: two bits for each parameter, over the bits in one answer. */
const GUIDE_SLOPE = 2 / Math.log2(MLP_DEFAULTS.classes);

/** Facts held against parameters, on log axes, with a ring at the present setting. */
export function sweepChart(
  { sweep, readout }: Superposition,
  area: Box,
  frame: Frame,
): SVGTemplateResult {
  const box = {
    left: area.left + 38,
    right: area.right - 4,
    top: area.top + 26,
    bottom: area.bottom - 42,
  };
  const x = scaleLog(PARAMETERS, [box.left, box.right]);
  const y = scaleLog(FACTS, [box.bottom, box.top], { clamp: true });

  const series = (Object.keys(METHODS) as MethodName[]).map((method) => {
    const { label: name, colour: paint } = METHODS[method];
    const capacities = sweep.filter((found) => found.method === method);
    const points = capacities.map(({ parameters, held }): Position => [
      x(parameters),
      y(Math.max(1, held)),
    ]);
    capacities.forEach(({ units, parameters, held }, i) => {
      const text = `${name}, ${units} units\n${whole(parameters)} parameters hold ${counted(held, "fact")}`;
      frame.reading({
        x: points[i][0],
        y: points[i][1],
        text,
        choose: { mode: method, units, memories: held },
      });
    });
    // Each name takes the empty side of its own line.
    const [atX, atY] = points[capacities.findIndex(({ units }) => units === NAMED_AT_UNITS)];
    const place = {
      trained: [atX + 4, atY + 17, "start"],
      "unit-per-fact": [atX + 4, atY - 15, "end"],
      "random-features": [
        Math.min(atX - 20, box.right - 108),
        Math.min(box.bottom - 8, atY + 16),
        "start",
      ],
    } as const;
    const [left, top, anchor] = place[method];
    return svg`${polyline(points, { stroke: paint, opacity: 0.45 })}${dots(points, paint, 3.5)}
      ${label(left, top, name, { anchor, fill: paint, bold: true, halo: true })}`;
  });

  const [from, to] = PARAMETERS.map((count): Position => [x(count), y(GUIDE_SLOPE * count)]);
  const slant = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return svg`
    ${yAxis(box, { scale: y, ticks: [1, 10, 100, 1000], format: whole })}
    ${label(area.left, area.top + 8, "Most facts held, at 99% recall", { bold: true })}
    ${xAxis(box, { scale: x, ticks: [250, 500, 1000, 2000], format: whole, title: "Parameters" })}
    ${segment(...from, ...to, { stroke: colour.muted, dashed: true })}
    ${label(from[0] + 2, from[1] - 14, "2 bits a parameter", { fill: colour.muted, size: 12, rotate: slant })}
    ${series}
    <circle cx=${x(readout.parameters)} cy=${y(readout.labels.length)} r="7" fill="none"
      stroke=${colour.accent} stroke-width="2"></circle>`;
}
