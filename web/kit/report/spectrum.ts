import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Report } from "../../engine/keys/report.ts";
import { decades, xAxis, yAxis, type Box, heading } from "../draw/axes.ts";
import { label, segment } from "../draw/marks.ts";
import { scaleLinear, scaleLog } from "../draw/scales.ts";
import { colour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { roughly, significant, whole } from "../text/format.ts";

const MOST_READINGS = 32;
/** The axis reaches this far below an even share. */
const DEPTH = 100;

function asPercent(share: number): string {
  return `${significant(100 * share)}%`;
}

/** Each principal direction's share of the energy. Everything stays inside `box`. */
export function spectrumChart(
  { spectrum, effectiveDim }: Pick<Report, "spectrum" | "effectiveDim">,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const dim = spectrum.length;
  const lowest = 10 ** Math.floor(Math.log10(1 / dim / DEPTH));
  const plot = {
    left: box.left + (lowest < 1e-4 ? 60 : 44),
    right: box.right - 14,
    top: box.top + 28,
    bottom: box.bottom - 42,
  };
  const x = scaleLinear([0.5, dim + 0.5], [plot.left, plot.right]);
  const y = scaleLog([lowest, 1], [plot.bottom, plot.top], { clamp: true });
  const heightOf = (share: number): number => y(Math.max(share, lowest));

  for (let i = 0; i < dim; i += Math.ceil(dim / MOST_READINGS)) {
    const text = `Direction ${whole(i + 1)}: ${asPercent(spectrum[i])} of the energy`;
    frame.reading({ x: x(i + 1), y: heightOf(spectrum[i]), text });
  }

  // One step a pixel is all that shows, however wide the keys are.
  const stride = Math.ceil(dim / (plot.right - plot.left));
  const steps = spectrum.flatMap((share, i) =>
    i % stride === 0
      ? `V${heightOf(share).toFixed(1)}H${x(Math.min(i + stride, dim) + 0.5).toFixed(1)}`
      : [],
  );
  const even = y(1 / dim);
  const aside = effectiveDim === null ? null : `effective dim ${roughly(effectiveDim)}`;
  return svg`${heading(box, "Share of energy")}
    ${yAxis(plot, { scale: y, ticks: decades(lowest, 1, 3), format: asPercent })}
    <path d="M${plot.left},${plot.bottom}${steps.join("")}V${plot.bottom}Z" fill=${colour.key} fill-opacity="0.6"></path>
    ${segment(plot.left, even, plot.right, even, { stroke: colour.ink, width: 1.25 })}
    ${label(plot.right, even + (dim < 8 ? 10 : -9), "even spread", { anchor: "end", size: 12, halo: true })}
    ${aside ? label(plot.right, plot.top + 4, aside, { anchor: "end", fill: colour.key, size: 12, halo: true }) : nothing}
    ${xAxis(plot, { scale: x, ticks: [1, dim], format: whole, title: "Direction, by strength" })}`;
}
