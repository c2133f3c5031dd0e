import type { Engine } from "../runtime/engine.ts";
import { randomDatabase } from "./database.ts";
import type { Database, DatabaseRecipe } from "./database.ts";
import { finishRun } from "./run.ts";
import type { Checkpoint, Run } from "./run.ts";

/** A one-layer attention-only transformer, and how to train it. */
export interface LayerSettings {
  qkDim: number;
  voDim: number;
  seed: number;
  heads?: number;
  modelDim?: number;
  steps?: number;
  /** The probability at which a fact counts towards `confident`. */
  threshold?: number;
  frozenEmbeddings?: boolean;
  /** Holds every head's attention at a half. */
  frozenAttention?: boolean;
}

export const LAYER_DEFAULTS = {
  heads: 2,
  modelDim: 8,
  steps: 1000,
  threshold: 0.95,
  frozenEmbeddings: false,
  frozenAttention: false,
};

export function layerRun(database: Database, settings: LayerSettings): Run {
  const args = { ...LAYER_DEFAULTS, ...settings, database };
  return { binding: "trainLayer", args };
}

/** Trains a layer to the end on a random database that its seed also draws. */
export async function trainOnRandomFacts(
  engine: Engine,
  settings: LayerSettings,
  recipe: Omit<DatabaseRecipe, "seed"> = {},
): Promise<Checkpoint> {
  const database = await randomDatabase(engine, { ...recipe, seed: settings.seed });
  return finishRun(engine, layerRun(database, settings));
}

export interface LayerSize {
  parameters: number;
  /** Wong's bound on the layer tensor's rank: modelDim + heads × voDim × predicates. */
  headBound: number;
  /** modelDim × predicates. */
  widthBound: number;
  /** The tighter of the two. */
  rankBound: number;
}

export function layerSize(
  engine: Engine,
  database: Database,
  settings: LayerSettings,
): Promise<LayerSize> {
  return engine.call("layerSize", layerRun(database, settings).args);
}

/** What a layer says when asked each pair, in the order of `Database.answers`. */
export interface LayerAnswers {
  /** Candidates for each pair: the highest logits in order, and always the right object. */
  listed: number;
  /** pairs × listed */
  candidates: Int32Array;
  /** pairs × listed */
  probabilities: Float32Array;
  /** pairs × listed × (1 + heads): the direct path and each head, less its mean over objects. */
  parts: Float32Array;
  /** pairs × heads: the share paid to the subject. */
  attention: Float32Array;
}

export function askLayer(
  engine: Engine,
  database: Database,
  settings: LayerSettings,
  state: Float32Array,
): Promise<LayerAnswers> {
  return engine.call("askLayer", { ...layerRun(database, settings).args, state });
}
