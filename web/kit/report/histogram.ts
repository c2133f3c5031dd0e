import type { HistogramBin } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import type { Report } from "../../engine/keys/report.ts";
import { xAxis, type Box, heading } from "../draw/axes.ts";
import { label, polyline } from "../draw/marks.ts";
import { scaleLinear } from "../draw/scales.ts";
import { colour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { clamp } from "../figure/params.ts";
import { decimal, percent, significant } from "../text/format.ts";

const BINS_A_READING = 10;

function total(bins: readonly HistogramBin[], field: "share" | "randomShare"): number {
  return bins.reduce((sum, bin) => sum + bin[field], 0);
}

/** Similarities of different keys, against those of random keys. Everything stays inside `box`. */
export function histogramChart(
  { histogram }: Pick<Report, "histogram">,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const plot = {
    left: box.left + 8,
    right: box.right - 8,
    top: box.top + 28,
    bottom: box.bottom - 42,
  };
  const x = scaleLinear([-1, 1], [plot.left, plot.right]);
  const tallest = Math.max(...histogram.flatMap((bin) => [bin.share, bin.randomShare]));
  const y = scaleLinear([0, tallest], [plot.bottom, plot.top]);

  for (let first = 0; first < histogram.length; first += BINS_A_READING) {
    const bins = histogram.slice(first, first + BINS_A_READING);
    const [from, to] = [bins[0].from, bins[bins.length - 1].to];
    frame.reading({
      x: x((from + to) / 2),
      y: y(total(bins, "share") / bins.length),
      text: `Similarity ${decimal(from, 1)} to ${decimal(to, 1)}: ${percent(total(bins, "share"), 2)} of pairs\nRandom keys: ${percent(total(bins, "randomShare"), 2)}`,
    });
  }

  const steps = histogram.map((bin) => `V${y(bin.share).toFixed(1)}H${x(bin.to).toFixed(1)}`);
  const random = histogram.map((bin) => [x((bin.from + bin.to) / 2), y(bin.randomShare)] as const);
  // The line is named on its right shoulder, or above its middle if it has none.
  const middle = histogram.length / 2;
  const shoulder = histogram.findIndex(
    (bin, i) => i > middle && bin.randomShare < 0.8 * histogram[middle].randomShare,
  );
  const [nameX, lineY] = random[clamp(shoulder, middle, 1.4 * middle)];
  const nameY = lineY - 10;
  return svg`${heading(box, "Pairs of keys")}
    <path d="M${plot.left},${plot.bottom}${steps.join("")}V${plot.bottom}Z" fill=${colour.key} fill-opacity="0.6"></path>
    ${polyline(random, { stroke: colour.ink, width: 1.25 })}
    ${label(box.left, plot.top + 4, "these keys", { fill: colour.key, size: 12, halo: true })}
    ${label(nameX + 8, clamp(nameY, plot.top + 4, plot.bottom - 12), "random", { size: 12, halo: true })}
    ${xAxis(plot, { scale: x, ticks: [-1, -0.5, 0, 0.5, 1], format: significant, title: "Similarity" })}`;
}
