/** `openModel`, and the worker behind it, on a tiny random checkpoint. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { openModel, type Model } from "../../web/api/model.ts";
import { readConfig } from "../../web/engine/model/config.ts";
import { Link } from "../../web/engine/model/link.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import { TINY_CONFIG, tinyLoader, writeTinyCheckpoint } from "./tiny-model.ts";

const folder = mkdtempSync(join(tmpdir(), "mm-model-"));
let model: Model;
const shares: number[] = [];

beforeAll(async () => {
  writeTinyCheckpoint(folder);
  model = await openModel({ source: folder, onProgress: (share) => shares.push(share) });
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => {
  model.close();
  rmSync(folder, { recursive: true });
});

/** Enough layers of work to outlast many slices. */
const LONG_WORK = Array.from({ length: 400 }, (_, i) => ({
  tokens: Array.from({ length: 500 }, (_, j) => (i + j * j) % 256),
}));

const SITE = { activation: "stream", layer: 1, token: 3 } as const;

describe("openModel", () => {
  test("reports progress that rises to 1", () => {
    expect(shares.at(-1)).toBe(1);
    expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
  });

  test("tokenizes", async () => {
    expect(await model.tokenize("")).toEqual([]);
    expect(await model.tokenize("a theé")).toEqual([
      { id: 97, text: "a" },
      { id: 258, text: " the" },
      { id: 0xc3, text: "\ufffd", bytes: [0xc3] },
      { id: 0xa9, text: "\ufffd", bytes: [0xa9] },
    ]);
  });

  test("gives ten next tokens, or a whole distribution", async () => {
    const all = await model.next("the cat", { top: 260 });
    expect(all.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 5);
    expect(await model.next("the cat")).toEqual(all.slice(0, 10));
  });

  test("traces a long answer as read does, with one state copied in", async () => {
    const [clean, other] = await Promise.all(["a cat", "a dog"].map((one) => model.tokenize(one)));
    const [{ recorded }] = await model.read([{ tokens: clean, record: [SITE] }]);
    const answer = (await model.tokenize(" xy")).map(({ id }) => id);
    const replies = await model.read(
      answer.map((id, i) => ({
        tokens: [...other, ...answer.slice(0, i)],
        replace: [{ ...SITE, values: recorded[0] }],
        watch: [id],
      })),
    );
    const trace = await model.trace("a cat", { against: "a dog", answer: " xy" });
    expect(trace.answer).toMatchObject({ id: answer[0], text: " xy" });
    const whole = replies.reduce((product, { watched }) => product * watched[0], 1);
    expect(trace.restored[SITE.layer][SITE.token] / whole).toBeCloseTo(1, 9);
  });

  test("follows an answer with a space or without, whichever is likelier", async () => {
    const answerOf = async (answer?) =>
      (await model.trace("a cat", { against: "a dog", answer })).answer;
    for (const word of ["t", ",", "the"]) {
      const [{ id }] = await model.tokenize(word);
      const [{ watched }] = await model.read([
        { tokens: await model.tokenize("a cat"), watch: [id] },
      ]);
      const spaced = await answerOf(` ${word}`);
      expect((await answerOf(word)).probability).toBe(Math.max(watched[0], spaced.probability));
    }
    expect((await answerOf("\n")).text).toBe("\n");
  });

  test("puts noise on the subject where it stands as a word", async () => {
    const options = { noise: 1, subject: "at", draws: 1 };
    expect((await model.trace("cat at a", options)).noised).toEqual([4, 5]);
  });

  test("answers calls made together as it does one by one", async () => {
    const prompts = ["the", "the cat", "the cow", "x".repeat(300)];
    const together = await Promise.all(prompts.map((prompt) => model.complete(prompt)));
    for (const [i, prompt] of prompts.entries())
      expect(await model.complete(prompt)).toBe(together[i]);
  });

  test("takes many calls on one signal without a warning of a leak", async () => {
    const warn = vi.spyOn(process, "emitWarning");
    const { signal } = new AbortController();
    await Promise.all([..."abcdefghijklmnop"].map((prompt) => model.next(prompt, { signal })));
    expect(warn).not.toHaveBeenCalled();
  });

  test("refuses bad input by name, and carries on", async () => {
    const refusals: [() => Promise<unknown>, RegExp][] = [
      [() => model.next(""), /prompt is empty/],
      [() => model.complete("", { tokens: 0 }), /prompt is empty/],
      [() => model.next("x".repeat(513)), /too long: it has 513 tokens, .* limit is 512/],
      [() => model.complete("x".repeat(1e6)), /too long: it has 1000000 characters/],
      [() => model.next(7 as never), /prompt must be a string, not number/],
      [() => model.next("a", { top: 0 }), /top must be a whole number from 1 to 260, not 0/],
      [() => model.complete("a", { tokens: 1.5 }), /tokens must be a whole number/],
      [() => model.next("a", { topK: 3 } as never), /unknown option "topK"/],
      [() => model.read([{ tokens: [] }]), /prompt is empty/],
      [() => model.read([{ tokens: ["a"] }] as never), /tokens\[0\] must be a whole number/],
      [() => model.read([{ tokens: [1], recrod: [] }] as never), /unknown option "recrod"/],
      [() => model.read([{ tokens: [1], record: [{ ...SITE, layer: 3 }] }]), /layer must be/],
      [() => model.trace("a cat", {}), /needs against, or noise and a subject/],
      [() => model.trace("a cat", { noise: true }), /noise needs a subject/],
      [() => model.trace("a cat", { noise: -1, subject: "cat" }), /noise must be true, or/],
      [() => model.trace("a cat", { noise: true, subject: "dog" }), /does not hold the subject/],
      [() => model.trace("a cat", { noise: true, against: "a dog" }), /not both/],
      [() => model.trace("a", { against: "b", view: "units" as never }), /view must be/],
      [() => model.trace("a", { against: "b", answer: "" }), /answer is empty/],
      [() => model.trace("a", { against: "b", answer: "x".repeat(128) }), /With its answer.*129/],
      [() => openModel({ sorce: folder } as never), /unknown option "sorce"/],
    ];
    for (const [call, message] of refusals) {
      await expect(call()).rejects.toThrow(message);
      await expect(call()).rejects.toBeInstanceOf(RangeError);
    }
    expect(await model.next("x".repeat(512))).toHaveLength(10);
  });
});

