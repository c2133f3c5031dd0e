import { LIMITS } from "#generated/catalogue.ts";
import { svg } from "lit-html";
import { refinedCurve, roughCurve, type MeasuredCurve } from "../../engine/sweep/sweep.ts";
import { clipped } from "../../kit/draw/axes.ts";
import { polyline } from "../../kit/draw/marks.ts";
import { storeColour } from "../../kit/draw/theme.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { amount, seed } from "../../kit/figure/params.ts";
import {
  idealCapacity,
  MAIN_STORES,
  MOST_MEMORIES,
  sharpness,
  storeLabel,
} from "../../kit/stores/params.ts";
import { ratioChart } from "../../kit/stores/ratio-chart.ts";
import { decimal, list, roughly, significant } from "../../kit/text/format.ts";
import { barPitch, capacityBars, capacityText, type StoreRow } from "./bars.ts";
import { curveOptions } from "./curve.ts";

const IDEAL = { querySimilarity: 1, keySkew: 0, sharedValue: 0, sharpness: null };
/** A tiny shared part already matters, so the slider is roughly logarithmic. */
const SHARED_STOPS = [
  0,
  ...[1e-4, 1e-3, 0.01, 0.1].flatMap((unit) =>
    [1, 1.5, 2, 3, 5, 7].map((step) => Number((step * unit).toPrecision(2))),
  ),
  1,
];
/** Any sharper, and softmax's curve would pass under the chart. */
const SHARPEST = 12;
const RATIOS = [0.02, 30] as const;

function showShare(share: number): string {
  return `${significant(100 * share)}%`;
}

export default defineFigure({
  name: "fine-print",
  title: "Capacity with inexact queries, skewed keys, shared values and a blunt softmax",
  caption:
    "Each dial relaxes one assumption behind the ideal capacities. The bars are measured in 64 dimensions, and end where a store's ratio first reaches 1.",
  params: {
    querySimilarity: amount({
      label: "Query similarity ρ",
      about: "The cosine between a query and its key",
      initial: 0.8,
      min: 0.1,
      max: LIMITS.querySimilarity.max,
      step: 0.01,
      show: decimal,
    }),
    keySkew: amount({
      label: "Key skew α",
      about: "Coordinate i of a key has variance i to the power of minus this",
      initial: 0,
      ...LIMITS.keySkew,
      step: 0.05,
      show: decimal,
    }),
    sharedValue: amount({
      label: "Shared value μ",
      about: "The share of each value's squared length that all values have in common",
      initial: 0,
      ...LIMITS.sharedValue,
      stops: SHARED_STOPS,
      show: showShare,
    }),
    sharpness: sharpness({ max: SHARPEST, place: "folded" }),
    seed: seed({ place: "folded" }),
  },
  presets: [
    { label: "Ideal", values: IDEAL },
    { label: "Inexact", values: { ...IDEAL, querySimilarity: 0.8 } },
    { label: "Spike", values: { ...IDEAL, querySimilarity: 0.95 } },
    { label: "Skewed", values: { ...IDEAL, keySkew: 1 } },
    { label: "1% shared", values: { ...IDEAL, sharedValue: 0.01 } },
  ],

  async *compute(engine, { sharpness, ...values }, { progress }) {
    const settings = MAIN_STORES.map((store) =>
      curveOptions(store, { ...values, sharpness: sharpness ?? undefined }),
    );
    const withIdeals = (curves: MeasuredCurve[]): StoreRow[] =>
      curves.map((curve) => ({ ...curve, ideal: idealCapacity(curve.store).capacity ?? 1 }));
    const growing = settings.map((setting) => roughCurve(engine, setting));
    let rough: MeasuredCurve[] = [];
    for (;;) {
      const steps = await Promise.all(growing.map((curve) => curve.next()));
      if (steps.every(({ done }) => done)) break;
      rough = steps.map(({ value }, i) => value ?? rough[i]);
      yield withIdeals(rough);
    }
    progress(0.5);
    yield withIdeals(
      await Promise.all(settings.map((setting, i) => refinedCurve(engine, setting, rough[i]))),
    );
  },

  height: { wide: 470, narrow: 392 },

  view(rows, _values, frame) {
    const chart = ratioChart(frame, {
      series: rows.map(({ store, points }) => ({
        label: storeLabel(store),
        colour: storeColour(store),
        expected: [],
        measured: points.filter(
          ({ memories, ratio }) =>
            ratio >= RATIOS[0] || (ratio === 0 && memories > 1 && store === "least-squares"),
        ),
      })),
      memories: [1, MOST_MEMORIES],
      ratios: RATIOS,
      area: {
        left: 0,
        right: frame.width,
        top: rows.length * barPitch(frame.narrow) + 4,
        bottom: frame.height,
      },
    });
    const { x, y, box } = chart;
    // Thin joins, without which the spike would be lost among the other dots.
    const joins = rows.map(({ store, points }) =>
      polyline(
        points
          .filter(({ ratio }) => ratio >= RATIOS[0])
          .map(({ memories, ratio }) => [x(memories), y(ratio)]),
        { stroke: storeColour(store), opacity: 0.6 },
      ),
    );
    return svg`${clipped(frame.id("joins"), box, joins)}${chart.marks}${capacityBars(rows, chart, frame.narrow)}`;
  },

  describe: (rows, { querySimilarity, keySkew, sharedValue, sharpness }) =>
    `With query similarity ${decimal(querySimilarity)}, key skew ${decimal(keySkew)}, ${showShare(sharedValue)} of each value shared ` +
    `and ${sharpness === null ? "the usual sharpness" : `sharpness ${significant(sharpness, 3)}`}, ` +
    `${list(rows.map((row) => `${storeLabel(row.store)} holds ${capacityText(row)} against an ideal ${roughly(row.ideal)}`))}.`,

  table: (rows) => ({
    columns: ["store", "memories", "ratio", "median_ratio", "measured_capacity", "ideal_capacity"],
    rows: rows.flatMap(({ store, points, capacity, ideal }) =>
      points.map((point) => [
        store,
        point.memories,
        point.ratio,
        point.medianRatio,
        capacity,
        ideal,
      ]),
    ),
  }),

  result: (rows) => ({
    capacities: rows.map(({ store, capacity, ideal }) => ({ store, measured: capacity, ideal })),
    points: rows.flatMap(({ points }) => points),
  }),
  fields: {
    capacities:
      "For each store: `store`, its `measured` capacity or null, and its `ideal` capacity in theory",
    points: "The measurements, as `measure` returns them",
  },
});
