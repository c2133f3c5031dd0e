import { defineOutline } from "../../kit/figure/figure.ts";
import { NARROW_BELOW } from "../../kit/figure/frame.ts";
import { text } from "../../kit/figure/text.ts";
import { MODEL_PANEL } from "../../kit/model/panel.ts";

/** The prompts that have a recording, by the name on their button. */
export const EXAMPLES = {
  Mongolia: "The capital of Mongolia is the city of",
  Nigeria: "The capital of Nigeria is the city of",
  Name: "Dr. Zorblat came to tea. We thanked Dr.",
  Code: "for i in range(10):\n    print(",
};

/** In the wide layout the answer has a column of its own, and the model's button stands over it. */
export const SIDE = { share: 0.34, least: 280, gap: 36 };

const side = `max(${100 * SIDE.share}%, ${SIDE.least}px)`;

export default defineOutline({
  name: "next-word",
  title: "A language model picks the next token",
  caption:
    "Each token of the prompt climbs through the layers of SmolLM2-135M, and the top of the last column gives the next one. Press a candidate to add it.",
  params: {
    prompt: text({
      label: "Prompt",
      about: "The text for the model to continue",
      hint: "Type the start of a sentence",
      rows: 2,
      initial: EXAMPLES.Mongolia,
    }),
  },
  presetsLabel: () => "Recorded",
  presets: Object.entries(EXAMPLES).map(([label, prompt]) => ({ label, values: { prompt } })),
  height: { wide: 430, narrow: 540 },
  panel: { ...MODEL_PANEL, height: { ...MODEL_PANEL.height, wide: 76 } },
  styles: `@container (width >= ${NARROW_BELOW}px) {
    .field { float: left; width: calc(100% - ${side} - ${SIDE.gap}px); }
    .panel { width: ${side}; margin: 0 0 14px auto; }
  }`,
});
