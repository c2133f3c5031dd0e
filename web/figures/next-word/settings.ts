import { text } from "../../kit/figure/text.ts";

/** The prompts that have a recording, by the name on their button. */
export const EXAMPLES = {
  Mongolia: "The capital of Mongolia is the city of",
  Nigeria: "The capital of Nigeria is the city of",
  Name: "Dr. Zorblat came to tea. We thanked Dr.",
  Code: "for i in range(10):\n    print(",
};

/** In the wide layout the answer has a column of its own, and the model's button stands over it. */
export const SIDE = { share: 0.34, least: 280, gap: 36 };

export const params = {
  prompt: text({
    label: "Prompt",
    about: "The text for the model to continue",
    hint: "Type the start of a sentence",
    rows: 2,
    initial: EXAMPLES.Mongolia,
  }),
};
