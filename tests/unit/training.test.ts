import { describe, expect, test } from "vitest";
import { countryFacts } from "../../scripts/countries.ts";
import { meanOverSeeds } from "../../web/article/store-numbers.ts";
import { finished } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import {
  layerRun,
  trainOnRandomFacts,
  storeFacts,
  finishRun,
  followRun,
} from "../../web/engine/training/training.ts";
import bundled from "../../web/kit/facts/countries.json" with { type: "json" };

const engine = openEngine();

const held = (method, task) =>
  meanOverSeeds(
    async (seed) => (await storeFacts(engine, method, { ...task, seed })).recalled / task.memories,
  );

const recalled = (layer, recipe) =>
  meanOverSeeds(
    async (seed) => (await trainOnRandomFacts(engine, { ...layer, seed }, recipe)).recalled,
  );

describe("an MLP, averaged over seeds", () => {
  test("holds 512 facts in 32 trained units, but not 2,048", async () => {
    expect(await held("trained", { units: 32, memories: 512 })).toBeGreaterThanOrEqual(0.99);
    expect(await held("trained", { units: 32, memories: 2048 })).toBeLessThan(0.6);
  });

  test.each([
    [256, 1],
    [512, 0.93],
    [1024, 0.52],
  ])("of 256 random features recalls %i facts at about %f", async (memories, share) => {
    const task = { dim: 64, units: 256, ownValues: true, memories };
    expect(await held("random-features", task)).toBeCloseTo(share, 1);
  });
});

describe("an attention layer, averaged over seeds", () => {
  test("recalls 90% at widths (1, 8), and 20 points less at (8, 1)", async () => {
    const wideValues = await recalled({ qkDim: 1, voDim: 8 });
    expect(wideValues).toBeGreaterThanOrEqual(0.9);
    expect(wideValues - (await recalled({ qkDim: 8, voDim: 1 }))).toBeGreaterThanOrEqual(0.2);
  });

  test("can only add when its attention is frozen, which suits objects that are not shared", async () => {
    const layer = { qkDim: 1, voDim: 8, frozenAttention: true };
    expect(await recalled(layer, { ownObjects: true })).toBeGreaterThan(0.98);
    expect(await recalled(layer)).toBeCloseTo(0.51, 1);
  });
});

test("a run that is watched ends on the same bits as one that is not", async () => {
  const database = await engine.call("randomDatabase", { seed: 3 });
  const run = layerRun(database, { qkDim: 2, voDim: 3, seed: 3, steps: 100 });
  expect(await finished(followRun(engine, run, 7))).toEqual(await finishRun(engine, run));
});

test("the facts about countries are those of the package that they credit", () => {
  expect(bundled).toEqual(countryFacts());
});
