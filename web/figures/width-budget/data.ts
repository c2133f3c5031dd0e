import type { Engine } from "../../engine/runtime/engine.ts";
import { inOrder } from "../../engine/runtime/flow.ts";
import { layerRun, finishRun } from "../../engine/training/training.ts";
import type { ComputeContext } from "../../kit/figure/figure.ts";

export const WIDTHS = [1, 2, 4, 8];
/** The rank view's layers differ only in this width. At 4 the model's own width caps the rank. */
export const RANK_VO_DIMS = [1, 2, 4];
const RANK_QK_DIM = 2;
const REFERENCE_SUBJECTS = 80;
const GROWING_SUBJECTS = [8, 16, 24, 32, 48, 64, 80, 96, 120];

export type View = "widths" | "ranks";
export type Measure = "argmax" | "threshold";

interface Plan {
  qkDim: number;
  voDim: number;
  subjects: number;
  seed: number;
}

/** One layer, trained to the end on its own random database. */
export interface Trial extends Omit<Plan, "subjects">, Record<Measure, number> {
  facts: number;
  parameters: number;
  layerBound: number;
  lowerBound: number;
  upperBound: number;
}

export interface WidthBudget {
  trials: Trial[];
}

function plansFor(view: View, seed: number): Plan[] {
  return view === "widths"
    ? WIDTHS.flatMap((qkDim) =>
        WIDTHS.map((voDim) => ({ qkDim, voDim, subjects: REFERENCE_SUBJECTS, seed })),
      )
    : GROWING_SUBJECTS.flatMap((subjects) =>
        RANK_VO_DIMS.map((voDim) => ({ qkDim: RANK_QK_DIM, voDim, subjects, seed })),
      );
}

async function runTrial(engine: Engine, { subjects, ...settings }: Plan): Promise<Trial> {
  const database = await engine.call("randomDatabase", { subjects, seed: settings.seed });
  const [end, size, bounds] = await Promise.all([
    finishRun(engine, layerRun(database, settings)),
    engine.call("layerSize", { database, settings }),
    engine.call("rankBounds", { database }),
  ]);
  return {
    ...settings,
    facts: bounds.facts,
    parameters: size.parameters,
    layerBound: size.rankBound,
    lowerBound: bounds.lower,
    upperBound: bounds.upper,
    argmax: end.recalled,
    threshold: end.confident,
  };
}

/** Until the button is pressed, only one seed and half the databases train: under a second. */
export async function* widthBudget(
  engine: Engine,
  { view, seeds, seed }: { view: View; seeds: number; seed: number },
  { running, reset, progress }: ComputeContext<never>,
): AsyncGenerator<WidthBudget> {
  let trials: Trial[] = [];
  if (running || reset) yield { trials };
  if (reset) return;
  const plans = running
    ? Array.from({ length: seeds }, (_, i) => plansFor(view, (seed + i) % 2 ** 32)).flat()
    : plansFor(view, seed).filter(({ subjects }) => GROWING_SUBJECTS.indexOf(subjects) % 2 === 0);
  for await (const trial of inOrder(engine, plans, (plan) => runTrial(engine, plan))) {
    trials = [...trials, trial];
    progress(trials.length / plans.length);
    if (running || trials.length === plans.length) yield { trials };
  }
}

export interface Summary {
  scores: number[];
  mean: number;
  /** In words, for readings. */
  seeds: string;
}

/** One cell's scores over the seeds so far, or undefined before the first. */
export function summarise(
  trials: Trial[],
  qkDim: number,
  voDim: number,
  measure: Measure,
): Summary | undefined {
  const scores = trials
    .filter((one) => one.qkDim === qkDim && one.voDim === voDim)
    .map((one) => one[measure]);
  if (scores.length === 0) return undefined;
  const [low, high] = [Math.min(...scores), Math.max(...scores)].map((share) =>
    Math.round(100 * share),
  );
  return {
    scores,
    mean: scores.reduce((sum, score) => sum + score) / scores.length,
    seeds: scores.length === 1 ? "one seed" : `${low} to ${high}% over ${scores.length} seeds`,
  };
}
