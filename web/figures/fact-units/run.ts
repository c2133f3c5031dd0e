/** One sentence's units, and what silencing them does. The figure and its recordings both come from here. */
import type { Ablated, Attribution } from "#generated/model/bindings.ts";
import type { Candidate, LanguageModel, Token } from "../../engine/model/language-model.ts";
import type { ContributingUnit, Unit } from "../../engine/model/facts.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded } from "../../kit/model/answer.ts";
import { COUNTS, STRONGEST } from "./settings.ts";

const COLUMNS_A_LAYER = 8;
const FAVOURITES = 6;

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
}

export interface Run {
  tokens: Token[];
  answer: Candidate;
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

export async function* runUnits(
  model: LanguageModel,
  prompt: string,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  const part = (from: number, to: number): Watch => ({
    signal,
    progress: (share) => progress?.(from + share * (to - from)),
  });
  const { layers, units } = model.config;
  const found = await model.run("units", { prompt, top: STRONGEST }, part(0, 0.1));
  const { tokens, answer, strongest, total, logit } = found;
  const asked = { units: strongest, answer: answer.id, top: FAVOURITES };
  const favourites = await model.run("promoted", asked, part(0.1, 0.4));
  const silence = (prompts: string[], units: Unit[], watch: Watch): Promise<Ablated[][]> =>
    model.run("ablate", { prompts, units, counts: COUNTS }, watch);
  const others = OTHER_FACTS.filter((other) => other !== prompt);
  const [silenced, ...controls] = await silence([prompt, ...others], strongest, part(0.4, 0.9));
  const [random] = await silence([prompt], await randomUnits(model, 0, signal), part(0.9, 0.99));
  const probabilities = (trials: Ablated[]): number[] =>
    trials.map(({ probability }) => probability);
  yield rounded({
    tokens,
    answer,
    layers,
    units,
    strongest: strongest.map((unit, i) => ({
      ...unit,
      favours: favourites[i].tokens.map(({ text, bytes }) => ({ text, ...(bytes && { bytes }) })),
      rank: favourites[i].rank,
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
