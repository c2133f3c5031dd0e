/** The answer's probability as units are silenced, beside the two controls. */
import { svg, type SVGTemplateResult } from "lit-html";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, polyline, segment, spread, type Position } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { chance, percent } from "../../kit/text/format.ts";
import { COUNTS } from "./settings.ts";
import type { Run } from "./run.ts";

export function silencingCurve(
  run: Run,
  silence: number,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const step = scaleLinear([0, COUNTS.length - 1], [box.left + 6, box.right - 4]);
  const x = (count: number): number => step(COUNTS.indexOf(count));
  const y = scaleLinear([0, 1], [box.bottom, box.top]);
  const line = (
    name: string,
    probabilities: number[],
    stroke: string,
    width: number,
    dashed = false,
  ): unknown => {
    const points = probabilities.map((probability, i): Position => [step(i), y(probability)]);
    for (const [i, [at, height]] of points.entries()) {
      const text = `${name}\n${chance(probabilities[i])} with ${COUNTS[i]} silenced`;
      frame.reading({ x: at, y: height, text, choose: { silence: COUNTS[i] } });
    }
    return svg`${polyline(points, { stroke, width, dashed })}${dots(points, stroke, width + 0.75)}`;
  };
  const own = run.silenced.map(({ probability }) => probability);
  const last = COUNTS.length - 1;
  const others = run.others.map(({ probabilities }) => probabilities[last]);
  const names = [
    { text: "Strongest", end: own[last], fill: colour.target },
    { text: "Random", end: run.random[last], fill: colour.ink },
    { text: "Other facts", end: Math.max(...others), fill: colour.muted },
  ];
  const heights = spread(
    names.map(({ end }) => y(end)),
    15,
    box.top,
    box.bottom - 6,
  );
  return svg`${yAxis(box, { scale: y, ticks: [0, 0.5, 1], format: percent, title: "Probability of the answer", titleX: box.left - 40 })}
    ${xAxis(box, { scale: x, ticks: COUNTS.filter((_, i) => box.right - box.left > 210 || i % 2 === 0), title: "Units silenced" })}
    ${segment(x(silence), box.top, x(silence), box.bottom, { stroke: colour.accent, width: 2 })}
    ${run.others.map(({ prompt, probabilities }) => line(`“${prompt}”, without the same units`, probabilities, colour.rule, 1))}
    ${line("This fact, without random units", run.random, colour.ink, 1.25, true)}
    ${line("This fact, without its strongest units", own, colour.target, 2.25)}
    ${names.map(({ text, fill }, i) => label(box.right + 4, heights[i], text, { fill, size: 12, bold: true }))}`;
}
