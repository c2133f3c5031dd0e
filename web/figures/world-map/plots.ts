/** Recall against population, and what each model knows. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Estimate } from "#generated/model/bindings.ts";
import { heading, xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, polyline, trace, type Position } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { MODELS, type ModelId } from "../../kit/model/recorded-models.ts";
import { compact, percent, significant, whole } from "../../kit/text/format.ts";
import { LEAST_COUNTED } from "./settings.ts";
import type { Survey } from "./survey.ts";

export function withRange(
  { value, low, high }: Estimate,
  show: (n: number) => string = significant,
): string {
  return `${show(value)} (${show(low)} to ${show(high)})`;
}

const SERIES = [
  { series: "invented", name: "Invented names", paint: colour.muted, shift: 2 },
  { series: "real", name: "Real towns", paint: colour.value, shift: -2 },
] as const;

export function recallPlot({ bands, world }: Survey, panel: Box, frame: Frame): SVGTemplateResult {
  const box = {
    left: panel.left + 38,
    right: panel.right,
    top: panel.top + 26,
    bottom: panel.bottom - 42,
  };
  const { length } = world.bands;
  // The largest towns are on the right.
  const x = scaleLinear([length - 0.5, -0.5], [box.left, box.right]);
  const y = scaleLinear([0, 1], [box.bottom, box.top]);
  const lines = SERIES.map(({ series, name, paint, shift }) => {
    const points = bands.map((band, i): Position => [x(i) + shift, y(band[series].value)]);
    const whiskers = bands.map((band, i) => {
      const [at, height] = points[i];
      const text = `${name}, from ${whole(world.bands[i].least)} people\n${withRange(band[series], percent)} get the country`;
      frame.reading({ x: at, y: height, text });
      return `M${at.toFixed(1)},${y(band[series].low).toFixed(1)}V${y(band[series].high).toFixed(1)}`;
    });
    const [words, height] = series === "real" ? [box.left + 4, y(0.88)] : [box.right, y(0.08)];
    return svg`${polyline(points, { stroke: paint, width: 1.5, dashed: series === "invented" })}
      ${trace(whiskers.join(""), { stroke: paint })}${dots(points, paint, series === "real" ? 3.5 : 2.5)}
      ${label(words, height, name, { size: 12, fill: paint, bold: true, anchor: series === "real" ? "start" : "end" })}`;
  });
  return svg`${heading(panel, "Given the right country")}${yAxis(box, { scale: y, ticks: [0, 0.5, 1], format: percent })}
    ${xAxis(box, { scale: x, ticks: [...world.bands.keys()], format: (band) => `${compact(world.bands[band].least)}+`, title: "Population" })}${lines}`;
}

export function sizePlot(
  { models }: Survey,
  shown: ModelId | undefined,
  panel: Box,
  frame: Frame,
): SVGTemplateResult {
  const pitch = (panel.bottom - panel.top - 20) / models.length;
  const most = Math.max(...models.map(({ known }) => known.towns.high));
  const x = scaleLinear([0, most], [panel.left + 100, panel.right - 42]);
  const rows = models.map(({ id, known: { towns, bits } }, i) => {
    const top = panel.top + 20 + i * pitch;
    const y = Number((top + pitch / 2).toFixed(1));
    const [from, to, low, high] = [0, towns.value, towns.low, towns.high].map((n) =>
      x(n).toFixed(1),
    );
    const bold = id === shown;
    frame.reading({
      x: x(towns.value),
      y,
      area: { ...panel, top, bottom: top + pitch },
      text: `${MODELS[id].name}, recorded\n${withRange(towns)} towns\n${withRange(bits)} bits`,
      choose: { model: id },
    });
    return svg`${label(panel.left, y, MODELS[id].name, { size: 12, bold })}
      ${trace(`M${from},${y}H${to}`, { stroke: colour.value, width: 10, opacity: bold ? 1 : 0.35 })}
      ${trace(`M${low},${y}H${high}M${low},${y - 3}v6M${high},${y - 3}v6`, { stroke: colour.ink })}
      ${label(panel.right, y, significant(towns.value), { size: 12, anchor: "end", bold })}`;
  });
  return svg`${heading(panel, `Towns of ${compact(LEAST_COUNTED)}+ known`, "recorded")}${rows}`;
}
