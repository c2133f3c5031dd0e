/** Every head's weights at a prompt's last token. The figure and its recordings both come from here. */
import type { LanguageModel, Token } from "../../engine/model/language-model.ts";
import type { Watch } from "../../kit/load/once.ts";
import { Unusable } from "../../kit/model/answer.ts";
import { whole } from "../../kit/text/format.ts";

/** The result has a number for each of them in every head. */
const MOST_TOKENS = 512;

export interface Run {
  tokens: Token[];
  /** At [layer][head][token], to a thousandth. */
  weights: number[][][];
}

export async function* runHeads(
  model: LanguageModel,
  prompt: string,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  const { layers, heads } = model.config;
  const tokens = await model.tokenize(prompt, { signal });
  const { length } = tokens;
  if (length > MOST_TOKENS)
    throw new Unusable(`The sentence has ${whole(length)} tokens`, `It may have ${MOST_TOKENS}.`);
  if (length < 2)
    throw new Unusable("There is nothing to recall", "The sentence needs two tokens or more.");
  const record = Array.from({ length: layers }, (_, layer) => {
    return { activation: "weights" as const, layer, token: length - 1 };
  });
  const inquiry = { tokens: tokens.map(({ id }) => id), top: 0, record };
  const [{ recorded }] = await model.read([inquiry], { signal, progress });
  const weights = recorded.map((all) =>
    Array.from({ length: heads }, (_, head) =>
      Array.from(all.subarray(head * length, (head + 1) * length), (one) => Number(one.toFixed(3))),
    ),
  );
  yield { tokens, weights };
}

/** Positions after the first, by a head's weight on them, the heaviest first. */
export function recalled(weights: readonly number[]): number[] {
  return [...weights.keys()].slice(1).sort((a, b) => weights[b] - weights[a]);
}

/** The head that gives a token most weight. */
export function keenest({ weights }: Run, token: number): { layer: number; head: number } {
  const all = weights.flatMap((heads, layer) =>
    heads.map((own, head) => ({ layer, head, weight: own[token] })),
  );
  const { layer, head } = all.reduce((best, one) => (one.weight > best.weight ? one : best));
  return { layer, head };
}
