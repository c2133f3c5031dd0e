import { describe, expect, test } from "vitest";
import { analyze } from "../../web/api/index.ts";
import { analyzeKeys } from "../../web/engine/keys/analyze.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { gaussianKeys, plantPairs } from "./gaussian-keys.ts";
import { EXPECTED, fixtureBytes } from "./key-files.ts";

/** Pairs are sampled only among very many keys. This makes a few thousand enough. */
const sampleEarly = (keys, settings = {}, workers = 2) =>
  analyzeKeys(openEngine({ workers }), keys, { ...settings, mostPairWork: 0 });

const storeOf = ({ stores }, name) => stores.find(({ store }) => store === name);
const many = () => ({
  data: Float32Array.from(new Int8Array(fixtureBytes("many.npy").slice(128).buffer)),
  dim: 12,
});

describe("every pair is compared", () => {
  test("so 8,192 keys agree with NumPy's to 0.1%", async () => {
    const report = await analyze(many());
    expect(report).toMatchObject({ queries: 8192, exact: true });
    for (const [store, ratio] of Object.entries<number>(EXPECTED.ratios.all8192))
      expect(Math.abs(storeOf(report, store).ratio / ratio - 1), store).toBeLessThan(1e-3);
  });

  test("so one close pair in 5,000 keys is found whatever the seed", async () => {
    const keys = gaussianKeys(5000, 96);
    for (let c = 0; c < 96; c++)
      keys.data[4321 * 96 + c] = keys.data[17 * 96 + c] + (0.01 * c) / 96;
    const reports = [
      await analyze(keys, { seed: 1 }),
      await analyze(keys, { seed: 2, pairs: 300 }),
    ];
    for (const { closestPairs } of reports)
      expect(closestPairs[0]).toMatchObject({ first: 17, second: 4321 });
    const [one, other] = reports.map((report) => storeOf(report, "softmax").capacity);
    expect(one / other).toBeCloseTo(1, 4);

    const similarities = reports[1].closestPairs.map(({ similarity }) => similarity);
    expect(similarities).toHaveLength(300);
    expect(similarities).toEqual(similarities.toSorted((a, b) => b - a));
    expect(similarities.slice(0, 10)).toEqual(
      reports[0].closestPairs.map((pair) => pair.similarity),
    );
  });
});

describe("a sample of the pairs", () => {
  test("is within four standard errors of NumPy's, and says so", async () => {
    const report = await sampleEarly(many());
    expect(report).toMatchObject({ count: 8192, queries: 1024, exact: false });
    for (const [store, ratio] of Object.entries<number>(EXPECTED.ratios.all8192)) {
      const error = EXPECTED.errorsOf1024Queries[store];
      expect(Math.abs(storeOf(report, store).ratio / ratio - 1), store).toBeLessThan(4 * error);
    }
    expect(report.notes.join(" ")).toMatch(/far ones were sampled/);
  });

  test("agrees with `exact`, which samples nothing", async () => {
    const keys = gaussianKeys(4097, 8, (column) => 1 / (column + 1));
    const [sampled, exact] = [await sampleEarly(keys), await sampleEarly(keys, { exact: true })];
    expect([sampled.queries, exact.queries]).toEqual([1024, 4097]);
    expect(exact.notes.join(" ")).not.toMatch(/sample/);
    // One query's squared interference varies by up to about its mean: 3% over 1,024, half in a ratio.
    sampled.stores.forEach(({ ratio }, i) =>
      expect(Math.abs(ratio / exact.stores[i].ratio - 1)).toBeLessThan(0.06),
    );
  });

  test.each([
    ["random keys", 0, undefined],
    ["keys that lean one way", 0.2, (column) => (column + 1) ** -0.5],
  ])("misses no planted pair among %s, and counts each once", async (_, lean, scale) => {
    const [count, dim, planted] = [16_000, 96, 40];
    const keys = gaussianKeys(count, dim, scale);
    keys.data = keys.data.map((x) => x + lean);
    const pairs = plantPairs(keys, planted);
    const options = { pairs: 1000, sharpness: 40 };
    const [sampled, exact] = [await sampleEarly(keys, options), await analyze(keys, options)];
    expect([sampled.exact, exact.exact]).toEqual([false, true]);
    expect(sampled.closestPairs.map(({ first, second }) => [first, second])).toEqual(
      expect.arrayContaining(pairs),
    );
    expect(storeOf(sampled, "softmax").capacity / storeOf(exact, "softmax").capacity).toBeCloseTo(
      1,
      2,
    );
    expect(sampled.closestPairs[0].share).toBeCloseTo(exact.closestPairs[0].share, 2);
  });

  test("by default, finds planted pairs among 100,000 × 384 keys", { tags: "all" }, async () => {
    const keys = gaussianKeys(100_000, 384);
    const pairs = plantPairs(keys, 200);
    const { closestPairs } = await analyze(keys, { pairs: 200 });
    expect(closestPairs.map(({ first, second }) => [first, second]).reverse()).toEqual(pairs);
  });

  test("is picked by the seed, with the same bits on any number of workers", async () => {
    const keys = gaussianKeys(18_000, 6);
    const run = (workers, seed) => sampleEarly(keys, { seed, centre: true, whiten: true }, workers);
    const one = await run(1, 3);
    expect(await run(3, 3)).toEqual(one);
    expect(Math.abs((await run(1, 4)).effectiveDim / one.effectiveDim - 1)).toBeGreaterThan(1e-5);
  });
});
