import { describe, expect, test } from "vitest";
import { expectedCapacity } from "../../web/api/measure.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";

/** Agreement to the last digit that the reference value shows. */
function expectDigits(actual, reference) {
  const [mantissa, exponent = "0"] = reference.split("e");
  const unit = 10 ** (Number(exponent) - (mantissa.split(".")[1]?.length ?? 0));
  expect(Math.abs(actual - Number(reference)), `${actual}`).toBeLessThanOrEqual(unit / 2);
}

describe("capacities, against values worked out in NumPy", () => {
  test.each([
    ["outer-product", "17", "65", "129"],
    ["least-squares", "32", "128", "256"],
    ["relu", "33", "129", "257"],
    ["relu2", "193", "2817", "11094"],
    ["swiglu", "194.7", "2958", "11748"],
    ["relu3", "769", "38299", "292865"],
    ["taylor1", "13.5", "41.5", "76.8"],
    ["taylor2", "47.1", "452", "1559"],
    ["taylor3", "116.4", "3144", "19708"],
    ["softmax", "483", "1272264", "9.359e8"],
  ])("%s holds %s, %s and %s in 16, 64 and 128 dimensions", async (store, ...references) => {
    for (const [i, dim] of [16, 64, 128].entries()) {
      expectDigits(await expectedCapacity({ store, dim }), references[i]);
    }
  });

  test("softmax holds 49 at sharpness 2", async () => {
    expectDigits(await expectedCapacity({ store: "softmax", dim: 64, sharpness: 2 }), "49");
  });

  test.each([
    ["outer-product", "42"],
    ["relu2", "1154"],
    ["softmax", "51861"],
  ])("a query at similarity 0.8 leaves %s with %s", async (store, reference) => {
    expectDigits(await expectedCapacity({ store, dim: 64, querySimilarity: 0.8 }), reference);
  });

  test("least squares has no theory for an inexact query", async () => {
    const setting = { store: "least-squares", dim: 64, querySimilarity: 0.9 };
    expect(await expectedCapacity(setting)).toBeNull();
  });
});

test.each([2, 3, 7, 100, 4096])("the quadrature gives the closed forms at dim %i", async (dim) => {
  const stores = ["outer-product", "relu2", "relu3"];
  const found = await openEngine().call("capacities", { stores, dim });
  [dim, (2 * dim * (dim + 2)) / 3, (2 * dim * (dim + 2) * (dim + 4)) / 15].forEach((others, i) =>
    expect(found[i].capacity / (1 + others)).toBeCloseTo(1, 6),
  );
});

test("in three dimensions similarities are uniform, even for the sharpest softmax", async () => {
  // E[exp(2βs)] = sinh(2β) / 2β, so the capacity tends to 1 + 4β.
  expect(await expectedCapacity({ store: "softmax", dim: 3, sharpness: 256 })).toBeCloseTo(1025, 2);
});

test.each([
  ["fixed", "0.1135", "1.284"],
  ["log", "0.01123", "0.003847"],
  ["log-beyond", "0.01123", "0.003847"],
  ["yarn", "0.003289", "6.48e-5"],
])(
  "the %s rule expects ratios of %s at 2¹⁴ and %s at 2²¹",
  async (sharpnessRule, ...references) => {
    const options = { stores: ["softmax"], dim: 64, memories: [2 ** 14, 2 ** 21], sharpnessRule };
    const [{ ratios }] = await openEngine().call("expectedCurves", options);
    references.forEach((reference, i) => expectDigits(ratios[i], reference));
  },
);

test("below the reference length, only the log rule lowers the sharpness", async () => {
  const sharpness = async (sharpnessRule) => {
    const options = { stores: ["softmax"], dim: 64, memories: [32], sharpnessRule };
    return (await openEngine().call("expectedCurves", options))[0].sharpness[0];
  };
  const found = await Promise.all(["fixed", "log", "log-beyond", "yarn"].map(sharpness));
  [8, 4, 8, 8].forEach((expected, i) => expect(found[i]).toBeCloseTo(expected, 12));
});

test("a shared value of 1% takes softmax from 0.125 to 1.11 at 20,000 memories", async () => {
  for (const [sharedValue, reference] of [
    [0, "0.125"],
    [0.01, "1.11"],
  ]) {
    const options = { stores: ["softmax"], dim: 64, memories: [20_000], sharedValue };
    expectDigits((await openEngine().call("expectedCurves", options))[0].ratios[0], reference);
  }
});
