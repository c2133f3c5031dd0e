import type { MethodName } from "#generated/bindings.ts";
import { nothing, svg } from "lit-html";
import { counted } from "../../formats/wording.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { choice, count, seed } from "../../kit/figure/params.ts";
import { RUN_PARAM, show } from "../../kit/figure/host-params.ts";
import { percent, whole } from "../../kit/text/format.ts";
import { METHODS, runStep, superposition, unitsFor, superpositionTable } from "./data.ts";
import { factGrid, unitBars } from "./facts.ts";
import { sweepChart } from "./sweep.ts";

const MOST_FACTS = 2048;
const FACTS =
  "Each dot is a fact, lit if the layer recalls it. Pick one to see the hidden units that carry it.";
const CHART = "The chart shows the most facts that each method holds.";
const WORDS = {
  all: { title: "More facts than hidden units", caption: `${FACTS} ${CHART}` },
  facts: { title: "The facts that a layer recalls, and their hidden units", caption: FACTS },
  chart: {
    title: "The most facts that a layer holds, for its size",
    caption: `${CHART} The ring marks the layer that you set.`,
  },
};

export default defineFigure({
  name: "superposition",
  ...WORDS.all,
  wordsFor: ({ show }) => WORDS[show],
  params: {
    mode: choice<MethodName>({
      label: "Method",
      initial: "trained",
      options: (Object.keys(METHODS) as MethodName[]).map((value) => ({
        value,
        ...METHODS[value],
      })),
    }),
    units: count({ label: "Hidden units H", min: 8, max: 64, initial: 32 }),
    memories: count({ label: "Facts M", min: 1, max: MOST_FACTS, log: true, initial: 512 }),
    fact: count({
      label: "Fact",
      about: "The fact whose hidden units are shown, counted from 1",
      min: 1,
      max: MOST_FACTS,
      initial: 1,
      place: "none",
      drawOnly: true,
    }),
    seed: seed({ label: "New facts", place: "folded" }),
    run: RUN_PARAM,
    show: show({ about: "The facts with their units, or the chart", parts: ["facts", "chart"] }),
  },
  compute: superposition,
  run: { label: "Train", step: runStep, every: 33, when: ({ mode }) => mode === "trained" },

  height: { wide: 400, narrow: 462 },
  heightFor: ({ show }) => ({
    wide: show === "facts" ? 310 : 400,
    narrow: show === "all" ? 462 : 310,
  }),

  view(data, { mode, fact, show }, frame) {
    const { width, height, narrow } = frame;
    if (show === "chart")
      return sweepChart(data, { left: 0, top: 0, right: width, bottom: height }, frame);
    const both = show === "all";
    const right = narrow || !both ? width : Math.round(0.55 * width);
    const [gridEnd, unitsEnd] = narrow && both ? [202, 264] : [height - 104, height - 2];
    const chart = narrow ? { left: 0, top: unitsEnd + 8 } : { left: right + 40, top: 0 };
    return svg`
      ${factGrid(data, fact, METHODS[mode].colour, { left: 0, right, top: 0, bottom: gridEnd }, frame)}
      ${unitBars(data.readout, fact, { left: 0, right, top: gridEnd + (narrow ? 6 : 12), bottom: unitsEnd }, frame)}
      ${both ? sweepChart(data, { ...chart, right: width, bottom: height }, frame) : nothing}`;
  },

  describe: ({ readout, step, sweep }, { mode, units, memories, show }) =>
    show === "chart"
      ? `${sweep
          .filter((at) => at.units === sweep[sweep.length - 1].units)
          .map(
            (at) =>
              `${METHODS[at.method].label}: ${whole(at.parameters)} parameters hold ${counted(at.held, "fact")}.`,
          )
          .join(
            " ",
          )} The ring is at ${whole(readout.parameters)} parameters and ${counted(memories, "fact")}.`
      : `${METHODS[mode].label}${step === null ? "" : ` for ${counted(step, "step")}`}: ${units} hidden units with ${whole(readout.parameters)} parameters recall ${whole(readout.recalled)} of ${counted(memories, "fact")}. A key fires ${percent(readout.firing, 1)} of the units on average.`,

  table: superpositionTable,
  used: (_, { fact, memories }) => ({ fact: Math.min(fact, memories) }),
  idle: (_, { show }) => ({ fact: show === "chart" }),

  result: ({ readout, step, sweep }, { memories, fact }) => ({
    recalled: readout.recalled / memories,
    firing: readout.firing,
    parameters: readout.parameters,
    step,
    activations: unitsFor(readout, fact),
    sweep: sweep.map(({ method, ...rest }) => ({ mode: method, ...rest })),
  }),
  fields: {
    recalled: "The share of facts whose right answer scores highest",
    firing: "The share of hidden units that are not zero, averaged over the facts",
    parameters: "The layer's weights, counted",
    step: "Training steps taken, or null for a layer that is built",
    activations: "Each hidden unit's output for the picked fact",
    sweep: "For each `mode` and number of `units`: `parameters`, and the most facts `held` at 99%",
  },
});
