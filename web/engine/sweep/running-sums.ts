import type { Plan, PlannedTarget, Step } from "#generated/bindings.ts";
import { Cache } from "../runtime/cache.ts";
import type { Engine } from "../runtime/engine.ts";

export type SumsCache = Cache<Float64Array>;

/** Shared by all figures. `measure` does without, since it is seldom asked the same twice. */
export const figureSums: SumsCache = new Cache();

/** Runs of sums are kept end to end, and merged once they are this many numbers long. */
const MERGE_LENGTH = 2 ** 15;

const NO_SUMS = new Float64Array();

/** Targets in one lane weigh keys the same way, so the smaller ones' sums are on the way. */
function laneOf({ store, sharpness }: PlannedTarget): string {
  return `${store} ${sharpness}`;
}

function join(before: Float64Array, after: Float64Array): Float64Array {
  const joined = new Float64Array(before.length + after.length);
  joined.set(before);
  joined.set(after, before.length);
  return joined;
}

/** One trial's pass over the keys. Steps must be started in order, and may then overlap. */
export class RunningSums {
  readonly #engine: Engine;
  readonly #plan: Plan;
  readonly #trial: number;
  readonly #cache: SumsCache | undefined;
  /** The largest target of each lane. */
  readonly #lanes = new Map<string, PlannedTarget>();
  /** Each lane's sums over the slices closed so far. */
  #closed = Promise.resolve(new Map<string, Float64Array>());

  constructor(engine: Engine, plan: Plan, trial: number, cache?: SumsCache) {
    this.#engine = engine;
    this.#plan = plan;
    this.#trial = trial;
    this.#cache = cache;
    for (const target of plan.targets) {
      const largest = this.#lanes.get(laneOf(target))?.memories ?? 0;
      if (target.streamed && target.memories > largest) this.#lanes.set(laneOf(target), target);
    }
  }

  /** Takes a step, and gives each of `targets`, which end in its slice, the sums of all its keys. */
  async take(step: Step, targets: PlannedTarget[]): Promise<Float64Array[]> {
    const continuing = [...this.#lanes.values()]
      .filter((lane) => step.closesSlice && lane.memories > step.end)
      .map((lane) => ({ ...lane, memories: step.end }));
    const summed = Promise.all([this.#closed, this.#sumSlice(step, [...targets, ...continuing])]);
    const runs = summed.then(([closed, sumsOf]) => {
      return (target: PlannedTarget): Float64Array =>
        target.streamed ? join(closed.get(laneOf(target)) ?? NO_SUMS, sumsOf(target)) : NO_SUMS;
    });
    if (step.closesSlice) this.#closed = runs.then((runsOf) => this.#close(continuing, runsOf));
    const [runsOf] = await Promise.all([runs, this.#closed]);
    return targets.map(runsOf);
  }

  async #sumSlice(
    step: Step,
    targets: PlannedTarget[],
  ): Promise<(target: PlannedTarget) => Float64Array> {
    const slice = { setup: this.#plan.setup, trial: this.#trial, first: step.first };
    const sliceKey = JSON.stringify(slice);
    const keyOf = (target: PlannedTarget): string =>
      `${sliceKey} ${laneOf(target)} ${target.memories}`;

    const found = new Map<string, Float64Array>();
    const missing = new Map<string, PlannedTarget>();
    for (const target of targets.filter(({ streamed }) => streamed)) {
      const cached = this.#cache?.get(keyOf(target));
      if (cached) found.set(keyOf(target), cached);
      else missing.set(keyOf(target), target);
    }
    if (missing.size > 0) {
      const runs = await this.#engine.call(
        "sumKeys",
        { ...slice, targets: [...missing.values()] },
        { long: step.slow },
      );
      [...missing.keys()].forEach((key, i) => {
        found.set(key, runs[i]);
        this.#cache?.set(key, runs[i]);
      });
    }
    return (target) => found.get(keyOf(target)) ?? NO_SUMS;
  }

  async #close(
    lanes: PlannedTarget[],
    runsOf: (target: PlannedTarget) => Float64Array,
  ): Promise<Map<string, Float64Array>> {
    const closed = lanes.map(async (lane) => {
      let sums = runsOf(lane);
      if (sums.length >= MERGE_LENGTH) {
        const args = { setup: this.#plan.setup, store: lane.store, runs: sums };
        sums = await this.#engine.call("mergeSums", args);
      }
      return [laneOf(lane), sums] as const;
    });
    return new Map(await Promise.all(closed));
  }
}
