/** One layer, filled. The figure and its recording both come from here. */
import type { Fill, FillPoint } from "#generated/model/bindings.ts";
import { depthsOf } from "../../engine/model/editing.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Candidate } from "../../engine/model/facts.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, watching } from "../../kit/model/answer.ts";
import { loadWorld, quizOf } from "../../kit/world/world.ts";
import prepare from "./prepare.ts";
import { COUNTRIES, factsFor, realTowns, SIZES } from "./settings.ts";

export interface Point extends Omit<FillPoint, "probes" | "countries"> {
  /** The country that each old town gets now, or −1. */
  countries: number[];
  /** The likeliest token after the watched sentence. */
  watched: Candidate | null;
}

export interface Run extends Pick<Fill, "names" | "crowding" | "oldKeys"> {
  layers: number;
  units: number;
  /** The places, in `realTowns`, of those that the model knew. */
  oldTowns: number[];
  points: Point[];
  /** Before any writing. */
  watched: Candidate | null;
}

const NOTHING: Fill = {
  points: [],
  probes: [],
  oldTowns: new Int32Array(),
  names: [],
  crowding: null,
  oldKeys: 0,
};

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
  const runOf = ({ points, probes: before, oldTowns, ...rest }: Fill): Run =>
    rounded({
      ...rest,
      layers,
      units,
      watched: before.at(0) ?? null,
      oldTowns: [...oldTowns],
      points: points.map(({ probes, countries, ...point }) => ({
        ...point,
        countries: [...countries],
        watched: probes.at(0) ?? null,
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
  const probes = prompt === "" ? [] : [prompt];
  const world = await loadWorld(signal);
  const old = {
    quiz: quizOf(world),
    towns: realTowns(world).map(({ name, country }) => ({ name, country })),
  };
  const job = model.states(
    "fill",
    { ...factsFor(depthsOf(model)), seed: 0, answers, sizes: SIZES, probes, ...old },
    signal,
  );
  // Every state is offered, since a pause takes hold only where the figure yields.
  const whole = yield* watching(job, (state) => {
    progress?.(share + (1 - share) * state.progress);
    return runOf(state.result ?? NOTHING);
  });
  yield runOf(whole);
}
