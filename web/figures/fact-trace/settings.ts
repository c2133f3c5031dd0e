import { choice, type Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { oneOf } from "../../kit/model/shape.ts";

const CAPITAL = "The capital of {} is the city of";

/** The swaps that have a recording, by the name on their button. */
export const EXAMPLES = {
  Mongolia: { sentence: CAPITAL, subject: "Mongolia", other: "France" },
  Brazil: { sentence: "The official language of {} is", subject: "Brazil", other: "Egypt" },
  "Eiffel Tower": {
    sentence: "The {} stands in the city of",
    subject: "Eiffel Tower",
    other: "Kremlin",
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
  }),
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
};

export type Settings = Values<typeof params>;
