/** What the figure has to show for a prompt: a live run, a recorded one, or the reason for neither. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Watch } from "../../kit/load/once.ts";
import { answers, recorded, Unusable, type Answer as AnswerOf } from "../../kit/model/answer.ts";
import { RECORDED_SHAPE } from "../../kit/model/shape.ts";
import { runPrompt, type Run } from "./run.ts";

/** A recording comes with every prompt that has one. */
type Shown = Run & { recordedPrompts?: string[] };

export type Answer = AnswerOf<Shown> & { layers: number };

const recordings = recorded<Record<string, Run>>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

function checked(prompt: string): string {
  if (prompt !== "") return prompt;
  throw new Unusable(
    "The prompt is empty",
    "The model needs at least one token to go on from. Type a word or two.",
  );
}

export async function* answerTo(
  prompt: string,
  model: LanguageModel | undefined,
  watch: Watch & { signal: AbortSignal },
): AsyncGenerator<Answer, void, void> {
  const found = answers<Shown>({
    model,
    noun: "prompt",
    async recorded() {
      const runs = new Map(Object.entries(await recordings(watch.signal)));
      const run = runs.get(checked(prompt));
      return run && { ...run, recordedPrompts: [...runs.keys()] };
    },
    live: (model) => runPrompt(model, checked(prompt), watch),
  });
  for await (const answer of found) yield { layers: RECORDED_SHAPE.layers, ...answer };
}
