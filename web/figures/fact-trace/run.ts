/** One sentence, traced. The figure and its recordings both come from here. */
import type { Trace as CoreTrace } from "#generated/model/bindings.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { REACH, type Swapped, type Trace } from "../../engine/model/facts.ts";
import { unpacked } from "../../engine/runtime/arrays.ts";
import { Cache } from "../../engine/runtime/cache.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, Unusable, watching } from "../../kit/model/answer.ts";
import { answersTo, type Answers } from "../../kit/model/following.ts";
import { filled, templateOf } from "../../kit/model/sentence.ts";
import type { Settings } from "./settings.ts";

/** A prompt, and either the sentence that it is swapped for or the part that gets noise. */
export type Spoiling = { prompt: string } & ({ against: string } | { subject: string });

export type View = Settings["view"];

/** As in ROME, but with half its draws, since the reader waits for each. */
const NOISE = { noise: 3, draws: 5 };

/** The grid's share of the work, where there are heads to measure too. */
const GRID = 0.6;

export interface Heads {
  /** At [layer][head]: the last token's weight on the subject, less any on the first token. */
  onSubject: number[][];
  /** Its weight on the first token. */
  resting: number[][];
  restored: number[][];
}

export interface Run extends Trace {
  layers: number;
  answers: Answers;
  /** The positions that got noise. */
  noised: number[];
  /** Null until the grid is whole, and under noise. */
  heads: Heads | null;
}

export function spoilingOf(
  settings: Pick<Settings, "sentence" | "subject" | "other"> & Partial<Pick<Settings, "spoil">>,
): Spoiling {
  const [subject, other] = [settings.subject.trim(), settings.other.trim()];
  const template = templateOf(settings.sentence, subject);
  const prompt = filled(template, subject);
  if (settings.spoil === "noise") return { prompt, subject };
  if (other === "")
    throw new Unusable(
      "There is nothing to swap for",
      "Type a second subject, with another answer.",
    );
  if (other === subject) {
    throw new Unusable(
      "The two sentences are the same",
      "Every state would be copied onto its twin, and nothing would change. Swap the subject for one with another answer.",
    );
  }
  return { prompt, against: filled(template, other) };
}

export const keyOf = (spoiling: Spoiling): string => JSON.stringify(spoiling);

/** The first and last token that is spoilt. */
export function subjectOf(run: Swapped & Pick<Run, "noised">): [first: number, last: number] {
  const { tokens, partners, against, noised } = run;
  if (noised.length > 0) return [noised[0], noised[noised.length - 1]];
  const differs = tokens.map(({ id }, i) => id !== against.tokens[partners[i] ?? -1]?.id);
  // One subject may be the other with words added, as in "Sudan" and "South Sudan".
  const moved = partners.findIndex((partner, i) => partner !== i);
  if (differs.includes(true)) return [differs.indexOf(true), differs.lastIndexOf(true)];
  return moved < 0 ? [tokens.length - 1, tokens.length - 1] : [moved, moved];
}

/** Whether the spoiling takes enough from the answer for a share of that to mean something. */
export function hidesAnswer({ answer, against }: Swapped): boolean {
  return answer.probability - against.probability > Math.max(0.02, 0.3 * answer.probability);
}

/** How much of what the spoiling took comes back. It may pass 0 or 1. */
export function shareRestored({ answer, against }: Swapped, probability: number): number {
  return (probability - against.probability) / (answer.probability - against.probability);
}

/** The layer from which the last token's stream restores most of the answer, once the grid is whole. */
export function handoverOf(trace: Trace, layers: number): number | undefined {
  const { restored } = trace;
  if (restored.length < layers || !hidesAnswer(trace)) return undefined;
  const layer =
    restored.findLastIndex((row) => shareRestored(trace, row[row.length - 1]) < 0.5) + 1;
  return layer > 0 && layer < layers ? layer : undefined;
}

type Grid = Trace & Pick<Run, "noised">;

function gridOf({ tokens, answer, against, partners, restored, noised }: CoreTrace): Grid {
  return { ...unpacked({ tokens, answer, against, partners, restored }), noised: [...noised] };
}

const grids = new Cache<Grid>();
const heads = new Cache<Heads>();

/** Gives the grid as it fills, and then its heads. */
export async function* runTrace(
  model: LanguageModel,
  spoiling: Spoiling,
  { view, answer }: Pick<Settings, "view" | "answer">,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  const swaps = "against" in spoiling;
  const { prompt } = spoiling;
  const against = swaps ? spoiling.against : undefined;
  const answers = await answersTo(model, { prompt, against, answer }, { signal });
  // One token is followed, since each later one looks at the subject again for itself.
  const { lead, token } = answers.followed;
  const request = {
    ...spoiling,
    ...(swaps ? { against: spoiling.against + lead } : NOISE),
    prompt: prompt + lead,
    token: token.id,
  };
  const key = [model.name, request];
  const rest = { layers: model.config.layers, answers, heads: null };
  const job = model.states("trace", { ...request, activation: view, reach: REACH[view] }, signal);
  const partial = watching(job, ({ progress: share, result }) => {
    progress?.((swaps ? GRID : 1) * share);
    return result && { ...gridOf(result), ...rest };
  });
  const trace = grids.get([key, view]) ?? rounded(gridOf(yield* partial));
  grids.set([key, view], trace);
  if (!heads.get(key)) yield { ...trace, ...rest };
  if (!swaps) return;
  const found = await heads.obtain(key, async () => {
    const report = (share: number): void => progress?.(GRID + (1 - GRID) * share);
    const { weights, restored } = unpacked(
      await model.run("traceHeads", request, { signal, progress: report }),
    );
    const on = (first: number, last: number): number[][] =>
      weights.map((layer) =>
        layer.map((head) => head.slice(first, last + 1).reduce((sum, weight) => sum + weight, 0)),
      );
    const [first, last] = subjectOf(trace);
    return rounded({ onSubject: on(Math.max(1, first), last), resting: on(0, 0), restored });
  });
  yield { ...trace, ...rest, heads: found };
}
