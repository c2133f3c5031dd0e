import { show } from "../../kit/figure/host-params.ts";
import { choice, type Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { ANSWER_PARAM } from "../../kit/model/answer-row.ts";
import { modelParam } from "../../kit/model/recorded-models.ts";
import { oneOf } from "../../kit/model/shape.ts";

const CAPITAL = "The capital of {} is the city of";

/** The swaps that have a recording, by the name on their button. */
export const EXAMPLES = {
  Kenya: { sentence: CAPITAL, subject: "Kenya", other: "France" },
  Mongolia: { sentence: CAPITAL, subject: "Mongolia", other: "France" },
  Darwin: {
    sentence: "{} proposed the theory of",
    subject: "Charles Darwin",
    other: "Albert Einstein",
  },
  Zorblatia: { sentence: CAPITAL, subject: "Zorblatia", other: "France" },
};

const { sentence, subject, other } = EXAMPLES.Mongolia;

export const params = {
  sentence: text({
    label: "Sentence",
    about: "The start of a fact, holding the subject or {} in its place",
    labelled: true,
    initial: sentence,
  }),
  subject: text({ label: "Subject {}", labelled: true, initial: subject }),
  other: text({
    label: "Swapped for",
    about: "The other subject",
    labelled: true,
    initial: other,
    when: ({ spoil }) => spoil === "swap",
  }),
  answer: ANSWER_PARAM,
  view: choice({
    label: "What is restored",
    initial: "stream",
    options: [
      { value: "stream", label: "Stream" },
      { value: "attention", label: "Attention" },
      { value: "mlp", label: "MLPs" },
    ],
  }),
  layer: oneOf("layers", {
    label: "Open layer",
    about: "The layer whose heads are shown",
    initial: 23,
    drawOnly: true,
  }),
  spoil: choice({
    label: "How the subject is spoilt",
    initial: "swap",
    place: "folded",
    options: [
      { value: "swap", label: "Swap" },
      { value: "noise", label: "Noise" },
    ],
  }),
  model: modelParam(["smollm2-135m", "gpt2"], "folded"),
  show: show({ about: "map leaves out the heads", parts: ["map"] }),
};

export type Settings = Values<typeof params>;
