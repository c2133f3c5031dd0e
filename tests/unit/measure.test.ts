import { STORES } from "#generated/catalogue.ts";
import { describe, expect, test } from "vitest";
import { measure } from "../../web/api/measure.ts";
import { finished } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { sweep } from "../../web/engine/sweep/sweep.ts";

const ALL = STORES.map(({ name }) => name);
const GATED = ALL.filter((name) => name !== "least-squares");
const SEEDS = Array.from({ length: 24 }, (_, seed) => seed);

const one = async (store, memories, options = {}) =>
  (await measure({ stores: [store], dim: 64, memories: [memories], ...options }))[0];

/** Holds the mean squared ratio over seeds to its expectation, within 4.5 standard errors. */
async function expectTheory(options) {
  const runs = await Promise.all(SEEDS.map((seed) => measure({ ...options, seed })));
  runs[0].forEach(({ store, memories, expectedRatio }, place) => {
    const shares = runs.map((points) => (points[place].ratio / expectedRatio) ** 2);
    const mean = shares.reduce((a, b) => a + b) / shares.length;
    const variance = shares.reduce((sum, x) => sum + (x - mean) ** 2, 0) / (shares.length - 1);
    const error = Math.sqrt(variance / shares.length);
    expect(Math.abs(mean - 1), `${store} at ${memories}`).toBeLessThan(4.5 * error);
    // Otherwise a noisy measurement could pass by being noisy.
    expect(error, `${store} at ${memories}`).toBeLessThan(0.04);
  });
}

describe("the medians that Wang published", () => {
  const POWERS = Array.from({ length: 11 }, (_, i) => 2 ** (i + 4));
  test.each([
    ["outer-product", POWERS, [0.46, 0.68, 0.97, 1.39, 1.97, 2.81, 3.9, 5.63, 8.01, 11.38, 15.9]],
    ["least-squares", POWERS, [0, 0, 0, 1, 1.72, 2.63, 3.81, 5.56, 7.95, 11.34, 15.91]],
    ["least-squares", [65, 66, 68, 72, 80, 96, 112], [0.08, 0.14, 0.23, 0.35, 0.49, 0.71, 0.86]],
  ])("%s, table %#", async (store, memories, published) => {
    const points = await measure({ stores: [store], dim: 64, memories, trials: 40 });
    // The table has two decimals, and its five seeds of real values leave it 3% of noise.
    points.forEach(({ medianRatio }, i) =>
      expect(Math.abs(medianRatio - published[i])).toBeLessThan(0.03 * published[i] + 0.01),
    );
  });

  test("near M = d the pooled ratio lies above the median", async () => {
    expect((await one("least-squares", 65, { trials: 100 })).ratio).toBeCloseTo(0.12, 2);
  });
});

describe("measurement agrees with theory", () => {
  test.each([2, 3, 16, 37, 64, 129])("for every gate at dim %i", (dim) =>
    expectTheory({ stores: GATED, dim, memories: [777, 4096] }),
  );

  test.each(["log", "log-beyond", "yarn"])("under the %s rule", (sharpnessRule) =>
    expectTheory({ stores: ["softmax"], dim: 64, memories: [300, 5000], sharpnessRule }),
  );

  test("with an inexact query", () =>
    expectTheory({ stores: GATED, dim: 32, memories: [1500], querySimilarity: 0.8 }));

  test("with a shared value", () =>
    expectTheory({ stores: GATED, dim: 32, memories: [1500], sharedValue: 0.01 }));

  test.each([
    [2, 0.9],
    [16, 0.972],
    [64, 0.992],
  ])("for least squares at M = 2 × %i, which lies a little below", async (dim, share) => {
    const trials = 4096 / dim;
    const point = await one("least-squares", 2 * dim, { dim, queries: 2 * dim, trials });
    expect(point.ratio / point.expectedRatio).toBeCloseTo(share, 2);
    // With every key a query, the read error is exact.
    expect(point.readError).toBeCloseTo(0.5, 6);
  });

  test("for softmax with two million keys", async () => {
    const { ratio, expectedRatio } = await one("softmax", 2 ** 21);
    // A squared weight's standard deviation is 6 times its mean, and there are 2²⁷ of them.
    expect(Math.abs(ratio / expectedRatio - 1)).toBeLessThan((4.5 * 6) / 2 / 2 ** 13.5);
  });
});

describe("where the estimates break", () => {
  test("least squares spikes at M = d when the query is inexact", async () => {
    const options = { dim: 64, memories: [32, 64, 128], querySimilarity: 0.95, trials: 300 };
    const [before, peak, after] = await measure({ stores: ["least-squares"], ...options });
    expect(before.medianRatio).toBeCloseTo(0.32, 1.7);
    // Queries of one trial share their nearly singular keys, so 300 trials leave 6% of noise.
    expect(Math.abs(peak.medianRatio / 3.7 - 1)).toBeLessThan(0.2);
    expect(after.medianRatio).toBeCloseTo(1.2, 1);
    expect(peak.expectedRatio).toBeNull();
  });

  test.each([
    ["outer-product", 19, 0.06],
    ["least-squares", 128, 0.06],
    ["relu2", 233, 0.06],
    ["softmax", 31_000, 0.15],
  ])("a skew of 1 leaves %s with about %i", async (store, capacity, tolerance) => {
    const memories = [0.7, 1, 1.4].map((share) => Math.round(share * capacity));
    const trials = Math.ceil(4096 / Math.min(capacity, 4096));
    const options = { stores: [store], dim: 64, memories, keySkew: 1, queries: 4096, trials };
    const { capacities, points } = await finished(sweep(openEngine(), options));
    expect(Math.abs(capacities[0].capacity / capacity - 1)).toBeLessThan(tolerance);
    expect(points[0].expectedRatio).toBeNull();
  });

  test("a shared value leaves the outer product's expectation alone", async () => {
    const { expectedRatio } = await one("outer-product", 65, { sharedValue: 0.5 });
    expect(expectedRatio).toBeCloseTo(1, 6);
  });
});

