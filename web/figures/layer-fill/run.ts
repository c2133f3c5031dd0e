/** One layer, filled. The figure and its recording both come from here. */
import type { Fill, FillPoint } from "#generated/model/bindings.ts";
import { depthsOf } from "../../engine/model/editing.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Candidate } from "../../engine/model/facts.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, watching } from "../../kit/model/answer.ts";
import prepare from "./prepare.ts";
import { COUNTRIES, factsFor, OLD_FACTS, SIZES } from "./settings.ts";

export interface Point extends Omit<FillPoint, "probes"> {
  /** How many of the old facts still get the token that they got before. */
  kept: number;
  /** The likeliest token after the watched sentence. */
  watched: Candidate | null;
}

export interface Run extends Pick<Fill, "names" | "crowding" | "oldKeys"> {
  layers: number;
  units: number;
  points: Point[];
  /** Before any writing. */
  watched: Candidate | null;
}

const NOTHING: Fill = { points: [], probes: [], names: [], crowding: null, oldKeys: 0 };

/** For each model, the values that have been found so far. */
const found = new WeakMap<LanguageModel, Record<string, number[]>>();

/** Gives the points as they come. Without `prepared`, the values are found first. */
export async function* runFill(
  model: LanguageModel,
  prepared: Record<string, number[]> | undefined,
  prompt: string,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  const { layers, units } = model.config;
  const runOf = ({ points, probes: before, ...rest }: Fill): Run =>
    rounded({
      ...rest,
      layers,
      units,
      watched: before.at(OLD_FACTS.length) ?? null,
      points: points.map(({ probes, ...point }) => ({
        ...point,
        kept: OLD_FACTS.filter((_, i) => probes[i].id === before[i].id).length,
        watched: probes.at(OLD_FACTS.length) ?? null,
      })),
    });
  const values = prepared ?? found.get(model) ?? {};
  const share = prepared ? 0 : 0.5;
  found.set(model, values);
  for (const [i, [answer, find]] of Object.entries(prepare).entries()) {
    if (answer in values) continue;
    yield runOf(NOTHING);
    values[answer] = await find(model, signal);
    progress?.((share * (i + 1)) / COUNTRIES.length);
  }
  const answers = Object.entries(values).map(([answer, value]) => ({ answer, value }));
  const probes = prompt === "" ? OLD_FACTS : [...OLD_FACTS, prompt];
  const job = model.states(
    "fill",
    { ...factsFor(depthsOf(model)), seed: 0, answers, sizes: SIZES, probes },
    signal,
  );
  // Every state is offered, since a pause takes hold only where the figure yields.
  const whole = yield* watching(job, (state) => {
    progress?.(share + (1 - share) * state.progress);
    return runOf(state.result ?? NOTHING);
  });
  yield runOf(whole);
}
