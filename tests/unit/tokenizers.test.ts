/** Tokenizers against Hugging Face's own code. reference/tokenizer_kinds.py made the references. */
import { describe, expect, test } from "vitest";
import { ACCEPTED, fits, settingsOf, stepsOf } from "../../web/engine/model/worker/kinds.ts";
import { Vocabulary } from "../../web/engine/model/worker/vocabulary.ts";
import reference from "./reference/tokenizer_kinds.json" with { type: "json" };

const open = (json) => new Vocabulary(new TextEncoder().encode(JSON.stringify(json)));
const fileOf = (name) => JSON.parse(reference.kinds.find((kind) => kind.name === name).file);
const numbers = (ids) => (ids ? ids.split(" ").map(Number) : []);

describe.each(reference.kinds)("$name", ({ name, ids, decoded, following }) => {
  test("gives Hugging Face's ids", () => {
    const vocabulary = open(fileOf(name));
    expect(reference.texts.map((text) => vocabulary.encode(text).join(" "))).toEqual(ids);
  });

  test("gives Hugging Face's text", () => {
    const vocabulary = open(fileOf(name));
    expect(ids.map((each) => vocabulary.text(numbers(each)))).toEqual(decoded);
  });

  test("goes on from an earlier text as Hugging Face does", () => {
    const vocabulary = open(fileOf(name));
    const ours = reference.following.map((text) => vocabulary.following(text).join(" "));
    expect(ours).toEqual(following);
  });
});

test.each(["GPT-2", "SmolLM2", "Qwen", "Llama 3", "Llama 2", "Llama 2 with Metaspace"])(
  "%s adds no space to a text that follows another, and loses none",
  (name) => {
    const vocabulary = open(fileOf(name));
    const again = reference.following.map((text) => vocabulary.text(vocabulary.following(text)));
    expect(again).toEqual(reference.following);
  },
);

test("Unigram settles ties as Hugging Face does", () => {
  const { file, texts, ids } = reference.ties;
  expect(texts.map((text) => open(file).encode(text))).toEqual(ids);
});

test("every accepted type and value has a reference", () => {
  const files = reference.kinds.map(({ file }) => JSON.parse(file));
  const untested = [];
  for (const [stage, types] of Object.entries(ACCEPTED)) {
    for (const [type, settings] of Object.entries(types)) {
      const steps = files.flatMap((file) => stepsOf(file, stage)).filter((s) => s.type === type);
      if (steps.length === 0) untested.push(`${stage} ${type}`);
      const used = steps.flatMap(settingsOf);
      for (const [setting, values] of Object.entries(settings))
        for (const allowed of values)
          if (!used.some(([name, value]) => name === setting && fits(value, allowed)))
            untested.push(`${stage} ${type} ${setting} ${allowed}`);
    }
  }
  expect(untested).toEqual([]);
});

describe("a tokenizer of another kind", () => {
  const stage = (name, step) => (json) => (json[name] = step);
  const model = (settings) => (json) => Object.assign(json.model, settings);
  const token = (settings) => (json) => Object.assign(json.added_tokens[1], settings);
  const splitters = (...pretokenizers) =>
    stage("pre_tokenizer", { type: "Sequence", pretokenizers });
  const split = (pattern, behavior = "Isolated", invert = false) =>
    splitters({ type: "Split", pattern, behavior, invert });
  const first = { type: "Metaspace", replacement: "▁", prepend_scheme: "first" };
  const byteLevel = { type: "ByteLevel" };

  test.each([
    ["normalizer Precompiled", stage("normalizer", { type: "Precompiled" })],
    [
      "normalizer Strip",
      stage("normalizer", { type: "Sequence", normalizers: [{ type: "Strip" }] }),
    ],
    ["normalizer constructor", stage("normalizer", { type: "constructor" })],
    [
      'normalizer Replace with content "$&"',
      stage("normalizer", { type: "Replace", pattern: { String: "a" }, content: "$&" }),
    ],
    ["pre_tokenizer BertPreTokenizer", splitters({ type: "BertPreTokenizer" })],
    [
      'pre_tokenizer Punctuation with behavior "Isolated"',
      splitters({ type: "Punctuation", behavior: "Isolated" }),
    ],
    ["pre_tokenizer Punctuation without a behavior", splitters({ type: "Punctuation" })],
    ['pre_tokenizer Split with behavior "Contiguous"', split({ String: " " }, "Contiguous")],
    ...["a++a", "(?>a|ab)c", "(?i:é)", "(a)", "\\w+", "[[:alpha:]]", "\\Ga", "^a*"].map((Regex) => [
      `pre_tokenizer Split with Regex ${JSON.stringify(Regex)}`,
      split({ Regex }),
    ]),
    [
      'pre_tokenizer Split with behavior "MergedWithNext" and a Regex',
      split({ Regex: "a*" }, "MergedWithNext"),
    ],
    [
      'pre_tokenizer Split with behavior "MergedWithPrevious" and invert',
      split({ String: "a" }, "MergedWithPrevious", true),
    ],
    [
      'pre_tokenizer Metaspace with prepend_scheme "first" after another step',
      splitters({ type: "Digits" }, first),
    ],
    [
      'pre_tokenizer Metaspace with prepend_scheme "first" after another step',
      stage("normalizer", { type: "NFC" }),
    ],
    [
      "pre_tokenizer Metaspace with add_prefix_space false",
      splitters({ ...first, add_prefix_space: false }),
    ],
    ["model WordPiece", model({ type: "WordPiece" })],
    ["model of no type", model({ type: undefined, merges: undefined })],
    ["model BPE with dropout 0.1", model({ dropout: 0.1 })],
    ['model BPE with end_of_word_suffix "</w>"', model({ end_of_word_suffix: "</w>" })],
    ['model BPE with continuing_subword_prefix "##"', model({ continuing_subword_prefix: "##" })],
    ["model BPE with novelty true", model({ novelty: true })],
    [
      "model Unigram with byte_fallback true",
      stage("model", { type: "Unigram", byte_fallback: true }),
    ],
    [
      "model BPE with byte_fallback for only 255 bytes",
      ({ model: { vocab } }) => {
        vocab.other = vocab["<0x09>"];
        delete vocab["<0x09>"];
      },
    ],
    [
      "model BPE with a merge of its unk_token <unk>",
      model({ byte_fallback: false, merges: ["<unk> a"] }),
    ],
    ["post_processor RobertaProcessing", stage("post_processor", { type: "RobertaProcessing" })],
    [
      "post_processor TemplateProcessing with ids [2] for <s>",
      (json) => (json.post_processor.special_tokens["<s>"].ids = [2]),
    ],
    ["decoder WordPiece", stage("decoder", { type: "WordPiece" })],
    ["decoder Strip with stop 1", (json) => (json.decoder.decoders[3].stop = 1)],
    ["decoder ByteLevel with other decoders", (json) => json.decoder.decoders.push(byteLevel)],
    ["decoder ByteLevel without pre_tokenizer ByteLevel", stage("decoder", byteLevel)],
    ["added token <s> with lstrip true", token({ lstrip: true })],
    ["added token <s> with rstrip true", token({ rstrip: true })],
    ["added token <s> with single_word true", token({ single_word: true })],
    ["added token <s> with id 7 out of turn", token({ id: 7 })],
  ])("is refused by name: %s", (cause, spoil) => {
    const json = fileOf("Llama 2 with Metaspace");
    spoil(json);
    expect(() => open(json)).toThrow(new Error(`${cause} is not supported`));
  });
});
