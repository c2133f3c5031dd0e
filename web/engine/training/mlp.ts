import type { Engine } from "../runtime/engine.ts";
import { finishRun } from "./run.ts";
import type { Run } from "./run.ts";

/** Facts that pair a random key with one of `classes` answers, and a layer of `units` for them. */
export interface MlpTask {
  memories: number;
  units: number;
  seed: number;
  dim?: number;
  classes?: number;
  /** ReLU² in place of ReLU, for a trained layer. */
  squared?: boolean;
  /** For random features: every fact has its own random value in place of a class. */
  ownValues?: boolean;
}

export const MLP_DEFAULTS = { dim: 16, classes: 16, squared: false, ownValues: false, steps: 500 };

/** A layer holds a set of facts if it recalls this share of them. */
export const HELD_SHARE = 0.99;

export type Construction = "unit-per-fact" | "random-features";
export type Method = Construction | "trained";

/** What a layer does when it is given each key in turn. */
export interface Readout {
  /** A row of unit activations for each fact. */
  hidden: Float64Array;
  /** The answer that scores strictly highest, or -1 if none does. */
  guesses: Int32Array;
  labels: Int32Array;
  /** How many guesses are right. */
  recalled: number;
  /** The share of activations that are not zero. */
  firing: number;
  parameters: number;
}

export function mlpRun(task: MlpTask): Run {
  return { binding: "trainMlp", args: { ...MLP_DEFAULTS, ...task } };
}

export function readMlp(engine: Engine, task: MlpTask, state: Float32Array): Promise<Readout> {
  return engine.call("readMlp", { ...MLP_DEFAULTS, ...task, state });
}

/** Builds or trains a layer, and reads every fact back. */
export async function storeFacts(engine: Engine, method: Method, task: MlpTask): Promise<Readout> {
  if (method !== "trained") {
    const binding = method === "unit-per-fact" ? "oneUnitPerFact" : "randomFeatures";
    return engine.call(binding, { ...MLP_DEFAULTS, ...task });
  }
  return readMlp(engine, task, (await finishRun(engine, mlpRun(task))).state);
}

export interface Holding {
  method: Method;
  units: number;
  parameters: number;
  /** The most facts that the layer was seen to hold. */
  held: number;
}

/** The search starts between no facts and this many for each unit. */
const SEARCH_CEILING = { "unit-per-fact": 2, "random-features": 4, trained: 32 };
const SEARCH_PRECISION = 1 / 32;

/** Bisects on the number of facts, with a fresh layer for each try. */
export async function factsHeld(
  engine: Engine,
  method: Method,
  task: Omit<MlpTask, "memories">,
): Promise<Holding> {
  let held = 0;
  let failed = SEARCH_CEILING[method] * task.units;
  let parameters = 0;
  while (failed - held > Math.max(1, held * SEARCH_PRECISION)) {
    const memories = Math.round((held + failed) / 2);
    const readout = await storeFacts(engine, method, { ...task, memories });
    parameters = readout.parameters;
    if (readout.recalled >= HELD_SHARE * memories) held = memories;
    else failed = memories;
  }
  return { method, units: task.units, parameters, held };
}
