/** One prompt, through the lens. The figure and its recordings both come from here. */
import type { Candidate, LanguageModel, Token } from "../../engine/model/language-model.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded } from "../../kit/model/answer.ts";
import { answersTo, type Answers } from "../../kit/model/following.ts";

const GUESSES = 4;

export interface Run {
  tokens: Token[];
  answers: Answers;
  /** At the last token, for each layer, likeliest first. */
  guesses: Candidate[][];
  /** The followed token's probability after each layer. */
  chances: number[];
}

export async function* runLens(
  model: LanguageModel,
  prompt: string,
  answer: string,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  progress?.(0);
  const answers = await answersTo(model, { prompt, answer }, { signal, progress });
  const request = {
    prompt: prompt + answers.followed.lead,
    top: GUESSES,
    answer: answers.followed.token.id,
  };
  const lens = await model.run("lens", request, { signal });
  yield rounded({
    tokens: lens.tokens,
    answers,
    guesses: lens.guesses.map(([last]) => last),
    chances: [...lens.answer],
  });
}

/** The layer from which the followed token stays the best guess, if it ends as that. */
export function arrivalOf({ guesses, answers }: Run): number | undefined {
  const layer = guesses.findLastIndex(([best]) => best.id !== answers.followed.token.id) + 1;
  return layer < guesses.length ? layer : undefined;
}
