import { FACT_LIMITS, NO_OBJECT } from "#generated/catalogue.ts";
import { nothing, svg } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { factSource, fileOf, loadFacts, type FactsInput } from "../../kit/facts/facts.ts";
import { OWN_FACTS } from "../../kit/facts/own-facts.ts";
import { defineFigure, type ComputeContext } from "../../kit/figure/figure.ts";
import { count, seed } from "../../kit/figure/params.ts";
import { show } from "../../kit/figure/host-params.ts";
import { chosenTerm, rankInWords, type FactTensor } from "./data.ts";
import { EDITOR, editor, EDITOR_STYLES, factList, factsAsText } from "./editor.ts";
import { argmaxInset } from "./inset.ts";
import { rankBars, termFactors, termList } from "./rank.ts";
import { slices } from "./slices.ts";
import { tensorTable } from "./table.ts";

const ARGMAX_WORDS = {
  title: "Argmax raises a matrix’s rank",
  caption:
    "The dot products of vectors round a circle make a matrix of low rank. Keeping only the largest in each row gives one of full rank.",
};

export default defineFigure({
  name: "fact-tensor",
  title: "A table of facts as a tensor",
  caption:
    "Each predicate is a slice, with a 1 for every fact. Edit the table, paste your own or drop a CSV file. The fewer terms that sum to the tensor, the more regular its facts.",
  wordsFor: ({ show }) => (show === "argmax" ? ARGMAX_WORDS : undefined),
  params: {
    facts: factSource("animals"),
    term: count({
      label: "Term",
      about: "The term of the decomposition that stands out, counted from 1",
      min: 1,
      max: FACT_LIMITS.facts,
      initial: 1,
      place: "none",
      drawOnly: true,
    }),
    vectors: count({
      label: "Vectors",
      about: "How many stand round the circle of the aside",
      min: 3,
      max: 16,
      initial: 8,
      place: "folded",
    }),
    seed: seed({
      label: "New random facts",
      place: "folded",
      when: ({ facts }) => facts === "random",
    }),
    show: show({ about: "The tensor and its terms, or the aside", parts: ["terms", "argmax"] }),
  },
  input: OWN_FACTS,

  async compute(engine, values, { input }: ComputeContext<FactsInput>): Promise<FactTensor> {
    const facts = await loadFacts(engine, values.facts, values.seed, input);
    const [bounds, terms, circle] = await Promise.all([
      engine.call("rankBounds", { database: facts.database }),
      engine.call("decompose", { database: facts.database }),
      engine.call("argmaxCircle", { count: values.vectors }),
    ]);
    const text = input?.text ?? factsAsText(facts);
    return { facts, text, bounds, terms, circle };
  },

  height: { wide: 436, narrow: 582 },
  heightFor: ({ show }) =>
    show === "argmax"
      ? { wide: 220, narrow: 150 }
      : { wide: 436, narrow: show === "all" ? 582 : 478 },
  panel: {
    place: "above",
    height: { wide: EDITOR.height, narrow: 190 },
    showsErrors: true,
    render: editor,
  },
  styles: `${EDITOR_STYLES} &[data-show="argmax"] :is(.panel, .pills[role]) { display: none; }`,

  view(data, { term, show }, frame) {
    const { width, height, narrow } = frame;
    const chosen = chosenTerm(data, term);
    const row = (top: number, bottom: number, left = 0, right = width): Box => ({
      left,
      right,
      top,
      bottom,
    });
    if (show === "argmax") {
      const side = Math.min(height - 56, width / 4);
      const left = width / 2 - 2 * side;
      return argmaxInset(data.circle, row(0, height, left, width - left), side);
    }
    const lower = EDITOR.height + 16;
    const [listStart, listEnd] =
      width < 860 ? [196, width - 214] : [EDITOR.width + 28, width - 250];
    const [tensor, bars, list, aside] = narrow
      ? [row(0, 256), row(268, 368), row(374, 474), row(478, height)]
      : [
          row(0, EDITOR.height, EDITOR.width + 28, width - 4),
          row(lower, height, 0, listStart - 20),
          row(lower, height, listStart, listEnd),
          row(lower, height, listEnd + 24),
        ];
    return svg`${narrow ? nothing : factList(data.facts)}${slices(data, chosen, tensor, frame)}
      ${rankBars(data, bars)}${termList(data, chosen, list, frame)}${show === "all" ? argmaxInset(data.circle, aside) : nothing}`;
  },

  describe(data, { show }) {
    const { bounds, terms, facts, circle } = data;
    if (show === "argmax")
      return `The dot products of ${circle.vectors.length} vectors round a circle have rank ${circle.scoreRank}. Each row’s argmax raises that to ${circle.winnerRank}.`;
    const first = termFactors(terms[0], facts, 700).join(" ⊗ ");
    return `The tensor holds ${counted(bounds.facts, "fact")}. Slicing bounds its rank above by ${bounds.upper}, and flattening below by ${bounds.lower}. With the terms found, the rank is ${rankInWords(data)}. The first term is ${first}.`;
  },

  table: tensorTable,
  used: (data, { term }) => ({ facts: data.facts.source, term: chosenTerm(data, term) + 1 }),
  idle: (_, { show }) => {
    const aside = show === "argmax";
    return { facts: aside, term: aside, seed: aside, vectors: show === "terms" };
  },
  source: (data, { show }) => (show === "argmax" ? undefined : fileOf(data.facts)),

  result: ({ facts, bounds, terms }) => ({
    facts: bounds.facts,
    lowerBound: bounds.lower,
    upperBound: bounds.upper,
    terms: terms.map(({ subjects, predicates, object, insteadOf }) => ({
      subjects: Array.from(subjects, (id) => facts.subjects[id]),
      predicates: Array.from(predicates, (id) => facts.predicates[id]),
      object: facts.objects[object],
      insteadOf: insteadOf === NO_OBJECT ? null : facts.objects[insteadOf],
    })),
  }),
  fields: {
    facts: "The facts, counted",
    lowerBound: "On the tensor's rank, from flattening",
    upperBound: "On the tensor's rank, from slicing",
    terms:
      "An exact decomposition. Each term has `subjects`, `predicates`, an `object`, and the object it stands `insteadOf`, or null",
  },
});