describe("the edges", () => {
  test("one memory has no interference, under any rule", async () => {
    for (const sharpnessRule of ["fixed", "log"]) {
      const points = await measure({ stores: ALL, dim: 2, memories: [1], sharpnessRule });
      const ratios = points.flatMap((p) => [p.ratio, p.medianRatio, p.expectedRatio]);
      expect(new Set(ratios)).toEqual(new Set([0]));
    }
  });

  test("sharpness 256 follows theory in two dimensions", () =>
    expectTheory({ stores: GATED, dim: 2, memories: [5000], sharpness: 256 }));

  test("a ratio far below the range of a float is still measured", async () => {
    const at = (sharpness) => one("softmax", 2, { sharpness, queries: 1 });
    // With one other key the ratio is exp(β(s − 1)), whatever s is.
    const [blunt, sharp] = [(await at(1)).ratio, (await at(256)).ratio];
    expect(sharp).toBeLessThan(1e-60);
    expect(Math.log(sharp) / Math.log(blunt)).toBeCloseTo(256, 2);
  });

  test.each([
    { dim: 4096, sharpness: 256, querySimilarity: 1e-9 },
    { dim: 2, sharpness: 1e-9, keySkew: 4, sharedValue: 1 },
  ])("%o gives finite numbers", async (options) => {
    const points = await measure({ stores: ALL, memories: [1, 2, 3, 50], ...options });
    const numbers = points.flatMap(Object.values).filter((value) => typeof value === "number");
    expect(numbers.filter((value) => !(value >= 0 && value < Infinity))).toEqual([]);
  });
});

describe("bad arguments", () => {
  test.each([
    [{ dim: NaN }, /dim.*NaN/],
    [{ dim: -4 }, /dim.*2 to 4,?096.*-4/],
    [{ dim: 2.5 }, /dim.*whole.*2\.5/],
    [{ dim: "64" }, /dim.*number/],
    [{ dim: undefined }, /dim/],
    [{ memories: [0] }, /memories.*0/],
    [{ memories: [1.5] }, /memories.*whole.*1\.5/],
    [{ memories: [2 ** 26 + 1] }, /memories.*67,?108,?865/],
    [{ memories: [] }, /memories.*at least one/],
    [{ memories: 8 }, /memories.*(array|list)/],
    [{ stores: ["relu9"] }, /unknown store "relu9".*softmax/],
    [{ stores: [] }, /stores.*at least one/],
    [{ sharpness: 0 }, /sharpness.*above 0/],
    [{ sharpness: Infinity }, /sharpness.*Infinity/],
    [{ sharpness: 200, sharpnessRule: "log", memories: [2 ** 20] }, /after its rule.*400/],
    [{ sharpnessRule: "cubic" }, /"cubic".*yarn/],
    [{ referenceLength: 1 }, /referenceLength/],
    [{ querySimilarity: 0 }, /querySimilarity/],
    [{ keySkew: 5 }, /keySkew.*5/],
    [{ sharedValue: -0.1 }, /sharedValue/],
    [{ queries: 4097 }, /queries/],
    [{ trials: 0 }, /trials/],
    [{ seed: -1 }, /seed/],
    [{ workers: 9 }, /workers.*9/],
    [{ sharpnes: 2 }, /unknown option "sharpnes"/],
    [{ dim: 4096, memories: [2 ** 26] }, /multiply-adds.*limit/],
  ])("%o is refused by name, and the engine works afterwards", async (bad, message) => {
    const good = { stores: ["softmax"], dim: 8, memories: [20] };
    const before = await measure(good);
    const error = await measure({ ...good, ...bad }).catch((error) => error);
    expect(error).toBeInstanceOf(RangeError);
    expect(error.message).toMatch(message);
    expect(await measure(good)).toEqual(before);
  });
});

describe("a job", () => {
  const JOB = { stores: ALL, dim: 37, memories: [100_003, 5, 38, 4097], trials: 2, seed: 7 };

  test("gives the same bits on 1, 2 and 8 workers, and in this release", async () => {
    const points = await measure({ ...JOB, workers: 1 });
    expect(await measure({ ...JOB, workers: 2 })).toEqual(points);
    expect(await measure({ ...JOB, workers: 8 })).toEqual(points);
    expect(points.find(({ store }) => store === "softmax").ratio).toMatchInlineSnapshot(
      `1.8722468261568121`,
    );
    expect(points.slice(0, 4).map(({ memories }) => memories)).toEqual(JOB.memories);
  });

  test("reports progress that rises to 1", async () => {
    const shares = [];
    await measure({ ...JOB, onProgress: (share) => shares.push(share) });
    expect(shares.length).toBeGreaterThan(4);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  test("stops when it is cancelled", async () => {
    const stop = new AbortController();
    let reports = 0;
    const onProgress = () => ++reports === 3 && stop.abort(new Error("enough"));
    const job = one("softmax", 2 ** 26, { signal: stop.signal, onProgress });
    await expect(job).rejects.toThrow("enough");
    expect(reports).toBe(3);
  });
});
