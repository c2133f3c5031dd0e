import { svg, type SVGTemplateResult } from "lit-html";
import { fullName } from "../../formats/load-keys.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { capacityChart, type Treatment } from "../../kit/report/capacities.ts";
import { closestPairsChart, type KeyLabel } from "../../kit/report/closest-pairs.ts";
import { histogramChart } from "../../kit/report/histogram.ts";
import { spectrumChart } from "../../kit/report/spectrum.ts";
import { whole } from "../../kit/text/format.ts";
import { curvesChart } from "./curves.ts";
import { searchView } from "./search/view.ts";
import type { Study } from "./study.ts";
import { verdict, verdictOf, VERDICT_HEIGHT } from "./verdict.ts";
import { effectiveDimText, treatmentText } from "./wording.ts";

export const HEIGHT = { wide: 470, narrow: 470 };

export const CHARTS = [
  { value: "capacity", label: "Capacity" },
  { value: "curves", label: "Curves" },
  { value: "spread", label: "Spread" },
  { value: "spectrum", label: "Spectrum" },
  { value: "pairs", label: "Pairs" },
] as const;

export const SHOWS = [
  { value: "search", label: "Search" },
  { value: "confused", label: "Confusions" },
  { value: "stores", label: "Stores" },
] as const;

export interface Choices {
  show: (typeof SHOWS)[number]["value"];
  treatment: Treatment;
  stores: readonly string[];
  chart: (typeof CHARTS)[number]["value"];
}

function title({ report }: Study, frame: Frame): SVGTemplateResult {
  const { count, dim, effectiveDim, retrieval } = report;
  return verdict(
    verdictOf(report),
    [
      `${whole(count)} × ${whole(dim)} keys, ${treatmentText(report)}${retrieval ? ". Read with the queries." : ""}`,
      `Effective dimension ${effectiveDimText(effectiveDim)}`,
    ],
    frame,
  );
}

/** Queries bring two more drawings, which take the place of the chosen chart. */
export function chartOf({ report }: Study, { show, chart }: Choices): Choices["chart" | "show"] {
  return report.retrieval && show !== "stores" ? show : chart;
}

export function view(study: Study, choices: Choices, frame: Frame): SVGTemplateResult {
  const { report, reports, reading } = study;
  if (chartOf(study, choices) !== choices.chart) return searchView(study, choices, frame);
  const stores = report.stores.filter(({ store }) => choices.stores.includes(store));
  const box = { left: 0, right: frame.width, top: VERDICT_HEIGHT, bottom: frame.height };
  const labelOf = (row: number): KeyLabel => ({
    text: fullName(reading.labels?.[row], `key ${reading.origins[row]}`),
  });
  const charts: Record<Choices["chart"], () => SVGTemplateResult> = {
    capacity: () =>
      capacityChart(
        reports,
        choices,
        { ...box, bottom: Math.min(box.bottom, box.top + 160 + 60 * stores.length) },
        frame,
      ),
    curves: () => curvesChart(stores, report.count, { ...box, top: box.top + 16 }, frame),
    spread: () => histogramChart(report, box, frame),
    spectrum: () => spectrumChart(report, box, frame),
    pairs: () => closestPairsChart(report.closestPairs, labelOf, box, frame),
  };
  return svg`${title(study, frame)}${charts[choices.chart]()}`;
}
