import { MLP_DEFAULTS } from "#generated/catalogue.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { factsHeld, storeFacts } from "../../../engine/training/training.ts";
import { loadSummary } from "../../../figures/real-keys/stored.ts";
import { percent, roughly, whole } from "../../../kit/text/format.ts";
import { meanOverSeeds } from "../../store-numbers.ts";

const UNITS = 32;

async function wideFeatures(engine: Engine, memories: number): Promise<string> {
  const task = { dim: 64, units: 256, ownValues: true, memories };
  const recalled = async (seed: number): Promise<number> =>
    (await storeFacts(engine, "random-features", { ...task, seed })).recalled / memories;
  return percent(await meanOverSeeds(recalled));
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const layer = { units: UNITS, seed: 0 };
  const [trained, { held, parameters }, wider, squared, features, small] = await Promise.all([
    storeFacts(engine, "trained", { ...layer, memories: 512 }),
    factsHeld(engine, "trained", layer),
    factsHeld(engine, "trained", { ...layer, dim: 2 * MLP_DEFAULTS.dim }),
    factsHeld(engine, "trained", { ...layer, squared: true }),
    factsHeld(engine, "random-features", layer),
    storeFacts(engine, "random-features", { ...layer, memories: 64 }),
  ]);
  if (features.held >= UNITS) {
    throw new Error("The chapter says that random features hold fewer facts than units.");
  }
  return {
    units: whole(UNITS),
    featuresRecalled: whole(small.recalled),
    featuresHeld: whole(features.held),
    features256: await wideFeatures(engine, 256),
    features512: await wideFeatures(engine, 512),
    features1024: await wideFeatures(engine, 1024),
    trainedShare: percent(trained.recalled / 512),
    parameters: whole(parameters),
    held: roughly(held),
    widerParameters: whole(wider.parameters),
    widerHeld: roughly(wider.held),
    heldSquared: roughly(squared.held),
    bits: whole((held * Math.log2(MLP_DEFAULTS.classes)) / parameters),
    firing: percent(trained.firing),
    gpt2Active: percent((await loadSummary()).mlp.activeShare),
  };
}
