/** What the figure has to show for a prompt: a live run, a recorded one, or the reason for neither. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Watch } from "../../kit/load/once.ts";
import { answers, Unusable, type Answer as AnswerOf } from "../../kit/model/answer.ts";
import recordings from "./recordings.json" with { type: "json" };
import { runPrompt, type Run } from "./run.ts";

export type Answer = AnswerOf<Run> & { layers: number };

const RECORDED = new Map<string, Run>(Object.entries(recordings.runs));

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
  watch: Watch,
): AsyncGenerator<Answer, void, void> {
  const found = answers({
    model,
    noun: "prompt",
    recorded: () => RECORDED.get(checked(prompt)),
    live: (model) => runPrompt(model, checked(prompt), watch),
  });
  for await (const answer of found) yield { layers: recordings.config.layers, ...answer };
}
