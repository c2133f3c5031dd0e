/** Real models against Hugging Face's own code. reference/model.py made the references. */
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openModel } from "../../web/api/model.ts";
import {
  startModel,
  withPacker,
  type LanguageModel,
} from "../../web/engine/model/language-model.ts";
import { DEFAULT_ABOUT, DEFAULT_MODEL } from "../../web/engine/model/sources/default-model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { RECORDED_SHAPE } from "../../web/kit/model/shape.ts";
import { GPT2, realModel, SMOLLM2_360M } from "../model.ts";
import larger from "./reference/model-360m.json" with { type: "json" };
import gpt2 from "./reference/model-gpt2.json" with { type: "json" };
import noise from "./reference/noise_trace.json" with { type: "json" };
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

  test("hands a fact over in the layer that its manifest and the figures give", async () => {
    const { load } = await findModel({ source: real.folder });
    const { handover } = await withPacker((link) => load(link, {}).then(() => link.calibrate()));
    const { layers, heads } = model.config;
    expect(DEFAULT_MODEL.handover).toBe(handover);
    expect(RECORDED_SHAPE).toEqual({ layers, heads, handover });
  });

  test("refuses a prompt that it has no tokens for", async () => {
    await expect(model.predict("\x04")).rejects.toThrow(/no token for its characters/);
  });
});

const slow = { tags: "all", timeout: 600_000 };

test.for([
  { source: GPT2, theirs: gpt2, handover: 9, quoted: [0.002, 0.001] },
  { source: SMOLLM2_360M, theirs: larger, handover: 26, quoted: [0.004, 0.005] },
])(
  "$source is close to single precision",
  slow,
  async ({ source, theirs, handover, quoted }, { skip }) => {
    skip("missing" in real, real.missing);
    expect(`${theirs.model}@${theirs.revision}`).toBe(source);
    model = await startModel((await findModel({ source })).load);
    onTestFinished(() => model.close());
    expect(model.handover).toBe(handover);
    for (const { text, ids } of theirs.texts)
      expect((await model.tokenize(text)).map(({ id }) => id)).toEqual(ids);
    const [text, alone] = [[], []];
    for (const passage of theirs.passages) text.push(...(await divergences(passage)));
    for (const first of theirs.firstTokens) alone.push(...(await divergences(first)));
    expect(text.length).toBeGreaterThan(300);
    expect(mean(text)).toBeLessThan(0.02);
    expect(mean(alone)).toBeLessThan(0.05);
    // The figures that docs/model.md quotes.
    expect([text, alone].map((all) => Number(mean(all).toFixed(3)))).toEqual(quoted);
  },
);

test("GPT-2's noise traces are those of PyTorch, in all three views", slow, async ({ skip }) => {
  skip("missing" in real, real.missing);
  expect(`${noise.model}@${noise.revision}`).toBe(GPT2);
  const gpt2 = await openModel({ source: GPT2 });
  onTestFinished(() => gpt2.close());
  for (const view of ["stream", "mlp", "attention"] as const) {
    const gaps = [];
    for (const { prompt, subject, answer, noised, restored } of noise.facts) {
      const options = { noise: true, subject, answer, view, draws: noise.draws };
      const ours = await gpt2.trace(prompt, options);
      expect(ours.noised).toEqual(noised);
      // As in the paper, facts line up at the subject's ends, the token after it, and the last.
      const places = [noised[0], noised.at(-1), noised.at(-1) + 1, ours.tokens.length - 1];
      const all = ours.restored.map((row, l) => row.map((one, i) => one - restored[view][l][i]));
      gaps.push({ all: all.flat(), lined: all.flatMap((row) => places.map((i) => row[i])) });
    }
    const means = gaps[0].lined.map((_, i) => Math.abs(mean(gaps.map(({ lined }) => lined[i]))));
    const worst = Math.max(...gaps.flatMap(({ all }) => all.map(Math.abs)));
    expect(Math.max(...means), view).toBeLessThan(0.01);
    expect(worst, view).toBeLessThan(0.05);
  }
});
