import { svg } from "lit-html";
import { counted } from "../../formats/wording.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { percent, tally, whole } from "../../kit/text/format.ts";
import { curveChart } from "./curve.ts";
import { findings } from "./findings.ts";
import { growthChart } from "./growth.ts";
import { params, MATRICES, type Settings } from "./settings.ts";
import { accuracyTable } from "./table.ts";

const GUTTER = 36;

const matrixOf = ({ store }: Settings): (typeof MATRICES)[number] =>
  MATRICES.find(({ value }) => value === store) ?? MATRICES[0];

export default defineFigure({
  name: "accuracy",
  title: "How often a matrix is right, and how wide it must be",
  caption:
    "Each value is a word, and a read is right if its own word scores highest. Set your context to find the width that it needs.",
  params,
  height: { wide: 380, narrow: 490 },
  compute: (engine, settings, { progress }) => findings(engine, settings, progress),

  view(found, settings, frame) {
    const { width, height, narrow } = frame;
    const all = { left: 0, right: width, top: 0, bottom: height };
    const [first, second] = narrow
      ? [{ bottom: height / 2 - 14 }, { top: height / 2 - 6 }]
      : [{ right: (width - GUTTER) / 2 }, { left: (width + GUTTER) / 2 }];
    const paint = matrixOf(settings).colour;
    return svg`${curveChart(found, settings, paint, { ...all, ...first }, frame)}
      ${growthChart(found, settings, paint, { ...all, ...second }, frame)}`;
  },

  describe({ capacity, ratioCapacity, needed }, settings) {
    const { dim, vocabulary, context, target } = settings;
    const width = needed
      ? `a width of ${whole(needed.dim)}, which is ${tally(needed.numbers)} numbers`
      : "a width above a million";
    return (
      `${matrixOf(settings).label}${settings.store === "delta" ? ` at write strength ${settings.strength}` : ""}, ${dim} wide, choosing among ${whole(vocabulary)} words. In theory ` +
      `${percent(target)} of reads are right up to ${counted(capacity, "memory", tally)}, and the ratio ` +
      `reaches 1 at ${whole(ratioCapacity)}. To be right as often with ${tally(context)} memories takes ${width}.`
    );
  },

  table: accuracyTable,

  result: ({ points, capacity, ratioCapacity, measured, needed }) => ({
    points,
    capacity,
    ratioCapacity,
    widths: measured,
    requiredDim: needed?.dim ?? null,
    requiredNumbers: needed?.numbers ?? null,
  }),
  fields: {
    points:
      "At width `dim`: each measurement's `memories`, `accuracy`, `accuracyError` and `expectedAccuracy`",
    capacity: "The most memories with which that width meets the target, in theory",
    ratioCapacity: "The memories at which its ratio reaches 1, in theory",
    widths:
      "The same two for each measured width, with its `dim`, `numbers` and `measuredCapacity` or null",
    requiredDim: "The smallest width that meets the target with `context` memories, or null",
    requiredNumbers: "The numbers in a matrix of that width, or null",
  },
});
