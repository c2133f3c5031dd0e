// The article and the loader run excerpts of the engine, where the other unit tests run the whole.
import { EXCERPTS } from "#generated/excerpts.ts";
import { expect, test } from "vitest";
import { isConstant } from "../../scripts/engine/types.ts";
import { programFor } from "../../web/engine/runtime/programs-excerpts.ts";
import { ENGINE } from "../../web/engine/runtime/programs-whole.ts";

test("every binding is in just one excerpt, but for those that drive operations", async () => {
  const bindings = (await ENGINE.instantiate()).describe().filter((one) => !isConstant(one));
  const holders = ({ name }) => EXCERPTS.filter(({ bindings }) => bindings.includes(name)).length;
  expect(bindings.length).toBeGreaterThan(30);
  expect(
    Object.fromEntries(
      bindings.filter((one) => holders(one) !== 1).map((one) => [one.name, holders(one)]),
    ),
  ).toEqual(
    Object.fromEntries(
      ["advance", "task", "drop", "perform", "heapBytes"].map((name) => [name, EXCERPTS.length]),
    ),
  );
  expect(() => programFor("nonsense")).toThrow("no binding named nonsense");
});

test.each([
  ["readErrors", { dim: 16, valueDim: 8, memories: 20, trials: 2, seed: 0 }],
  ["whitening", { dim: 16, memories: 40, keySkew: 1, seed: 0 }],
  ["trainMlp", { task: { units: 8, seed: 0 }, until: 5 }],
  ["requiredSize", { test: { store: "delta", vocabulary: 64, accuracy: 0.9 }, memories: 50 }],
])("an excerpt's %s gives the whole engine's bits", async (name, args) => {
  const [excerpt, whole] = await Promise.all([
    programFor(name).instantiate(),
    ENGINE.instantiate(),
  ]);
  expect(excerpt.call(name, args)).toEqual({ result: whole.call(name, args).result });
});
