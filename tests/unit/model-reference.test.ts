/** The real model against Hugging Face's own code. reference/model.py made the references. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startModel, type LanguageModel } from "../../web/engine/model/language-model.ts";
import { DEFAULT_ABOUT } from "../../web/engine/model/sources/default-model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { realModel } from "../model.ts";
import reference from "./reference/model.json" with { type: "json" };

type Passage = (typeof reference.passages)[number];

const real = realModel();
let model: LanguageModel;

const unpacked = (base64: string) => new Uint8Array(Buffer.from(base64, "base64")).buffer;
const mean = (numbers: number[]) => numbers.reduce((sum, x) => sum + x) / numbers.length;

/**
 * KL(theirs ‖ ours) at each position, as Σ p (r − 1 − ln r) with r = ours / p. No term of that is
 * negative, so the sampled tail cannot hide an error in the likeliest tokens.
 */
async function divergences({ ids, next, logs }: Passage) {
  const { likeliest, sampled } = reference;
  const [tokens, theirs] = [new Uint16Array(unpacked(next)), new Float32Array(unpacked(logs))];
  const layer = model.config.layers - 1;
  const record = ids.map((_, token) => ({ activation: "logits" as const, layer, token }));
  const [{ recorded }] = await model.read([{ tokens: ids, record }]);
  return recorded.map((logits, position) => {
    const logTotal = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
    let [divergence, tail] = [0, 1];
    for (let rank = 0; rank < likeliest + sampled; rank++) {
      const i = position * (likeliest + sampled) + rank;
      const logRatio = logits[tokens[i]] - logTotal - theirs[i];
      const weight = rank < likeliest ? Math.exp(theirs[i]) : Math.max(0, tail) / sampled;
      if (rank < likeliest) tail -= weight;
      divergence += weight * (Math.expm1(logRatio) - logRatio);
    }
    return divergence;
  });
}

test("the references are of the pinned model", () => {
  expect([reference.model, reference.revision]).toEqual([
    DEFAULT_ABOUT.name,
    DEFAULT_ABOUT.revision,
  ]);
});

describe.skipIf("missing" in real)("missing" in real ? real.missing : "SmolLM2-135M", () => {
  beforeAll(async () => {
    model = await startModel(
      (await findModel({ source: "folder" in real ? real.folder : "" })).load,
    );
  });
  afterAll(() => model.close());

  test("cuts awkward text into the same tokens", async () => {
    for (const { text, ids } of reference.texts) {
      expect(
        (await model.tokenize(text)).map(({ id }) => id),
        text,
      ).toEqual(ids);
    }
  });

  test("tokens spell their text, down to parts of characters", async () => {
    const text = "\ufeff I do n't , 乌兰巴托 🙂\n\ufffd<|endoftext|>";
    const tokens = await model.tokenize(text);
    expect(tokens.some(({ bytes }) => bytes)).toBe(true);
    const spelt = Buffer.concat(
      tokens.map(({ text, bytes }) => Buffer.from(bytes ?? Buffer.from(text))),
    );
    expect(spelt.toString()).toBe(text);
  });

  test("stays within a mean KL of 0.01 from single precision", async () => {
    const all = [];
    for (const passage of reference.passages) {
      const found = await divergences(passage);
      expect(mean(found)).toBeLessThan(0.01);
      all.push(...found);
    }
    expect(all.length).toBeGreaterThan(300);
    // The figure that docs/model.md quotes.
    expect(mean(all)).toBeCloseTo(0.003, 3);
  });

  test("is close after a single token too, where plain 8-bit weights give a KL above 1", async () => {
    const all = [];
    for (const first of reference.firstTokens) all.push(...(await divergences(first)));
    expect(mean(all)).toBeCloseTo(0.02, 2);
  });

  test("refuses a prompt that it has no tokens for", async () => {
    await expect(model.predict("\x04")).rejects.toThrow(/no token for its characters/);
  });
});
