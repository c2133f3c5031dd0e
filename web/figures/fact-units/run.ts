/** One sentence's units, and what silencing them does. The figure and its recordings both come from here. */
import type { Ablated, Attribution, Firing } from "#generated/model/bindings.ts";
import type { Candidate, LanguageModel, Token } from "../../engine/model/language-model.ts";
import type { ContributingUnit, Unit } from "../../engine/model/facts.ts";
import { Cache } from "../../engine/runtime/cache.ts";
import { loadCode } from "../../kit/load/code.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, watching } from "../../kit/model/answer.ts";
import { answersTo, type Answers } from "../../kit/model/following.ts";
import { COUNTS, STRONGEST } from "./settings.ts";

const COLUMNS_A_LAYER = 8;
const FAVOURITES = 6;
/** Of a text, on each side of the token at which a unit fires. */
const LETTERS = { before: 56, after: 24 };

/** The same units are silenced in these. */
export const OTHER_FACTS = [
  "The capital of Kenya is the city of",
  "The official language of Mexico is",
  "The Colosseum stands in the city of",
  "The opposite of hot is",
];

export interface StrongUnit extends ContributingUnit {
  favours: Omit<Token, "id">[];
  /** The answer's place among the tokens that it favours. */
  rank: number;
  /** Where it fires hardest in the sample. It is null until that has been read. */
  fires: Firing[] | null;
}

export interface Run {
  tokens: Token[];
  answers: Answers;
  /** The token that is followed. */
  answer: Candidate;
  /** The share of the sample that has been read. */
  sampled: number;
  layers: number;
  units: number;
  strongest: StrongUnit[];
  /** The range of the other units' contributions, in each of some equal runs of them. */
  low: number[];
  high: number[];
  total: number;
  logit: number;
  /** Each has an entry for each of `COUNTS`. */
  silenced: Ablated[];
  random: number[];
  others: { prompt: string; probabilities: number[] }[];
}

function rangesOf(
  { contributions, strongest }: Attribution,
  layers: number,
): Pick<Run, "low" | "high"> {
  const rest = contributions.slice();
  for (const { layer, unit } of strongest) rest[(layer * rest.length) / layers + unit] = 0;
  const size = rest.length / layers / COLUMNS_A_LAYER;
  const runs = Array.from({ length: layers * COLUMNS_A_LAYER }, (_, i) =>
    rest.subarray(i * size, (i + 1) * size),
  );
  return { low: runs.map((run) => Math.min(...run)), high: runs.map((run) => Math.max(...run)) };
}

export async function randomUnits(
  model: LanguageModel,
  seed: number,
  signal?: AbortSignal,
): Promise<Unit[]> {
  const { layers, units } = model.config;
  const order = await model.call("shuffled", { count: layers * units, seed, stream: 0 }, signal);
  return Array.from(order.subarray(0, STRONGEST), (place) => ({
    layer: Math.floor(place / units),
    unit: place % units,
  }));
}

async function measure(
  model: LanguageModel,
  sentence: string,
  named: string,
  { signal, progress }: Watch,
): Promise<Run> {
  const part = (from: number, to: number): Watch => ({
    signal,
    progress: (share) => progress?.(from + share * (to - from)),
  });
  const { layers, units } = model.config;
  const answers = await answersTo(model, { prompt: sentence, answer: named }, { signal });
  const prompt = sentence + answers.followed.lead;
  const request = { prompt, top: STRONGEST, answer: answers.followed.token.id };
  const found = await model.run("units", request, part(0, 0.1));
  const { tokens, answer, strongest, total, logit } = found;
  const asked = { units: strongest, answer: answer.id, top: FAVOURITES };
  const favourites = await model.run("promoted", asked, part(0.1, 0.4));
  const silence = (prompts: string[], units: Unit[], watch: Watch): Promise<Ablated[][]> =>
    model.run("ablate", { prompts, units, counts: COUNTS, answer: answer.id }, watch);
  const others = OTHER_FACTS.filter((other) => other !== prompt);
  const [silenced, ...controls] = await silence([prompt, ...others], strongest, part(0.4, 0.9));
  const [random] = await silence([prompt], await randomUnits(model, 0, signal), part(0.9, 0.99));
  const probabilities = (trials: Ablated[]): number[] =>
    trials.map(({ probability }) => probability);
  return rounded({
    tokens,
    answers,
    sampled: 0,
    answer,
    layers,
    units,
    strongest: strongest.map((unit, i) => ({
      ...unit,
      favours: favourites[i].tokens.map(({ text, bytes }) => ({ text, ...(bytes && { bytes }) })),
      rank: favourites[i].rank,
      fires: null,
    })),
    ...rangesOf(found, layers),
    total,
    logit,
    silenced,
    random: probabilities(random),
    others: others.map((other, i) => ({
      prompt: other,
      probabilities: probabilities(controls[i]),
    })),
  });
}

function clipped({ before, token, after, activation }: Firing): Firing {
  return {
    before:
      before.length > LETTERS.before ? before.slice(-LETTERS.before).replace(/^\S* /, "…") : before,
    token,
    after:
      after.length > LETTERS.after ? after.slice(0, LETTERS.after).replace(/ \S*$|$/, "…") : after,
    activation: Number(activation.toFixed(2)),
  };
}

const measured = new Cache<Run>();

/** Gives the units, and then again with their texts. A model reads the sample only once. */
export async function* runUnits(
  model: LanguageModel,
  sentence: string,
  named: string,
  watch: Watch = {},
): AsyncGenerator<Run> {
  const { signal, progress } = watch;
  const run = await measured.obtain([model.name, sentence, named], () =>
    measure(model, sentence, named, watch),
  );
  progress?.(1);
  yield run;
  const { SAMPLE: texts } = await loadCode(() => import("./sample.ts"), { signal });
  const reading = model.states("firing", { units: run.strongest, texts }, signal);
  const found = yield* watching(reading, ({ progress: sampled }) => ({ ...run, sampled }));
  const strongest = run.strongest.map((unit, i) => ({ ...unit, fires: found[i].map(clipped) }));
  yield { ...run, sampled: 1, strongest };
}
