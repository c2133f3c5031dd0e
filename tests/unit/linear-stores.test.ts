import type { RecallByAge, WriteRuleName } from "#generated/bindings.ts";
import { describe, expect, test } from "vitest";
import { openEngine } from "../../web/engine/runtime/pool.ts";

const engine = openEngine();

function overSeeds<T>(count: number, run: (seed: number) => Promise<T>) {
  return Promise.all(Array.from({ length: count }, (_, seed) => run(seed)));
}

/** The samples' mean lies within four standard errors of `expected`, and that bound has teeth. */
function expectMean(samples: number[], expected: number) {
  const mean = samples.reduce((sum, x) => sum + x) / samples.length;
  const variance = samples.reduce((sum, x) => sum + (x - mean) ** 2, 0) / (samples.length - 1);
  const tolerance = 4 * Math.sqrt(variance / samples.length) + 1e-9;
  expect(Math.abs(mean - expected)).toBeLessThan(tolerance);
  expect(tolerance).toBeLessThan(0.02 + 0.1 * expected);
}

describe("read error with real values", () => {
  test.each([1, 8, 64])("follows both formulas at value width %i", async (valueDim) => {
    const settings = { dim: 16, memories: 40, valueDim, trials: 8 };
    const runs = await overSeeds(40, (seed) => engine.call("readErrors", { ...settings, seed }));
    expectMean(
      runs.map((run) => run.outerProduct),
      39 / 16,
    );
    expectMean(
      runs.map((run) => run.leastSquares),
      1 - 16 / 40,
    );
  });

  test("names a bad argument", async () => {
    const settings = { dim: 16, memories: 40, valueDim: 0, trials: 1, seed: 0 };
    await expect(engine.call("readErrors", settings)).rejects.toThrow(/valueDim.*1 to 1,?024.*0/);
  });
});

describe("whitening", () => {
  test("even keys give the outer product's ratio", async () => {
    const settings = { dim: 32, memories: 64, keySkew: 0 };
    const runs = await overSeeds(30, (seed) => engine.call("whitening", { ...settings, seed }));
    expectMean(
      runs.map((run) => run.before.ratio ** 2),
      63 / 32,
    );
  });

  test("skew hurts the outer product, while least squares stays under its bound", async () => {
    const { before, after } = await engine.call("whitening", {
      dim: 64,
      memories: 128,
      keySkew: 1,
      seed: 0,
    });
    expect(before.ratio).toBeGreaterThan(1.5 * Math.sqrt(127 / 64));
    expect(after.ratio).toBeLessThanOrEqual(Math.sqrt(128 / 64 - 1));
  });
});

describe("writing one pair at a time", () => {
  const [dim, writes, decay] = [8, 80, 0.9];
  const ages = [0, 1, 4, 8, 20];
  const streams = (rule: WriteRuleName) =>
    overSeeds(1000, (seed) => engine.call("recallByAge", { rule, dim, writes, decay, seed }));
  const signals = (runs: RecallByAge[], age: number) =>
    runs.map(({ measured }) => measured.signal[age] ?? NaN);
  const squaredInterference = (runs: RecallByAge[], age: number) =>
    runs.map(({ measured }) => (measured.interference[age] ?? NaN) ** 2);

  function expectTheoryLines(runs: RecallByAge[]) {
    for (const age of [...ages, writes - 1]) {
      expectMean(signals(runs, age), runs[0]?.expected.signal[age] ?? NaN);
      expectMean(squaredInterference(runs, age), (runs[0]?.expected.interference[age] ?? NaN) ** 2);
    }
  }

  test("adding never fades, and all memories drown together", async () => {
    const runs = await streams("add");
    for (const age of ages) {
      expectMean(signals(runs, age), 1);
      expectMean(squaredInterference(runs, age), (writes - 1) / dim);
    }
    expectTheoryLines(runs);
  });

  test("decay's interference is a geometric sum", async () => {
    const runs = await streams("decay");
    const all = (1 - decay ** (2 * writes)) / (1 - decay ** 2);
    for (const age of ages) {
      expectMean(squaredInterference(runs, age), (all - decay ** (2 * age)) / dim);
    }
    expectTheoryLines(runs);
  });

  test("the delta rule's signal is r = (1 − 1/d)ᵃ and its read error 2(1 − r)", async () => {
    const runs = await streams("delta");
    for (const age of ages) {
      const r = (1 - 1 / dim) ** age;
      const interference = squaredInterference(runs, age);
      const errors = signals(runs, age).map((w, i) => (w - 1) ** 2 + (interference[i] ?? NaN));
      expectMean(signals(runs, age), r);
      expectMean(errors, 2 * (1 - r));
    }
    expectTheoryLines(runs);
  });

  test("the gated delta rule has both effects", async () => {
    const runs = await streams("gated-delta");
    for (const age of ages) expectMean(signals(runs, age), (decay * (1 - 1 / dim)) ** age);
    expectTheoryLines(runs);
  });

  test("recursive least squares gives every age the signal d/M", async () => {
    const runs = await streams("recursive-least-squares");
    for (const age of [...ages, writes - 1]) expectMean(signals(runs, age), dim / writes);
  });
});
