/** Each family against transformers. reference/families.py made the checkpoints and the references. */
import { createHash } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import reference from "./reference/families.json" with { type: "json" };
import { openFamily, someEdit } from "./tiny-families.ts";

const { tokens } = reference;

function relativeError(ours: Float32Array, theirs: number[]) {
  expect(ours).toHaveLength(theirs.length);
  return Math.hypot(...theirs.map((number, i) => number - ours[i])) / Math.hypot(...theirs);
}

describe.each(Object.entries(reference.families))("%s", (family, { sites, adapter }) => {
  let model;
  beforeAll(async () => void (model = await openFamily(family)));
  afterAll(() => model.close());

  test("matches transformers layer by layer", async () => {
    const record = sites.map(({ activation, layer, token }) => ({ activation, layer, token }));
    const [{ recorded }] = await model.read([{ tokens, record }]);
    for (const [i, { values }] of sites.entries())
      expect(relativeError(recorded[i], values), JSON.stringify(record[i])).toBeLessThan(2e-3);
  });

  test("has an adapter that changes transformers as the edit changes the engine", async () => {
    const edits = [await someEdit(model)];
    const files = await model.adapter(edits);
    expect(JSON.parse(Buffer.from(files["adapter_config.json"]).toString())).toEqual(
      adapter.config,
    );
    const hash = createHash("sha256").update(files["adapter_model.safetensors"]);
    expect(hash.digest("hex")).toBe(adapter.sha256);
    const record = [{ activation: "logits", layer: 2, token: tokens.length - 1 }];
    const errorWith = async (options) =>
      relativeError(
        (await model.read([{ tokens, record }], options))[0].recorded[0],
        adapter.logits,
      );
    expect(await errorWith({ edits })).toBeLessThan(2e-3);
    expect(await errorWith({})).toBeGreaterThan(0.05);
  });

  test("learns facts, and forgets an answer without its strongest units", async () => {
    const facts = ["cat", "dog"].map((subject, i) => {
      return { template: "a {} is(", subject, answer: "xy"[i] };
    });
    const edits = [await model.teach(facts)];
    const chanceOf = async ({ subject, answer }, options) =>
      (await model.next(`a ${subject} is(`, { top: 260, ...options })).find(
        ({ text }) => text === answer,
      ).probability;
    // A random model tells subjects apart too poorly to give each its answer outright.
    for (const fact of edits[0].facts) {
      expect(fact.probability).toBeCloseTo(await chanceOf(fact, { edits }), 6);
      expect(fact.probability).toBeGreaterThan(3 * (await chanceOf(fact, {})));
    }

    const [{ id, probability: before }] = await model.next("a cat is(");
    const silence = await model.units("a cat is(");
    const after = await model.next("a cat is(", { silence, top: 260 });
    expect(after.find((token) => token.id === id).probability).toBeLessThan(before / 2);
  });

  test("restores the whole answer with the last stream", async () => {
    const options = { noise: true, subject: "cat", draws: 2 };
    const { restored, answer, against, noised } = await model.trace("a cat is", options);
    expect(noised).toEqual([2, 3, 4]);
    expect(against.probability).not.toBeCloseTo(answer.probability, 5);
    expect(restored.at(-1).at(-1)).toBeCloseTo(answer.probability, 6);
    expect(restored.map(([first]) => first)).toEqual(Array(3).fill(against.probability));
  });
});