describe("a continuation", () => {
  async function greedy(options: Parameters<typeof tinyLoader>[0], prompt: string, count: number) {
    const tiny = await startModel(tinyLoader(options));
    const ids = (await tiny.tokenize(prompt)).map(({ id }) => id);
    let text = "unset";
    for await (const soFar of tiny.continuation(prompt, { tokens: count })) text = soFar;
    const steps: number[] = [];
    while (steps.length < count && ids.length + steps.length <= tiny.config.context) {
      steps.push((await tiny.read([{ tokens: [...ids, ...steps] }]))[0].ids[0]);
    }
    tiny.close();
    return { text, steps };
  }
  const untied = { tie_word_embeddings: false, vocab_size: 128 };

  test("takes the likeliest token each time, until its end token", async () => {
    const { text, steps } = await greedy({ config: untied }, "A cat", 12);
    expect(text).toBe(String.fromCharCode(...steps));
    const end = steps.findIndex((id, i) => i > 1 && steps.indexOf(id) === i);
    const ended = await greedy({ config: { ...untied, eos_token_id: [steps[end]] } }, "A cat", 12);
    expect(ended.text).toBe(text.slice(0, end));
  });

  test("stops when the context is full, and adds nothing if asked for nothing", async () => {
    const config = { ...untied, max_position_embeddings: 8 };
    expect((await greedy({ config }, "A cat", 8)).text).toHaveLength(4);
    expect((await greedy({ config }, "A cat", 0)).text).toBe("");
  });
});

