import { SCHEMES } from "#generated/catalogue.ts";
import { describe, expect, test } from "vitest";
import { measure, requiredDim } from "../../web/api/index.ts";
import NUMPY from "./reference/accuracy.json" with { type: "json" };

const point = async ({ store, memories, ...options }) =>
  (await measure({ stores: [store], memories: [memories], ...options }))[0];

describe("accuracy agrees with NumPy's", () => {
  test("which covers every store and rule", () => {
    const covered = new Set(NUMPY.map(({ options }) => options.store));
    expect([...covered].sort()).toEqual(SCHEMES.map(({ name }) => name).sort());
  });

  test.each(NUMPY)(
    "$options.store with $options.memories memories",
    async ({ options, accuracy, error, ratio }) => {
      // Far from 0 and 1, where anything would agree.
      expect(Math.abs(accuracy - 0.5)).toBeLessThan(0.45);
      const found = await point({ ...options, trials: 128 });
      expect(found.accuracyError).toBeLessThan(0.015);
      expect(Math.abs(found.accuracy - accuracy)).toBeLessThan(
        4 * Math.hypot(found.accuracyError, error),
      );
      expect(Math.abs(found.ratio / ratio - 1)).toBeLessThan(0.04);
      if (options.store === "least-squares" && options.querySimilarity < 1)
        expect(found.expectedAccuracy).toBeNull();
      else expect(Math.abs(found.expectedAccuracy - accuracy)).toBeLessThan(0.03);
    },
  );
});

describe("measure", () => {
  const plain = { stores: ["outer-product", "softmax"], dim: 32, memories: [20, 200] };

  test("has no accuracy without a vocabulary, and the same ratios with one", async () => {
    const none = { accuracy: null, accuracyError: null, expectedAccuracy: null };
    const decoded = await measure({ ...plain, vocabulary: 100 });
    expect(await measure(plain)).toEqual(decoded.map((one) => ({ ...one, ...none })));
    expect(await point({ store: "delta", dim: 32, memories: 50 })).toMatchObject(none);
  });

  test("keeps the order asked, and gives the same bits on any number of workers", async () => {
    const stores = ["delta", "least-squares", "decay", "relu"];
    const options = { stores, dim: 24, memories: [700, 10], vocabulary: 300, queries: 150 };
    const progress = [];
    const one = await measure({ ...options, workers: 1, onProgress: (x) => progress.push(x) });
    expect(one.map(({ store, memories }) => [store, memories])).toEqual(
      stores.flatMap((store) => [700, 10].map((memories) => [store, memories])),
    );
    expect(await measure({ ...options, workers: 3 })).toEqual(one);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
  });

  test.each([
    { store: "relu", dim: 32, memories: 128, vocabulary: 64, trials: 8 },
    { store: "relu2", dim: 17, memories: 300, vocabulary: 50 },
  ])("its standard error is the spread between seeds, under $store", async (options) => {
    const points = [];
    for (let seed = 0; seed < 40; seed++) points.push(await point({ ...options, seed }));
    const mean = (of) => points.reduce((sum, one) => sum + of(one), 0) / points.length;
    const centre = mean((one) => one.accuracy);
    const spread = Math.sqrt(mean((one) => (one.accuracy - centre) ** 2));
    // The spread of 40 has a relative error of 11%.
    expect(Math.abs(mean((one) => one.accuracyError) / spread - 1)).toBeLessThan(0.35);
  });

  test("the delta rule loses to addition only at full strength", async () => {
    const options = { dim: 64, memories: 256, vocabulary: 8192, trials: 48 };
    const [added, full, gentle] = await Promise.all(
      [
        ["outer-product", 1],
        ["delta", 1],
        ["delta", 0.1],
      ].map(([store, writeStrength]) => point({ ...options, store, writeStrength })),
    );
    expect(full.accuracy).toBeLessThan(added.accuracy / 2);
    expect(gentle.accuracy).toBeGreaterThan(added.accuracy);
    expect(Math.abs(gentle.accuracy - gentle.expectedAccuracy)).toBeLessThan(
      4 * gentle.accuracyError,
    );
  });

  test("stops when it is cancelled", async () => {
    const controller = new AbortController();
    const long = { stores: ["delta"], dim: 2048, memories: [2 ** 20], vocabulary: 1000 };
    const onProgress = () => controller.abort(new Error("Enough"));
    await expect(measure({ ...long, signal: controller.signal, onProgress })).rejects.toThrow(
      "Enough",
    );
  });

  test.each([
    [{ vocabulary: 1 }, /vocabulary.*from 2/],
    [{ vocabulary: "9" }, /vocabulary/],
    [{ vocabulary: 9, valueDim: 2.5 }, /valueDim/],
    [{ stores: ["decay"], decay: 1.1 }, /decay/],
    [{ stores: ["delta"], writeStrength: 0 }, /writeStrength/],
    [{ stores: ["dleta"] }, /"dleta".*gated-delta/],
  ])("refuses %j by name", async (bad, message) => {
    await expect(measure({ ...plain, ...bad })).rejects.toThrow(message);
  });
});

describe("requiredDim", () => {
  const goal = { memories: 2000, vocabulary: 500, accuracy: 0.8, decay: 0.9999 };

  test.each(SCHEMES)(
    "is the first dim at which $name should pass, and it does",
    async ({ name }) => {
      const dim = await requiredDim({ ...goal, store: name, memories: 400 });
      const { accuracy, ...options } = { ...goal, store: name, memories: 400 };
      const [below, at] = [
        await point({ ...options, dim: dim - 1 }),
        await point({ ...options, dim, trials: 24 }),
      ];
      expect(below.expectedAccuracy).toBeLessThan(accuracy);
      expect(at.expectedAccuracy).toBeGreaterThanOrEqual(accuracy);
      expect(Math.abs(at.accuracy - at.expectedAccuracy)).toBeLessThan(0.02 + 4 * at.accuracyError);
    },
  );

  test("32,768 tokens of 8,192 words need about 1,000 dimensions, not 32,768", async () => {
    const head = { store: "outer-product", memories: 32_768, vocabulary: 8192 };
    expect(await requiredDim({ ...head, accuracy: 0.92 })).toBeCloseTo(1024, -1.5);
  });

  test("narrower values need wider keys, and some goals have no width", async () => {
    const outer = { ...goal, store: "outer-product" };
    expect(await requiredDim({ ...outer, valueDim: 32 })).toBeGreaterThan(await requiredDim(outer));
    expect(await requiredDim({ ...goal, store: "decay", decay: 0.9 })).toBeNull();
  });

  test.each([
    [{ accuracy: 90 }, /accuracy must be a share/],
    [{ memories: 0 }, /memories/],
    [{ vocabulary: undefined }, /vocabulary/],
    [{ dim: 4 }, /dim/],
  ])("refuses %j by name", async (bad, message) => {
    await expect(requiredDim({ ...goal, store: "relu", ...bad })).rejects.toThrow(message);
  });
});
