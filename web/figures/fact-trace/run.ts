/** One swap, traced. The figure and its recordings both come from here. */
import type { Trace as CoreTrace } from "#generated/model/bindings.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { REACH, type Swapped, type Trace } from "../../engine/model/facts.ts";
import { unpacked } from "../../engine/runtime/arrays.ts";
import { Cache } from "../../engine/runtime/cache.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, Unusable, watching } from "../../kit/model/answer.ts";
import { filled, templateOf } from "../../kit/model/sentence.ts";
import type { Settings } from "./settings.ts";

export interface Swap {
  prompt: string;
  against: string;
}

export type View = Settings["view"];

/** The grid's share of the work. */
const GRID = 0.6;

/** Each at [layer][head]. */
export interface Heads {
  /** The last token's weight on all the subject's tokens. */
  onSubject: number[][];
  restored: number[][];
}

export interface Run extends Trace {
  layers: number;
  /** Null until the grid is whole. */
  heads: Heads | null;
}

export function swapOf(settings: Pick<Settings, "sentence" | "subject" | "other">): Swap {
  const [subject, other] = [settings.subject.trim(), settings.other.trim()];
  const template = templateOf(settings.sentence, subject);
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
  return { prompt: filled(template, subject), against: filled(template, other) };
}

/** The first and last token in which the two sentences differ. */
export function subjectOf({ tokens, partners, against }: Swapped): [first: number, last: number] {
  const differs = tokens.map(({ id }, i) => id !== against.tokens[partners[i] ?? -1]?.id);
  // One subject may be the other with words added, as in "Sudan" and "South Sudan".
  const moved = partners.findIndex((partner, i) => partner !== i);
  if (differs.includes(true)) return [differs.indexOf(true), differs.lastIndexOf(true)];
  return moved < 0 ? [tokens.length - 1, tokens.length - 1] : [moved, moved];
}

/** The layer from which the last token's stream restores most of the answer, once the grid is whole. */
export function handoverOf(
  { restored, answer, against }: Trace,
  layers: number,
): number | undefined {
  if (restored.length < layers || answer.id === against.answer.id) return undefined;
  const half = (answer.probability + against.probability) / 2;
  const layer = restored.findLastIndex((row) => row[row.length - 1] < half) + 1;
  return layer > 0 && layer < layers ? layer : undefined;
}

function gridOf({ tokens, answer, against, partners, restored }: CoreTrace): Trace {
  return unpacked({ tokens, answer, against, partners, restored });
}

const grids = new Cache<Trace>();
const heads = new Cache<Heads>();

/** Gives the grid as it fills, and then its heads. */
export async function* runTrace(
  model: LanguageModel,
  swap: Swap,
  view: View,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  const { layers } = model.config;
  const job = model.states("trace", { ...swap, activation: view, reach: REACH[view] }, signal);
  const partial = watching(job, ({ progress: share, result }) => {
    progress?.(GRID * share);
    return result && { ...gridOf(result), layers, heads: null };
  });
  const trace = grids.get([swap, view]) ?? rounded(gridOf(yield* partial));
  grids.set([swap, view], trace);
  if (!heads.get(swap)) yield { ...trace, layers, heads: null };
  const found = await heads.obtain(swap, async () => {
    const report = (share: number): void => progress?.(GRID + (1 - GRID) * share);
    const { weights, restored } = unpacked(
      await model.run("traceHeads", swap, { signal, progress: report }),
    );
    const [first, last] = subjectOf(trace);
    const onSubject = weights.map((layer) =>
      layer.map((head) => head.slice(first, last + 1).reduce((sum, weight) => sum + weight)),
    );
    return rounded({ onSubject, restored });
  });
  yield { ...trace, layers, heads: found };
}