describe("the worker", () => {
  test("gives the same model from each precision", async () => {
    for (const precision of ["float32", "float16"] as const) {
      const tiny = await startModel(tinyLoader({ precision }));
      expect((await tiny.predict("the cat")).next).toEqual(await model.next("the cat"));
      tiny.close();
    }
  });

  test("does no more work once a call is aborted", async () => {
    const tiny = await startModel(tinyLoader());
    const asked = vi.spyOn(Link.prototype, "call");
    const abort = new AbortController();
    const reading = tiny.read(LONG_WORK, {
      signal: abort.signal,
      progress: () => abort.abort("Enough"),
    });
    await expect(reading).rejects.toBe("Enough");
    await expect(tiny.predict("a", { signal: abort.signal })).rejects.toBe("Enough");
    await tiny.tokenize("a");
    // The step that reported, and the one asked for ahead.
    const steps = ["advance", "advance"];
    expect(asked.mock.calls.map(([name]) => name)).toEqual(["read", ...steps, "drop", "tokenize"]);
    tiny.close();
  });

  test("answers a short call in the middle of a long one, and rejects both kinds once closed", async () => {
    const tiny = await startModel(tinyLoader());
    const reading = tiny.read(LONG_WORK);
    expect((await tiny.predict("a")).next).toHaveLength(10);
    tiny.close();
    await expect(reading).rejects.toThrow("The model is closed.");
    await expect(tiny.tokenize("a")).rejects.toThrow("The model is closed.");
  });

  test("loads again after a crash and replays, but only once a call", async () => {
    const refs = vi.spyOn(Worker.prototype, "ref");
    const crash = () => void (refs.mock.contexts.at(-1) as Worker).terminate();
    const load = vi.fn(tinyLoader());
    const tiny = await startModel(load);
    const work = LONG_WORK.slice(0, 60);
    const progress = vi.fn().mockImplementationOnce(crash);
    const replayed = await tiny.read(work, { progress });
    expect(load).toHaveBeenCalledTimes(2);
    expect(replayed).toEqual(await tiny.read(work));

    await expect(tiny.read(LONG_WORK, { progress: crash })).rejects.toThrow(/The model crashed/);
    expect((await tiny.predict("the cat")).next).toEqual(await model.next("the cat"));
    tiny.close();
  });

  test("refuses a model that lacks a tensor", async () => {
    const omit = "model.layers.1.mlp.up_proj.weight";
    await expect(startModel(tinyLoader({ omit }))).rejects.toThrow(`lacks the tensor ${omit}`);
  });
});

describe("config.json", () => {
  test.each([
    [{ architectures: ["GemmaForCausalLM"] }, /architecture "GemmaForCausalLM" is not supported/],
    [{ architectures: null, model_type: "phi" }, /architecture "phi"/],
    [{ architectures: ["Qwen2ForCausalLM"], use_sliding_window: true }, /use_sliding_window is/],
    [{ architectures: ["GPT2LMHeadModel"], activation_function: "relu" }, /function is "relu"/],
    [{ architectures: ["GPT2Model"], hidden_size: undefined }, /lacks n_embd/],
    [{ attention_bias: true }, /attention_bias is true/],
    [{ hidden_act: "gelu" }, /hidden_act is "gelu"/],
    [{ rope_scaling: { type: "yarn" } }, /rope_type is "yarn"/],
    [{ rope_scaling: { rope_type: "llama3" } }, /lacks factor/],
    [{ hidden_size: undefined }, /lacks hidden_size/],
    [{ vocab_size: "many" }, /vocab_size must be a number, not "many"/],
    [{ num_key_value_heads: 4 }, /num_key_value_heads must be a divisor/],
    [{ head_dim: 12 }, /head_dim must be a multiple of 8, not 12/],
    [
      { hidden_size: 4096, head_dim: 128, intermediate_size: 11008, num_hidden_layers: 32 },
      /too large/,
    ],
  ])("with %j is refused by name", async (changes, message) => {
    const load = async (link: { begin(config: unknown): Promise<unknown> }) => {
      await link.begin({ ...TINY_CONFIG, ...changes });
      return { name: "" };
    };
    await expect(startModel(load)).rejects.toThrow(message);
  });

  test("may give the rotary base in either place", () => {
    const rope_parameters = { rope_type: "default", rope_theta: 500 };
    expect(readConfig({ ...TINY_CONFIG, rope_theta: undefined, rope_parameters }).rotaryBase).toBe(
      500,
    );
    expect(readConfig({ ...TINY_CONFIG, rope_scaling: {}, rope_parameters }).rotaryBase).toBe(500);
    expect(readConfig({ ...TINY_CONFIG, rope_theta: 700, rope_scaling: null }).rotaryBase).toBe(
      700,
    );
  });
});
