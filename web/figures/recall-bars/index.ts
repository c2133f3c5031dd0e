import { STORES } from "#generated/catalogue.ts";
import { svg } from "lit-html";
import { published } from "../../engine/runtime/operation.ts";
import { counted } from "../../formats/wording.ts";
import { storeColour } from "../../kit/draw/theme.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { seed } from "../../kit/figure/params.ts";
import { show } from "../../kit/figure/host-params.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { dim, memories, sharpness, store, storeLabel } from "../../kit/stores/params.ts";
import { tally } from "../../kit/text/format.ts";
import { bars, firstMemory } from "./bars.ts";
import { gauge, showRatio, verdict } from "./gauge.ts";

/** More than any layout has room for; the view merges them to fit. */
const COLUMNS = 512;

export default defineFigure({
  name: "recall-bars",
  title: "The weight of every memory in one recall",
  caption:
    "A query asks for the red memory, and every other bar leaks into the answer. The store is full once the leaks together outweigh it.",
  params: {
    store: store("outer-product"),
    memories: memories(48),
    dim: dim(),
    sharpness: sharpness({
      when: (values) =>
        STORES.some(({ name, usesSharpness }) => usesSharpness && name === values.store),
    }),
    seed: seed(),
    show: show({ about: "basics has no controls for the store or sharpness", parts: ["basics"] }),
  },
  styles: `&[data-show="basics"] :is(.cells > .pills, .slider:has([name=sharpness]), .switch, .more) { display: none; }`,

  compute(engine, { store, memories, dim, sharpness, seed }, { progress }) {
    const settings = { store, memories, dim, seed, sharpness: sharpness ?? undefined };
    return published(engine.run("recall", { ...settings, columns: COLUMNS }), progress);
  },

  height: { wide: 290, narrow: 310 },

  view(recall, { store, memories }, frame) {
    const { width, height, narrow } = frame;
    const paint = storeColour(store);
    const plot = {
      left: 38,
      top: 46,
      right: narrow ? width - 4 : width - 270,
      bottom: height - (narrow ? 126 : 28),
    };
    const dial = narrow
      ? { left: 0, right: width - 4, top: height - 94, bottom: height }
      : { left: width - 220, right: width, top: 0, bottom: height };
    return svg`${bars(recall, memories, paint, plot, frame)}${gauge(recall, memories, paint, dial, narrow)}`;
  },

  describe: ({ ratio, reached, capacity }, { store, dim }) =>
    `${storeLabel(store)} with ${tally(reached)} memories and ${dim}-dimensional keys. ` +
    `Interference is ${showRatio(ratio)} times the signal. ${verdict(ratio)}.` +
    (capacity === null ? "" : ` In theory the two match at ${counted(capacity, "memory", tally)}.`),

  table: ({ low, high, columns, targetColumn, ratio, expectedRatio, capacity }, { memories }) =>
    tableOf(
      "first_memory,last_memory,lowest_other_weight,highest_other_weight,holds_target",
      {
        column: Array.from(low, (lowest, column) => [
          firstMemory(column, columns, memories) + 1,
          firstMemory(column + 1, columns, memories),
          lowest,
          high[column],
          column === targetColumn,
        ]),
      },
      { ratio, expectedRatio, capacity },
    ),
  used: ({ reached }) => ({ memories: reached }),

  result: (recall) => ({
    ...recall,
    memories: recall.reached,
    fails: recall.ratio === null || recall.ratio >= 1,
  }),
  fields: {
    memories: "The memories measured so far; the attribute's value once ready",
    ratio: "Interference over signal, pooled over 64 queries as `measure` gives it",
    expectedRatio: "The ratio in theory",
    capacity: "The memories at which the ratio reaches 1 in theory",
    fails: "Whether the measured ratio has reached 1",
  },
});
