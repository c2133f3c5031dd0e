import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { xAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, segment, type Position } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import { cells } from "../../kit/facts/cells.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { percent, whole } from "../../kit/text/format.ts";
import { summarise, WIDTHS, type Measure, type Trial } from "./data.ts";

/** Mirrored cells, as their narrow and wide widths, in order of parameters. */
export const PAIRS = ["1-2", "1-4", "2-4", "1-8", "2-8", "4-8"] as const;
export type Pair = (typeof PAIRS)[number];

export const MEASURE_NAMES = { argmax: "by argmax", threshold: "by threshold" };

interface Shown {
  measure: Measure;
  pair: Pair;
}

/** Query-key width down, value-output width across. */
export function widthGrid(
  trials: Trial[],
  { measure, pair }: Shown,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const [left, top] = [box.left + 38, box.top + 38];
  const [across, down] = [(box.right - left) / WIDTHS.length, (box.bottom - top) / WIDTHS.length];
  const grid = WIDTHS.flatMap((qkDim, row) =>
    WIDTHS.map((voDim, column) => {
      const [x, y] = [left + (column + 0.5) * across, top + (row + 0.5) * down];
      const summary = summarise(trials, qkDim, voDim, measure);
      const own = `${Math.min(qkDim, voDim)}-${Math.max(qkDim, voDim)}`;
      const ring = svg`<rect x=${x - across / 2 + 2} y=${y - down / 2 + 2} width=${across - 4} height=${down - 4}
        fill="none" stroke=${colour.accent} stroke-width="2.5"></rect>`;
      if (!summary)
        return svg`${cells([[x, y]], colour.wash, across - 3, down - 3)}${own === pair ? ring : nothing}`;
      const text = `Query-key ${qkDim}, value-output ${voDim}\n${percent(summary.mean)}: ${summary.seeds}`;
      frame.reading({ x, y, text, choose: qkDim === voDim ? undefined : { pair: own } });
      const spread = summary.scores.length > 1 ? summary.seeds.replace(/%.*/, "") : "1 seed";
      // The cube spreads out the high scores, where most cells lie.
      return svg`${cells([[x, y]], tint(colour.value, 0.04 + 0.5 * summary.mean ** 3), across - 3, down - 3)}
        ${label(x, y - 7, percent(summary.mean), { anchor: "middle", bold: true, size: frame.narrow ? 15 : 18 })}
        ${label(x, y + (frame.narrow ? 10 : 13), spread, { anchor: "middle", size: 11 })}${own === pair ? ring : nothing}`;
    }),
  );
  const value = { anchor: "middle", bold: true, fill: colour.value } as const;
  const query = { ...value, fill: colour.query };
  return svg`${grid}
    ${label((left + box.right) / 2, box.top + 8, "Value-output width", value)}
      ${WIDTHS.map((width, i) => label(left + (i + 0.5) * across, top - 10, String(width), value))}
    ${label(box.left + 8, (top + box.bottom) / 2, "Query-key width", { ...query, rotate: -90 })}
      ${WIDTHS.map((width, i) => label(left - 10, top + (i + 0.5) * down, String(width), query))}`;
}

/** Each pair of cells with equal parameters on one line, with a small dot for every seed. */
export function pairChart(
  trials: Trial[],
  { measure, pair }: Shown,
  area: Box,
  frame: Frame,
): SVGTemplateResult {
  const box = {
    left: area.left + 92,
    right: area.right - 18,
    top: area.top + 54,
    bottom: area.bottom - 42,
  };
  const least = measure === "argmax" ? 0.4 : 0;
  const x = scaleLinear([least, 1], [box.left, box.right], { clamp: true });
  const pitch = (box.bottom - box.top) / PAIRS.length;
  const rows = PAIRS.map((name, row) => {
    const [thin, thick] = name.split("-").map(Number);
    const y = box.top + (row + 0.5) * pitch;
    const sides = [
      {
        summary: summarise(trials, thick, thin, measure),
        paint: colour.query,
        place: "query-key",
        lift: -1,
      },
      {
        summary: summarise(trials, thin, thick, measure),
        paint: colour.value,
        place: "value-output",
        lift: 1,
      },
    ];
    const marks = sides.map(({ summary, paint, place, lift }) => {
      if (!summary) return nothing;
      const at = x(summary.mean);
      const text = `Width ${thick} in ${place}\n${percent(summary.mean)}: ${summary.seeds}`;
      frame.reading({ x: at, y, text, choose: { pair: name } });
      const seeds = summary.scores.map((score): Position => [
        x(score),
        y + lift * Math.min(11, 0.34 * pitch),
      ]);
      return svg`<g opacity="0.6">${dots(seeds.length > 1 ? seeds : [], paint, 2)}</g>
        ${lift < 0 ? cells([[at, y]], paint, 10) : dots([[at, y]], paint, 5.5)}`;
    });
    const [from, to] = sides.map(({ summary }) => summary?.mean);
    const parameters = trials.find(
      ({ qkDim, voDim }) => qkDim + voDim === thin + thick,
    )?.parameters;
    return svg`${name === pair ? segment(area.left, y, area.right, y, { stroke: tint(colour.accent, 0.1), width: pitch }) : nothing}
      ${label(area.left + 4, y, `${thin} + ${thick}`, { bold: name === pair, size: 12 })}
      ${parameters ? label(area.left + 48, y, whole(parameters), { fill: colour.muted, size: 12 }) : nothing}
      ${from === undefined || to === undefined ? nothing : segment(x(from), y, x(to), y, { width: 2 })}${marks}`;
  });
  const ticks = measure === "argmax" ? [0.4, 0.6, 0.8, 1] : [0, 0.5, 1];
  const key = area.left + Math.min(135, (area.right - area.left) / 2 - 10);
  const y = area.top + 27;
  const heading = { size: 11, fill: colour.muted };
  return svg`${label(area.left, area.top + 8, "Equal parameters, spent two ways", { bold: true })}
    ${cells([[area.left + 5, y]], colour.query, 10)}${label(area.left + 15, y, "wide query-key", { fill: colour.query, size: 12 })}
    ${dots([[key + 5, y]], colour.value, 5.5)}${label(key + 15, y, "wide value-output", { fill: colour.value, size: 12 })}
    ${label(area.left + 4, box.top - 8, "widths", heading)}${label(area.left + 48, box.top - 8, "parameters", heading)}
    ${rows}${xAxis(box, { scale: x, ticks, format: (share) => percent(share), grid: true, title: `Facts recalled ${MEASURE_NAMES[measure]}` })}`;
}
