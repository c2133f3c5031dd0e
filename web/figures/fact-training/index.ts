import { FACT_LIMITS, LAYER_DEFAULTS } from "#generated/catalogue.ts";
import { svg } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { factSource, fileOf } from "../../kit/facts/facts.ts";
import { OWN_FACTS } from "../../kit/facts/own-facts.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { amount, choice, count, seed, type Param } from "../../kit/figure/params.ts";
import { RUN_PARAM, show } from "../../kit/figure/host-params.ts";
import { percent } from "../../kit/text/format.ts";
import { brief } from "../../kit/text/words.ts";
import { ASK_STYLES, askMenus, LOGITS_TOP } from "./ask.ts";
import { lossChart, recallChart } from "./curves.ts";
import { asked, candidatesFor, factTraining } from "./data.ts";
import { factGrid } from "./grid.ts";
import { logitBars } from "./logits.ts";
import { rankRanges } from "./ranks.ts";
import { trainingTable } from "./table.ts";

function askedPart(part: string, max: number): Param<number> {
  const about = `The ${part.toLowerCase()} that the layer is asked about, counted from 1`;
  return count({ label: part, about, min: 1, max, initial: 1, place: "none", drawOnly: true });
}

const LEARNS = "A one-layer attention-only transformer learns a table of facts in your browser.";
const WORDS = {
  all: {
    title: "Training an attention layer on facts",
    caption: `${LEARNS} Pick a fact to see its logits, split into the direct path and each head.`,
  },
  learning: {
    title: "The facts that an attention layer recalls as it trains",
    caption: `${LEARNS} Each cell is a fact, darker the better it is recalled.`,
  },
  answer: {
    title: "The parts of an attention layer’s answer",
    caption: `${LEARNS} Choose what to ask it, to see the logits split into the direct path and each head.`,
  },
  ranks: {
    title: "An attention layer’s rank, beside that of its facts",
    caption: `${LEARNS} Each cell is a fact, and the bars show where the two ranks must lie.`,
  },
};

