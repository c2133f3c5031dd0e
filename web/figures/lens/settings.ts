import type { Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { ANSWER_PARAM } from "../../kit/model/answer-row.ts";
import { subjectParam } from "../../kit/model/sentence.ts";

/** The sentences that have a recording, by the name on their button. */
export const EXAMPLES = {
  Kenya: "The capital of Kenya is the city of",
  France: "The capital of France is",
  Opposite: "The opposite of hot is",
  Name: "Dr. Okafor met Dr. Lindqvist. Later we thanked Dr. Okafor and Dr.",
};

/** The article's prediction opens this one. */
export const NIGERIA = "The capital of Nigeria is the city of";

export const params = {
  sentence: text({
    label: "Sentence",
    about: "The text for the model to continue",
    hint: "Type the start of a sentence",
    labelled: true,
    initial: EXAMPLES.Kenya,
  }),
  subject: subjectParam(),
  answer: ANSWER_PARAM,
};

export type Settings = Values<typeof params>;
