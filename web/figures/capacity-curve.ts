import type { Point, StoreName, Sweep } from "#generated/bindings.ts";
import { STORES } from "#generated/catalogue.ts";
import { svg } from "lit-html";
import { finished } from "../engine/runtime/flow.ts";
import { sweep } from "../engine/sweep/sweep.ts";
import { label } from "../kit/draw/marks.ts";
import { colour, storeColour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import { seed } from "../kit/figure/params.ts";
import { tableOf } from "../kit/figure/table.ts";
import {
  doublings,
  dim,
  MOST_MEMORIES,
  sharpness,
  storeLabel,
  stores,
} from "../kit/stores/params.ts";
import { ratioChart } from "../kit/stores/ratio-chart.ts";
import { list, tally } from "../kit/text/format.ts";

const MEASURED = doublings(2, MOST_MEMORIES, 2);
/** A handful of keys is too small a sample, so those counts pool many draws. */
const FEW = { memories: MEASURED.filter((count) => count < 64), trials: 32 };
const MANY = { memories: MEASURED.slice(FEW.memories.length) };

interface Series {
  store: StoreName;
  expected: { memories: number; ratio: number | null }[];
  measured: Point[];
  capacity: number | null;
  measuredCapacity: number | null;
}

/** Least squares leaves zero steeply, so its line needs many points just past `dim`. */
function lineMemories(dim: number): number[] {
  const steep = [1, 1.0002, 1.001, 1.004, 1.015, 1.04, 1.1, 1.2, 1.4, 1.7, 2].map(
    (share) => share * dim,
  );
  return [...new Set([...MEASURED, ...steep])].sort((a, b) => a - b);
}

export default defineFigure({
  name: "capacity-curve",
  title: "Interference against the number of memories",
  caption:
    "Lines are theory and dots are measured now, on random keys. A store is full where its curve crosses 1.",
  params: {
    stores: stores(),
    dim: dim(),
    sharpness: sharpness({
      place: "folded",
      when: (values) =>
        STORES.some(
          (store) => store.usesSharpness && (values.stores as string[]).includes(store.name),
        ),
    }),
    seed: seed({ place: "folded" }),
  },

  async *compute(engine, { stores, dim, sharpness, seed }, { progress }) {
    const settings = { stores: [...stores], dim, sharpness: sharpness ?? undefined };
    const memories = lineMemories(dim);
    const [limits, curves] = await Promise.all([
      engine.call("capacities", settings),
      engine.call("expectedCurves", { ...settings, memories }),
    ]);
    const seriesOf = (sweeps: Sweep[]): Series[] =>
      stores.map((store, i) => ({
        store,
        expected: memories.map((count, at) => ({ memories: count, ratio: curves[i].ratios[at] })),
        measured: sweeps.flatMap(({ points }) => points.filter((point) => point.store === store)),
        capacity: limits[i].capacity,
        measuredCapacity:
          sweeps.map((one) => one.capacities[i].capacity).find((found) => found !== null) ?? null,
      }));
    // The lines follow a drag at once, and the dots fill in when it pauses.
    yield { series: seriesOf([]), reached: 0 };
    const few = await finished(sweep(engine, { ...settings, ...FEW, seed }));
    yield { series: seriesOf([few]), reached: few.reached };
    for await (const step of sweep(engine, { ...settings, ...MANY, seed }, progress)) {
      yield { series: seriesOf([few, step]), reached: step.reached };
    }
  },

  height: { wide: 420, narrow: 370 },

  view({ series, reached }, _values, frame) {
    const { marks, box } = ratioChart(frame, {
      series: series.map((one) => ({
        ...one,
        label: storeLabel(one.store),
        colour: storeColour(one.store),
      })),
      memories: [2, MOST_MEMORIES],
      ratios: [5e-4, 1100],
    });
    const note =
      reached < MOST_MEMORIES ? `Measured to ${tally(reached)}…` : "Lines: theory. Dots: measured.";
    return svg`${marks}${label(box.right, 8, note, { anchor: "end", fill: colour.muted, size: 12 })}`;
  },

  describe({ series, reached }, { dim }) {
    const crossings = series.map(({ store, capacity, measuredCapacity }) => {
      const measured =
        measuredCapacity === null ? "not yet reached" : `measured ${tally(measuredCapacity)}`;
      return `${storeLabel(store)} at ${capacity === null ? "no finite count" : tally(capacity)} (${measured})`;
    });
    return `With ${dim}-dimensional keys, measured up to ${tally(reached)} memories. In theory interference matches the signal for ${list(crossings)}.`;
  },

  table: ({ series }) =>
    tableOf("store,memories,ratio,median_ratio,expected_ratio", {
      point: series.flatMap(({ store, measured }) =>
        measured.map((at) => [store, at.memories, at.ratio, at.medianRatio, at.expectedRatio]),
      ),
      curve: series.flatMap(({ store, expected }) =>
        expected.map(({ memories, ratio }) => ({ store, memories, expectedRatio: ratio })),
      ),
      capacity: series.map(({ store, capacity }) => ({ store, capacity })),
    }),

  result: ({ series, reached }) => ({
    reached,
    points: series.flatMap(({ measured }) => measured),
    capacities: series.map(({ store, capacity, measuredCapacity }) => ({
      store,
      expected: capacity,
      measured: measuredCapacity,
    })),
  }),
  fields: {
    reached: "The most memories measured so far",
    points: "The measurements, as `measure` returns them; 32 trials below 64 memories, else one",
    capacities:
      "For each store: `store`, and the `expected` and `measured` crossings of 1, or null",
  },
});
