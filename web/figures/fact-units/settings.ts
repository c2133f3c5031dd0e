import { show } from "../../kit/figure/host-params.ts";
import { count, type Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { ANSWER_PARAM } from "../../kit/model/answer-row.ts";
import { subjectParam } from "../../kit/model/sentence.ts";

/** The sentences that have a recording, by the name on their button. */
export const EXAMPLES = {
  Kenya: "The capital of Kenya is the city of",
  Mongolia: "The capital of Mongolia is the city of",
  Brazil: "The official language of Brazil is",
  Gold: "The chemical symbol for gold is",
};

/** How many units are silenced in each trial. */
export const COUNTS = [0, 1, 2, 3, 5, 10, 20, 50, 100];
export const STRONGEST = 100;

export const params = {
  sentence: text({
    label: "Sentence",
    about: "The start of a fact",
    labelled: true,
    initial: EXAMPLES.Mongolia,
  }),
  subject: subjectParam(),
  answer: ANSWER_PARAM,
  silence: count({
    label: "Silenced",
    about: `How many of the strongest units are held at zero: ${COUNTS.join(", ")}`,
    min: 0,
    max: STRONGEST,
    stops: COUNTS,
    initial: 0,
    drawOnly: true,
  }),
  pick: count({
    label: "Unit picked",
    about: "Its place among the strongest, from 1",
    min: 1,
    max: STRONGEST,
    initial: 5,
    drawOnly: true,
  }),
  show: show({
    about:
      "unit shows what the picked one matches and favours, and silence what happens without the strongest",
    parts: ["unit", "silence"],
  }),
};

export type Settings = Values<typeof params>;
