import type { LayerSettings, RandomDatabase } from "#generated/bindings.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { trainOnRandomFacts } from "../../../engine/training/training.ts";
import { loadFacts } from "../../../kit/facts/facts.ts";
import { percent, whole } from "../../../kit/text/format.ts";
import { meanOverSeeds } from "../../store-numbers.ts";

const WIDE_VALUES = { qkDim: 1, voDim: 8 };
const WIDE_QUERIES = { qkDim: 8, voDim: 1 };

async function tables(engine: Engine): Promise<Record<string, string>> {
  const animals = (await loadFacts(engine, "animals", 0)).database;
  const countries = (await loadFacts(engine, "countries", 0)).database;
  const { facts, lower, upper } = await engine.call("rankBounds", { database: animals });
  return {
    animalFacts: whole(facts),
    animalLower: whole(lower),
    animalUpper: whole(upper),
    animalTerms: whole((await engine.call("decompose", { database: animals })).length),
    countryFacts: whole((await engine.call("rankBounds", { database: countries })).facts),
    countryTerms: whole((await engine.call("decompose", { database: countries })).length),
  };
}

/** The run that mm-fact-training opens on, and those that phrases make of it. */
async function openingRun(engine: Engine): Promise<Record<string, string>> {
  const settings = { ...WIDE_VALUES, seed: 0 };
  const database = await engine.call("randomDatabase", { seed: 0 });
  const { rankBound, parameters } = await engine.call("layerSize", { database, settings });
  const shown = async (frozen: Partial<LayerSettings>): Promise<string> =>
    percent((await trainOnRandomFacts(engine, { ...settings, ...frozen })).recalled);
  return {
    layerBound: whole(rankBound),
    parameters: whole(parameters),
    databaseLower: whole((await engine.call("rankBounds", { database })).lower),
    confident: percent((await trainOnRandomFacts(engine, settings)).confident),
    additiveShown: await shown({ frozenAttention: true }),
    frozenShown: await shown({ frozenEmbeddings: true }),
  };
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const recall = (
    layer: Omit<LayerSettings, "seed">,
    recipe?: Omit<RandomDatabase, "seed">,
  ): Promise<number> =>
    meanOverSeeds(
      async (seed) => (await trainOnRandomFacts(engine, { ...layer, seed }, recipe)).recalled,
    );
  const additive = { ...WIDE_VALUES, frozenAttention: true };
  const shares = {
    additiveOwn: await recall(additive, { ownObjects: true }),
    wideValues: await recall(WIDE_VALUES),
    wideQueries: await recall(WIDE_QUERIES),
    wideValuesLong: await recall({ ...WIDE_VALUES, steps: 10_000 }),
    wideQueriesLong: await recall({ ...WIDE_QUERIES, steps: 10_000 }),
    twoSix: await recall({ qkDim: 2, voDim: 6 }, { predicates: 8 }),
    oneSeven: await recall({ qkDim: 1, voDim: 7 }, { predicates: 8 }),
  };
  if (shares.twoSix <= shares.oneSeven) {
    throw new Error("The chapter says that widths (2, 6) beat (1, 7) with 8 predicates.");
  }
  return {
    ...(await tables(engine)),
    ...(await openingRun(engine)),
    ...Object.fromEntries(Object.entries(shares).map(([name, share]) => [name, percent(share)])),
  };
}
