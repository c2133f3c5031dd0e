import { describe, expect, test } from "vitest";
import { finished } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { refinedCurve, roughCurve } from "../../web/engine/sweep/sweep.ts";
import { completed } from "../../web/engine/runtime/operation.ts";

const engine = openEngine();

describe("what the ratio leaves out", () => {
  test("at its capacity, softmax gives the target 0.14% of the weight", async () => {
    const full = { store: "softmax", dim: 64, memories: 1_272_264, seed: 0, columns: 1 };
    const { targetShare } = await completed(engine.run("recall", full));
    // The sum of a million weights is within 0.2% of its mean, so rounding is the larger error.
    expect(100 * targetShare).toBeCloseTo(0.14, 2);
  });

  test("a million memories cost a gated store 128 million numbers, and a matrix 4,096", async () => {
    const size = { dim: 64, valueDim: 64, memories: 1e6 };
    expect(await engine.call("storeSize", { ...size, store: "softmax" })).toEqual({
      numbers: 128e6,
      perMemory: 128,
    });
    expect((await engine.call("storeSize", { ...size, store: "outer-product" })).numbers).toBe(
      4096,
    );
  });

  test("bad arguments are named", async () => {
    const shape = { store: "relu", dim: 64, seed: 0, others: 10, bins: 10 };
    await expect(engine.call("gateShape", { ...shape, store: "least-squares" })).rejects.toThrow(
      /least-squares has none/,
    );
    await expect(engine.call("gateShape", { ...shape, sharpness: 0 })).rejects.toThrow(/sharpness/);
    await expect(
      engine.call("storeSize", { store: "relu", dim: 64, valueDim: NaN, memories: 1 }),
    ).rejects.toThrow(/valueDim/);
  });
});

describe("a measured capacity", () => {
  const memories = Array.from({ length: 22 }, (_, i) => 2 ** i);

  test("stops soon after the crossing, and refining brings it close to theory", async () => {
    const options = { store: "relu2", dim: 16, memories };
    const rough = await finished(roughCurve(engine, options));
    expect(rough.points.at(-1).memories).toBe(512);
    const { capacity } = await refinedCurve(engine, options, rough);
    // 16 trials of 64 queries and 192 other keys, each with a relative variance of 14.3; a pair
    // of queries shares its similarity, which at most doubles that.
    expect(Math.abs(capacity / 193 - 1)).toBeLessThan(4 * Math.sqrt((2 * 14.3) / (16 * 64 * 192)));
  });

  test("is null if the memories run out first", async () => {
    const curve = await finished(
      roughCurve(engine, { store: "softmax", dim: 64, memories: [2, 200] }),
    );
    expect(curve.capacity).toBeNull();
    expect(curve.points).toHaveLength(2);
  });
});
