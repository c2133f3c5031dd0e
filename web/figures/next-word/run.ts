/** One prompt, put to the model. The figure and its recordings both come from here. */
import type { Candidate, LanguageModel, Token } from "../../engine/model/language-model.ts";
import type { Watch } from "../../kit/load/once.ts";

const CANDIDATES = 10;
const CONTINUED_TOKENS = 20;
/** Drawing every token would keep the page too busy to take the next key. */
const DRAW_EVERY_MS = 100;

export interface Run {
  tokens: Token[];
  next: Candidate[];
  layers: number;
  /** At `[token * layers + layer]`, to a thousandth. */
  attention: number[];
  mlp: number[];
  /** The new text so far. */
  continuation: string;
}

function thousandths(shares: Float32Array): number[] {
  return Array.from(shares, (share) => Math.round(1000 * share) / 1000);
}

/** Gives the prediction, and then the same again as the continuation grows. */
export async function* runPrompt(
  model: LanguageModel,
  prompt: string,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  progress?.(0);
  const { tokens, next, attention, mlp } = await model.predict(prompt, {
    top: CANDIDATES,
    signal,
    progress,
  });
  progress?.(1);
  const { layers } = model.config;
  const run = { tokens, next, layers, attention: thousandths(attention), mlp: thousandths(mlp) };
  yield { ...run, continuation: "" };
  let [continuation, drawnAt] = ["", performance.now()];
  for await (continuation of model.continuation(prompt, { tokens: CONTINUED_TOKENS, signal })) {
    if (performance.now() - drawnAt < DRAW_EVERY_MS) continue;
    drawnAt = performance.now();
    yield { ...run, continuation };
  }
  yield { ...run, continuation };
}
