import type { Checkpoint, Database, LayerSettings, RandomDatabase } from "#generated/bindings.ts";
import { LAYER_DEFAULTS } from "#generated/catalogue.ts";
import type { Engine } from "../runtime/engine.ts";
import { finishRun, type Run } from "./run.ts";

export function layerRun(database: Database, settings: LayerSettings): Run {
  return {
    steps: settings.steps ?? LAYER_DEFAULTS.steps,
    slice: (engine, from, until) => engine.call("trainLayer", { database, settings, from, until }),
  };
}

/** Trains a layer to the end on a random database that its seed also draws. */
export async function trainOnRandomFacts(
  engine: Engine,
  settings: LayerSettings,
  recipe: Omit<RandomDatabase, "seed"> = {},
): Promise<Checkpoint> {
  const database = await engine.call("randomDatabase", { ...recipe, seed: settings.seed });
  return await finishRun(engine, layerRun(database, settings));
}