export default defineFigure({
  name: "fact-training",
  ...WORDS.all,
  wordsFor: ({ show }) => WORDS[show],
  params: {
    facts: factSource("random"),
    qkDim: count({ label: "Query-key width", min: 1, max: 16, initial: 1 }),
    voDim: count({ label: "Value-output width", min: 1, max: 16, initial: 8 }),
    heads: count({
      label: "Heads n",
      min: 1,
      max: 4,
      initial: LAYER_DEFAULTS.heads,
      place: "folded",
    }),
    threshold: amount({
      label: "Threshold τ",
      about: "The probability at which a fact counts as recalled by threshold",
      min: 0.5,
      max: 0.999,
      stops: [0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.999],
      initial: LAYER_DEFAULTS.threshold,
      place: "folded",
    }),
    frozen: choice({
      label: "Frozen part",
      about: "What is kept from learning; frozen attention stays at a half",
      initial: "nothing",
      place: "folded",
      options: [
        { value: "nothing", label: "Train all" },
        { value: "attention", label: "Freeze attention" },
        { value: "embeddings", label: "Freeze embeddings" },
      ],
    }),
    seed: seed({ label: "New seed", place: "folded" }),
    subject: askedPart("Subject", FACT_LIMITS.subjects),
    predicate: askedPart("Predicate", FACT_LIMITS.predicates),
    run: RUN_PARAM,
    show: show({
      about: "The facts as they are learned, one answer's logits, or the facts with the ranks",
      parts: ["learning", "answer", "ranks"],
    }),
  },
  input: OWN_FACTS,
  compute: factTraining,
  run: { label: "Train", step: ({ now }) => now.step, every: 33 },

  height: { wide: 420, narrow: 452 },
  heightFor: ({ show }) =>
    show === "all"
      ? { wide: 420, narrow: 452 }
      : { wide: 220, narrow: show === "answer" ? 220 : 290 },
  panel: { place: "above", render: askMenus },
  styles: ASK_STYLES,

  view(data, values, frame) {
    const { width, height, narrow } = frame;
    const box = (left: number, right: number, top: number, bottom: number): Box => ({
      left,
      right,
      top,
      bottom,
    });
    const split = Math.round(narrow ? 0.42 * width : 0.62 * width);
    if (values.show === "answer") return logitBars(data, values, box(0, width, 0, height), frame);
    if (values.show !== "all") {
      const learning = values.show === "learning";
      const cut = learning ? 172 : height - 40;
      const [facts, beside] = narrow
        ? [box(0, width, 0, cut - 8), box(0, width, cut, height)]
        : [box(0, split, 0, height), box(split + 40, width, 0, height)];
      return svg`${factGrid(data, values, facts, frame)}${(learning ? recallChart : rankRanges)(data, beside, frame)}`;
    }
    const [grid, logits, loss, recall, ranks] = narrow
      ? [
          box(0, width, 114, 232),
          box(0, width, LOGITS_TOP.narrow, 406),
          box(0, split, 0, 108),
          box(split, width, 0, 108),
          box(0, width, 416, height),
        ]
      : [
          box(0, split, 0, 172),
          box(0, split, LOGITS_TOP.wide, height - 2),
          box(split + 40, width, 184, 312),
          box(split + 40, width, 0, 174),
          box(split + 40, width, 324, height),
        ];
    return svg`${factGrid(data, values, grid, frame)}${logitBars(data, values, logits, frame)}
      ${lossChart(data, loss, frame)}${recallChart(data, recall, frame)}${rankRanges(data, ranks, frame)}`;
  },

  describe(data, values) {
    const { now, bounds, size, facts } = data;
    const { subject, predicate, pair } = asked(data, values);
    const [best] = candidatesFor(data, pair);
    const { show } = values;
    return [
      `After ${counted(now.step, "step")} the layer recalls ${percent(now.recalled)} of ${counted(bounds.facts, "fact")} by argmax and ${percent(now.confident)} by threshold.`,
      (show === "all" || show === "ranks") &&
        `Its rank is at most ${size.rankBound}; the database's is from ${bounds.lower} to ${bounds.upper}.`,
      (show === "all" || show === "answer") &&
        `Asked ${brief(facts.subjects[subject])}, ${brief(facts.predicates[predicate])}, it says ${brief(facts.objects[best.object])} with probability ${percent(best.probability)}.`,
    ]
      .filter(Boolean)
      .join(" ");
  },

  table: trainingTable,
  used(data, values) {
    const { subject, predicate } = asked(data, values);
    return { facts: data.facts.source, subject: subject + 1, predicate: predicate + 1 };
  },
  idle: (_, { show }) => ({ threshold: show === "answer" }),
  source: ({ facts }) => fileOf(facts),

  result: (data, values) => ({
    ...data.now,
    facts: data.bounds.facts,
    parameters: data.size.parameters,
    layerBound: data.size.rankBound,
    lowerBound: data.bounds.lower,
    upperBound: data.bounds.upper,
    answers: candidatesFor(data, asked(data, values).pair).map(
      ({ object, probability, parts }) => ({
        object: data.facts.objects[object],
        probability,
        direct: parts[0],
        heads: parts.slice(1),
      }),
    ),
  }),
  fields: {
    recalled: "The share of facts recalled by argmax",
    confident: "The share of facts whose right object reaches the threshold",
    loss: "Mean cross-entropy, in nats",
    step: "Training steps taken",
    facts: "The facts, counted",
    parameters: "The layer's weights, counted",
    layerBound: "An upper bound on the layer tensor's rank",
    lowerBound: "On the database's rank, from flattening",
    upperBound: "On the database's rank, from slicing",
    answers:
      "For the pair asked, each leading `object` with its `probability` and its logit's parts, `direct` and `heads`",
  },
});
