import type { StoreName } from "#generated/bindings.ts";
import { STORES } from "#generated/catalogue.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import { label } from "../../kit/draw/marks.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { choice, seed } from "../../kit/figure/params.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { dim, sharpness, storeLabel } from "../../kit/stores/params.ts";
import { roughly, tally, whole } from "../../kit/text/format.ts";
import { binEdge, gatePlot, interferencePlot } from "./plots.ts";

const OTHERS = 50_000;
const BINS = 100;
const IN_VIEW: readonly StoreName[] = ["outer-product", "relu", "relu2", "relu3"];
const GATED = STORES.filter(({ gate }) => gate);
const READOUT_WIDTH = 200;

function measuredText(capacity: number | null): string {
  return capacity === null ? "too many to measure" : `measured ${roughly(capacity, 3)}`;
}

function readout(
  store: StoreName,
  capacity: number,
  measured: number | null,
  frame: Frame,
): SVGTemplateResult {
  const fill = storeColour(store);
  const muted = { fill: colour.muted };
  const formula = GATED.find(({ name }) => name === store)?.formula ?? "";
  if (frame.narrow) {
    const end = { anchor: "end" } as const;
    return svg`${label(0, 10, storeLabel(store), { fill, size: 16, bold: true })}
      ${label(0, 29, formula, { fill })}
      ${label(frame.width, 10, `holds ${tally(capacity)}`, { ...end, size: 16, bold: true })}
      ${label(frame.width, 29, measuredText(measured), { ...end, ...muted })}`;
  }
  const x = frame.width - READOUT_WIDTH + 16;
  return svg`${label(x, 44, "Gate", muted)}
    ${label(x, 70, storeLabel(store), { fill, size: 24, bold: true })}
    ${label(x, 96, formula, { fill, size: formula.length > 20 ? 13 : 15 })}
    ${label(x, 262, "Capacity", muted)}
    ${label(x, 288, tally(capacity), { size: 24, bold: true })}
    ${label(x, 314, measuredText(measured), muted)}`;
}

export default defineFigure({
  name: "gate-shape",
  title: "A gate over the similarities of random keys",
  caption:
    "Random keys crowd around similarity 0 and the target sits alone at 1. The less weight a gate gives the crowd, the more memories the store holds.",
  params: {
    store: choice<StoreName>({
      label: "Gate",
      initial: "relu2",
      options: GATED.map(({ name, label }) => ({
        value: name,
        label,
        colour: storeColour(name),
        folded: !IN_VIEW.includes(name),
      })),
    }),
    dim: dim(),
    sharpness: sharpness({
      place: "folded",
      when: (values) =>
        GATED.some(({ name, usesSharpness }) => usesSharpness && name === values.store),
    }),
    seed: seed({ place: "folded" }),
  },

  async compute(engine, { store, dim, sharpness, seed }) {
    const setting = { dim, ...(sharpness === null ? {} : { sharpness }) };
    const sample = { ...setting, seed, others: OTHERS, bins: BINS };
    const [shape, linear, [{ capacity }]] = await Promise.all([
      engine.call("gateShape", { ...sample, store }),
      engine.call("gateShape", { ...sample, store: "outer-product" }),
      engine.call("capacities", { ...setting, stores: [store] }),
    ]);
    if (capacity === null) throw new Error(`${storeLabel(store)} has no capacity in theory.`);
    return { shape, linear, capacity };
  },

  height: { wide: 430, narrow: 410 },

  view({ shape, linear, capacity }, { store }, frame) {
    const { width, height, narrow } = frame;
    const sides = { left: 30, right: narrow ? width - 8 : width - READOUT_WIDTH - 20 };
    const paint = storeColour(store);
    return svg`${readout(store, capacity, shape.measuredCapacity, frame)}
      ${gatePlot(shape, paint, { ...sides, top: narrow ? 74 : 28, bottom: 222 }, frame)}
      ${interferencePlot(shape, linear, paint, { ...sides, top: 260, bottom: height - 44 }, frame)}`;
  },

  describe: ({ shape, capacity }, { store, dim }) =>
    `The ${storeLabel(store)} gate, drawn over the similarities of ${whole(OTHERS)} random keys in ${dim} dimensions. ` +
    `The interference that gets through gives a capacity of ${tally(capacity)} in theory (${measuredText(shape.measuredCapacity)}).`,

  table: ({ shape, linear, capacity }) =>
    tableOf(
      "similarity_from,similarity_to,weight_from,weight_to,share_of_keys,expected_share,interference,outer_product_interference",
      {
        bin: Array.from(shape.shares, (share, bin) => [
          binEdge(bin, BINS),
          binEdge(bin + 1, BINS),
          shape.weights[bin],
          shape.weights[bin + 1],
          share,
          shape.expectedShares[bin],
          shape.interference[bin],
          linear.interference[bin],
        ]),
      },
      { capacity, measuredCapacity: shape.measuredCapacity },
    ),

  result: ({ shape, capacity }) => ({
    capacity,
    measuredCapacity: shape.measuredCapacity,
    shares: Array.from(shape.shares),
    interference: Array.from(shape.interference),
  }),
  fields: {
    capacity: "The memories at which the ratio reaches 1 in theory",
    measuredCapacity: "The same from the keys drawn; null if none of them got any weight",
    shares: "The share of the keys in each of the equal bins of similarity from −1 to 1",
    interference: "What each bin adds to the squared ratio, for each other memory",
  },
});
