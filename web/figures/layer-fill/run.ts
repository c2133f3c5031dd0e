/** One layer, filled. The figure and its recording both come from here. */
import type { Fill, FillPoint } from "#generated/model/bindings.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Candidate } from "../../engine/model/facts.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, watching } from "../../kit/model/answer.ts";
import { FACTS, OLD_FACTS, SIZES } from "./settings.ts";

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

/** Gives the points as they come. `values` are those of prepared.json. */
export async function* runFill(
  model: LanguageModel,
  values: Record<string, number[]>,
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
  const answers = Object.entries(values).map(([answer, value]) => ({ answer, value }));
  const probes = prompt === "" ? OLD_FACTS : [...OLD_FACTS, prompt];
  const job = model.states("fill", { ...FACTS, seed: 0, answers, sizes: SIZES, probes }, signal);
  // Every state is offered, since a pause takes hold only where the figure yields.
  const whole = yield* watching(job, (state) => {
    progress?.(state.progress);
    return runOf(state.result ?? NOTHING);
  });
  yield runOf(whole);
}
