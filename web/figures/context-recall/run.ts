/** One task, at every size. The figure and its recordings both come from here. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Foresight, Head, LookedUp } from "#generated/model/bindings.ts";
import { Cache } from "../../engine/runtime/cache.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, watching } from "../../kit/model/answer.ts";
import { significant } from "../../kit/text/format.ts";
import { BLINDED, SIZES, WINDOW, type Settings } from "./settings.ts";
import { NAMES, WORDS } from "./pairs.ts";
import { PROSE } from "./prose.ts";

const QUESTIONS = 48;
/** A smaller weight would be under a pixel high. */
const FAINTEST = 0.004;

/** A head can have a fine ratio and yet leave nearly all its weight on the first token. */
const FETCHING = 0.1;

export type Task = Pick<Settings, "line" | "reminded">;
export type Bar = [position: number, weight: number, token: string];

/** One for each of `BLINDED`. */
export interface Trial {
  heads: Head[];
  right: number;
  /** How well the same blinded model reads a passage of a novel. */
  prose: Foresight;
}

/** Its lists have an entry for each head, at layer × heads + head. */
export interface Size {
  pairs: number;
  tokens: number;
  asked: number;
  right: number;
  trials: Trial[];
  ratio: number[];
  /** On the target, on average. */
  weight: number[];
  sharpness: number[];
  /** The first question. A recording has the bars of only some heads. */
  example: {
    question: string;
    word: string;
    said: string;
    length: number;
    target: number;
    bars: (Bar[] | null)[];
  };
}

export interface Run {
  layers: number;
  heads: number;
  sizes: Size[];
}

function sizeOf(pairs: number, found: LookedUp, trials: Trial[], heads: number): Size {
  const { weights, tokens, target } = found.example;
  const { length } = tokens;
  const bars = weights.flatMap((layer) =>
    Array.from({ length: heads }, (_, head) =>
      [...layer.subarray(head * length, (head + 1) * length)].flatMap((weight, i): Bar[] =>
        weight >= FAINTEST || i === target ? [[i, weight, tokens[i]]] : [],
      ),
    ),
  );
  const brief = (number: number): number => Number(number.toPrecision(3));
  return rounded({
    pairs,
    tokens: found.tokens,
    asked: found.count,
    right: found.right,
    trials,
    ratio: Array.from(found.ratio, brief),
    weight: Array.from(found.weight, (weight) => Number(weight.toFixed(2))),
    sharpness: Array.from(found.sharpness, brief),
    example: {
      question: tokens.slice(found.tokens).join("").trim(),
      word: tokens[target],
      said: found.example.said,
      length,
      target,
      bars,
    },
  });
}

/** During a live run, the nearest that it has reached. */
export function sizeAt({ sizes }: Run, pairs: number): Size | undefined {
  return sizes.findLast((size) => size.pairs <= pairs);
}

export function within({ layers, heads }: Run, settings: Settings): Settings {
  const { layer, head } = settings;
  return { ...settings, layer: Math.min(layer, layers - 1), head: Math.min(head, heads - 1) };
}

/** Heads in order of their ratio, the lowest first. Those that fetch next to nothing come last. */
export function ranked({ ratio, weight }: Size): number[] {
  const idle = (head: number): number => Number(weight[head] < FETCHING);
  return [...ratio.keys()].sort((a, b) => idle(a) - idle(b) || ratio[a] - ratio[b]);
}

/** A ratio of two vanishing weights would mean nothing. */
export function standingOf({ ratio, weight }: Size, head: number): string {
  return weight[head] === 0 && ratio[head] > 1
    ? "next to no weight on the target"
    : `ratio ${significant(ratio[head])}`;
}

const readings = new Cache<Foresight>();

async function trialsOf(
  model: LanguageModel,
  found: LookedUp,
  signal?: AbortSignal,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const [i, right] of [found.right, ...found.blinded].entries()) {
    const heads = found.best.slice(0, BLINDED[i]);
    const blind = heads.toSorted((a, b) => a.layer - b.layer || a.head - b.head);
    const read = (): Promise<Foresight> =>
      model.run("prose", { text: PROSE, blind, window: WINDOW }, { signal });
    trials.push({ heads, right, prose: await readings.obtain([model.name, blind], read) });
  }
  return trials;
}

/** Gives the sizes as they come. */
export async function* runContext(
  model: LanguageModel,
  { line, reminded }: Task,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  const { layers, heads, context } = model.config;
  let run: Run = { layers, heads, sizes: [] };
  for (const [i, pairs] of SIZES.entries()) {
    // Twice the pairs would not fit in a short context, such as GPT-2's.
    if (2 * (run.sizes.at(-1)?.example.length ?? 0) > context) return;
    const options = {
      line,
      reminded,
      pairs,
      names: NAMES,
      words: WORDS,
      questions: QUESTIONS,
      blind: BLINDED.slice(1),
      window: WINDOW,
    };
    // Each size takes about as long as all those before it.
    const [from, to] = [SIZES[i - 1] ?? 0, pairs].map((size) => size / SIZES[SIZES.length - 1]);
    const found = yield* watching(
      model.states("lookUp", options, signal),
      ({ progress: share }) => {
        progress?.(from + share * (to - from));
        return run;
      },
    );
    const size = sizeOf(pairs, found, await trialsOf(model, found, signal), heads);
    yield (run = { ...run, sizes: [...run.sizes, size] });
  }
}
