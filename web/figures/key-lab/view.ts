import { svg, type SVGTemplateResult } from "lit-html";
import { keyName } from "../../formats/load-keys.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label } from "../../kit/draw/marks.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { capacityChart, type Treatment } from "../../kit/report/capacities.ts";
import { closestPairsChart } from "../../kit/report/closest-pairs.ts";
import { histogramChart } from "../../kit/report/histogram.ts";
import { spectrumChart } from "../../kit/report/spectrum.ts";
import { whole } from "../../kit/text/format.ts";
import { curvesChart } from "./curves.ts";
import { searchView } from "./search/view.ts";
import type { Study } from "./study.ts";
import { effectiveDimText, treatmentText } from "./wording.ts";

export const HEIGHT = { wide: 560, narrow: 450 };

export const CHARTS = [
  { value: "capacity", label: "Capacity" },
  { value: "curves", label: "Curves" },
  { value: "spread", label: "Spread" },
  { value: "pairs", label: "Pairs" },
] as const;

export const SHOWS = [
  { value: "search", label: "Search" },
  { value: "stores", label: "Stores" },
] as const;

export interface Choices {
  show: (typeof SHOWS)[number]["value"];
  treatment: Treatment;
  stores: readonly string[];
  chart: (typeof CHARTS)[number]["value"];
}

type Part = "capacity" | "curves" | "histogram" | "spectrum" | "pairs";
type Boxes = Partial<Record<Part, Box>>;

const TITLE_HEIGHT = 46;
const GUTTER = 32;
/** From this width, all ten pairs get a column of their own. */
const ROOMY = 900;

/** A phone shows one chart at a time, so that a control and its effect share a screen. */
function narrowBoxes({ width, height }: Frame, { chart, stores }: Choices): Boxes {
  const all = { left: 0, right: width, top: TITLE_HEIGHT, bottom: height };
  if (chart === "capacity") {
    return { capacity: { ...all, bottom: Math.min(height, all.top + 160 + 60 * stores.length) } };
  }
  if (chart !== "spread") return { [chart]: all };
  const middle = (all.top + height) / 2;
  return { histogram: { ...all, bottom: middle - 6 }, spectrum: { ...all, top: middle + 6 } };
}

function wideBoxes({ width, height }: Frame): Boxes {
  const upper = { top: TITLE_HEIGHT, bottom: height - 236 };
  const lower = { top: upper.bottom + 22, bottom: height };
  const span = (from: number, to: number): Pick<Box, "left" | "right"> => ({
    left: Math.round(from * width),
    right: Math.round(to * width) - (to < 1 ? GUTTER : 0),
  });
  const roomy = width >= ROOMY;
  const [middle, end] = roomy ? [0.48, 0.86] : [0.53, 1];
  const [first, second] = roomy ? [middle, end] : [0.35, 0.72];
  return {
    capacity: { ...upper, ...span(0, middle) },
    curves: { ...upper, ...span(middle, end) },
    histogram: { ...lower, ...span(0, first) },
    spectrum: { ...lower, ...span(first, second) },
    pairs: { ...lower, ...span(second, 1), ...(roomy && { top: upper.top }) },
  };
}

function title({ report }: Study): SVGTemplateResult {
  const { count, dim, effectiveDim, retrieval } = report;
  return svg`${label(0, 8, `${whole(count)} × ${whole(dim)} keys, ${treatmentText(report)}`, { bold: true })}
    ${label(0, 25, `Effective dimension ${effectiveDimText(effectiveDim)}${retrieval ? ". Read with the queries." : ""}`)}`;
}

export function view(study: Study, choices: Choices, frame: Frame): SVGTemplateResult {
  const { report, reports, reading } = study;
  if (report.retrieval && choices.show === "search")
    return searchView(study, choices.treatment, frame);
  const stores = report.stores.filter(({ store }) => choices.stores.includes(store));
  const parts: Record<Part, (box: Box) => SVGTemplateResult> = {
    capacity: (box) => capacityChart(reports, choices, box, frame),
    curves: (box) => curvesChart(stores, report.count, { ...box, top: box.top + 16 }, frame),
    histogram: (box) => histogramChart(report, box, frame),
    spectrum: (box) => spectrumChart(report, box, frame),
    pairs: (box) =>
      closestPairsChart(
        report.closestPairs,
        (row) => ({ text: keyName(reading, row) }),
        box,
        frame,
      ),
  };
  const boxes = frame.narrow ? narrowBoxes(frame, choices) : wideBoxes(frame);
  return svg`${title(study)}${Object.entries(boxes).map(([part, box]) => parts[part as Part](box))}`;
}
