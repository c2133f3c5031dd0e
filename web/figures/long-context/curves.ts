import type { SharpnessRuleName, Sweep } from "#generated/bindings.ts";
import { SHARPNESS_RULES } from "#generated/catalogue.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { type SweepOptions, sweep } from "../../engine/sweep/sweep.ts";
import { doublings, MOST_MEMORIES } from "../../kit/stores/params.ts";

export interface RulePoint {
  memories: number;
  /** After the rule. */
  sharpness: number;
  expectedRatio: number | null;
}

export interface RuleCurve {
  rule: SharpnessRuleName;
  label: string;
  line: RulePoint[];
  measured: (RulePoint & { ratio: number })[];
}

export interface RuleCurves {
  curves: RuleCurve[];
  reached: number;
}

type Setting = Pick<SweepOptions, "dim" | "sharpness" | "seed"> & { referenceLength: number };

export const SHORTEST = 16;
const MEASURED = doublings(SHORTEST, MOST_MEMORIES, 1);
/** Every length has its own exponentials, so these cost more than in other figures. */
const QUERIES = 32;
/** A short context holds too few pairs for one draw to be typical, and more draws cost little. */
const SHORT = { below: 2 ** 11, trials: 32 };

interface RuleSweep {
  ratios: Map<number, number>;
  reached: number;
  steps?: AsyncGenerator<Sweep>;
}

/** Measures the short contexts at once, and leaves the long ones to be stepped through. */
async function startSweep(engine: Engine, options: SweepOptions): Promise<RuleSweep> {
  const short = options.memories.filter((memories) => memories < SHORT.below);
  const long = options.memories.slice(short.length);
  const ratios = new Map<number, number>();
  if (short.length > 0) {
    const { points } = await finished(
      sweep(engine, { ...options, memories: short, trials: SHORT.trials }),
    );
    for (const { memories, ratio } of points) ratios.set(memories, ratio);
  }
  if (long.length === 0) return { ratios, reached: MOST_MEMORIES };
  return { ratios, reached: 0, steps: sweep(engine, { ...options, memories: long }) };
}

/** Softmax under every rule. Where two rules give one sharpness, it is measured once. */
export async function* ruleCurves(engine: Engine, setting: Setting): AsyncGenerator<RuleCurves> {
  const softmax = { ...setting, stores: ["softmax"] as const, queries: QUERIES };
  const lengths = [
    ...new Set([...doublings(SHORTEST, MOST_MEMORIES, 2), setting.referenceLength]),
  ].sort((a, b) => a - b);
  const lines = await Promise.all(
    SHARPNESS_RULES.map(async ({ name }) => {
      const [{ ratios, sharpness }] = await engine.call("expectedCurves", {
        ...softmax,
        sharpnessRule: name,
        memories: lengths,
      });
      return lengths.map((memories, i) => ({
        memories,
        sharpness: sharpness[i],
        expectedRatio: ratios[i],
      }));
    }),
  );
  const bare = SHARPNESS_RULES.map(({ name, label }, rule) => ({
    rule: name,
    label,
    line: lines[rule],
    measured: [],
  }));
  yield { curves: bare, reached: 0 };

  const wanted = lines.map((line) => line.filter(({ memories }) => MEASURED.includes(memories)));
  const owner = (rule: number, at: number): number =>
    wanted.findIndex((points) => points[at].sharpness === wanted[rule][at].sharpness);

  const sweeps = await Promise.all(
    SHARPNESS_RULES.map(({ name }, rule) => {
      const memories = MEASURED.filter((_, at) => owner(rule, at) === rule);
      return startSweep(engine, { ...softmax, sharpnessRule: name, memories });
    }),
  );

  // The sweep that is furthest behind goes next, so that the curves grow together.
  for (let reached = 0; reached < MOST_MEMORIES;) {
    const behind = sweeps.reduce((a, b) => (b.reached < a.reached ? b : a));
    const step = await behind.steps?.next();
    if (step && !step.done) {
      for (const { memories, ratio } of step.value.points) behind.ratios.set(memories, ratio);
      behind.reached = step.value.reached;
    } else {
      behind.reached = MOST_MEMORIES;
    }
    const before = reached;
    reached = Math.min(...sweeps.map((one) => one.reached));
    if (reached === before) continue;
    const curves = bare.map((curve, rule) => ({
      ...curve,
      measured: wanted[rule].flatMap((point, at) => {
        const ratio = sweeps[owner(rule, at)].ratios.get(point.memories);
        return ratio === undefined ? [] : { ...point, ratio };
      }),
    }));
    yield { curves, reached };
  }
}
