import type { Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { subjectParam } from "../../kit/model/sentence.ts";
import { oneOf } from "../../kit/model/shape.ts";

/** The sentences that have a recording, by the name on their button, with a head worth opening. */
export const EXAMPLES = {
  Kenya: { sentence: "The capital of Kenya is the city of", layer: 23, head: 4 },
  "A list": {
    sentence: "Notes: Anna's cup, Paul's drum, Lucy's hat. Again: Lucy's hat, Paul's",
    layer: 18,
    head: 7,
  },
  "Subject first": { sentence: "France has its capital in the city of", layer: 23, head: 4 },
};

export const params = {
  sentence: text({
    label: "Sentence",
    about: "A prompt, whose last token does the recalling",
    hint: "Type the start of a sentence",
    labelled: true,
    initial: EXAMPLES.Kenya.sentence,
  }),
  subject: subjectParam(),
  layer: oneOf("layers", { label: "Layer", initial: EXAMPLES.Kenya.layer, drawOnly: true }),
  head: oneOf("heads", {
    label: "Head",
    initial: EXAMPLES.Kenya.head,
    drawOnly: true,
    place: "folded",
    drawn: true,
  }),
};

export type Settings = Values<typeof params>;
