import { svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label, segment } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { whole } from "../../kit/text/format.ts";
import type { FactTraining } from "./data.ts";

/** The ranges in which the two tensors' ranks must lie, on one scale. */
export function rankRanges(
  { bounds, size }: FactTraining,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const rows = [
    {
      name: `Layer, ${whole(size.parameters)} parameters`,
      short: "Layer's rank",
      range: [0, size.rankBound],
      words: `at most ${size.rankBound}`,
      text: `Wong's bound is ${size.headBound}.\nThe model's width gives ${size.widthBound}.`,
    },
    {
      name: "Database",
      short: "Facts' rank",
      range: [bounds.lower, bounds.upper],
      words:
        bounds.lower === bounds.upper ? String(bounds.lower) : `${bounds.lower} to ${bounds.upper}`,
      text: `Flattening gives at least ${bounds.lower}.\nSlicing gives at most ${bounds.upper}.`,
    },
  ];
  const [left, right] = frame.narrow ? [box.left + 78, box.right - 70] : [box.left, box.right];
  const x = (rank: number): number =>
    left + ((right - left - 4) * rank) / Math.max(size.rankBound, bounds.upper);
  const marks = rows.map(({ name, short, range, words, text }, row) => {
    const y = frame.narrow ? box.top + 8 + 18 * row : box.top + 47 + 40 * row;
    const textY = frame.narrow ? y : y - 16;
    frame.reading({ x: x(range[1]), y, text });
    return svg`${label(box.left, textY, frame.narrow ? short : name, { size: 12 })}
      ${label(box.right, textY, words, { anchor: "end", size: 12, bold: true })}
      ${segment(left, y, right, y, { stroke: colour.wash, width: 11 })}
      ${segment(x(range[0]), y, x(range[1]) + 4, y, { stroke: colour.muted, width: 11 })}`;
  });
  return frame.narrow
    ? svg`${marks}`
    : svg`${label(box.left, box.top + 8, "Where the ranks lie", { bold: true })}${marks}`;
}
