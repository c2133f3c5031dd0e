import { svg, type SVGTemplateResult } from "lit-html";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, polyline, type Position } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import { swatches } from "../../kit/facts/cells.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { decimal, percent, significant, whole } from "../../kit/text/format.ts";
import type { FactTraining } from "./data.ts";
import { GRADES } from "./grid.ts";

interface Chart {
  title: string;
  ticks: number[];
  format: (value: number) => string;
  lines: [field: "loss" | "recalled" | "confident", paint: string][];
}

function chart(
  data: FactTraining,
  area: Box,
  frame: Frame,
  { title, ticks, format, lines }: Chart,
): SVGTemplateResult {
  const top = ticks[ticks.length - 1];
  const box = {
    left: area.left + (top === 1 ? 38 : 22),
    right: area.right - 16,
    top: area.top + 26,
    bottom: area.bottom - 22,
  };
  const x = scaleLinear([0, data.steps], [box.left, box.right]);
  const y = scaleLinear([0, top], [box.bottom, box.top], { clamp: true });
  for (const at of data.history.filter((_, i) => i % 5 === 0)) {
    const text = `Step ${whole(at.step)}: loss ${decimal(at.loss, 3)}\n${percent(at.recalled)} by argmax, ${percent(at.confident)} by threshold`;
    frame.reading({ x: x(at.step), y: y(at[lines[lines.length - 1][0]]), text });
  }
  const curves = lines.map(([field, paint]) => {
    const points = data.history.map((at): Position => [x(at.step), y(at[field])]);
    return svg`${polyline(points, { stroke: paint, width: 2 })}${dots(points.slice(-1), paint, 3.5)}`;
  });
  const stepTicks = box.right - box.left < 130 ? [0, data.steps] : [0, data.steps / 2, data.steps];
  return svg`${label(area.left, area.top + 8, title, { bold: true })}
    ${yAxis(box, { scale: y, ticks, format })}
    ${xAxis(box, { scale: x, ticks: stepTicks, format: (step) => (step === 0 ? "step 0" : whole(step)) })}${curves}`;
}

export function lossChart(data: FactTraining, area: Box, frame: Frame): SVGTemplateResult {
  const top = 2 * Math.max(1, Math.ceil(data.history[0].loss / 2));
  return chart(data, area, frame, {
    title: `Loss ${data.now.loss < 0.001 ? "under 0.001" : significant(data.now.loss)}`,
    ticks: [0, top / 2, top],
    format: whole,
    lines: [["loss", colour.ink]],
  });
}

export function recallChart(data: FactTraining, area: Box, frame: Frame): SVGTemplateResult {
  const key = swatches(area.right - 180, area.bottom - 35, [
    [GRADES.recalled, "argmax"],
    [GRADES.confident, "threshold"],
  ]);
  const curves = chart(data, area, frame, {
    title: `Recall at step ${whole(data.now.step)}`,
    ticks: [0, 0.5, 1],
    format: (share) => percent(share),
    lines: [
      ["recalled", GRADES.recalled],
      ["confident", GRADES.confident],
    ],
  });
  // On a phone the grid's own key lies just below.
  return frame.narrow ? curves : svg`${curves}${key}`;
}
