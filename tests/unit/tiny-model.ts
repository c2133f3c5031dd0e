/** A random Llama checkpoint, small enough to load in a few milliseconds. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Loader, Precision } from "../../web/engine/model/receiver.ts";

export const TINY_CONFIG = {
  architectures: ["LlamaForCausalLM"],
  model_type: "llama",
  num_hidden_layers: 3,
  hidden_size: 48,
  num_attention_heads: 6,
  num_key_value_heads: 2,
  intermediate_size: 100,
  vocab_size: 260,
  max_position_embeddings: 512,
  rms_norm_eps: 1e-5,
  rope_theta: 10000,
  tie_word_embeddings: true,
  eos_token_id: 259,
};

interface TinyOptions {
  /** Overrides fields of TINY_CONFIG. */
  config?: Record<string, unknown>;
  precision?: Precision;
  /** A tensor to leave out. */
  omit?: string;
  seed?: number;
  /** Has a token for each ASCII character, and no other. */
  ascii?: boolean;
}

function shapesOf(config: typeof TINY_CONFIG): [string, number[]][] {
  const { hidden_size: width, intermediate_size: units, vocab_size: vocabulary } = config;
  const keys = (width / config.num_attention_heads) * config.num_key_value_heads;
  const layer = {
    input_layernorm: [width],
    "self_attn.q_proj": [width, width],
    "self_attn.k_proj": [keys, width],
    "self_attn.v_proj": [keys, width],
    "self_attn.o_proj": [width, width],
    post_attention_layernorm: [width],
    "mlp.gate_proj": [units, width],
    "mlp.up_proj": [units, width],
    "mlp.down_proj": [width, units],
  };
  const shapes: Record<string, number[]> = {
    "model.embed_tokens": [vocabulary, width],
    "model.norm": [width],
    ...(!config.tie_word_embeddings && { lm_head: [vocabulary, width] }),
  };
  for (let i = 0; i < config.num_hidden_layers; i++) {
    for (const [name, shape] of Object.entries(layer)) shapes[`model.layers.${i}.${name}`] = shape;
  }
  // Checkpoints are sorted by name, which is not the order of the layers.
  return Object.keys(shapes)
    .sort()
    .map((name) => [`${name}.weight`, shapes[name]]);
}

/** Each number has seven significant bits, so all three precisions hold the same model. */
function encode(numbers: Float32Array, precision: Precision): Buffer {
  if (precision === "float32") return Buffer.from(numbers.buffer);
  const toHalf = (bits: number) =>
    precision === "bfloat16" || (bits & 0x7fffffff) === 0
      ? bits >>> 16
      : ((bits >>> 16) & 0x8000) | (((bits & 0x7fffffff) >>> 13) - (112 << 10));
  return Buffer.from(new Uint16Array(new Uint32Array(numbers.buffer).map(toHalf)).buffer);
}

/** One token for each byte, three for "the" and its parts, and one to end a text. */
export function tokenizerJson(ascii = false) {
  let spare = 256;
  const printable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  const bytes = Array.from({ length: 256 }, (_, i) =>
    String.fromCharCode(printable(i) ? i : spare++),
  );
  const tokens = ascii ? bytes.slice(0, 128) : [...bytes, "th", "the", "Ġthe", "<|end|>"];
  const byteLevel = {
    type: "ByteLevel",
    add_prefix_space: false,
    trim_offsets: true,
    use_regex: true,
  };
  return {
    version: "1.0",
    added_tokens: ascii ? [] : [{ id: 259, content: "<|end|>", special: true, normalized: false }],
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: null,
    decoder: byteLevel,
    model: {
      type: "BPE",
      vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
      merges: ascii ? [] : ["t h", "th e", "Ġ the"],
    },
  };
}

function tinyCheckpoint({ config: changes, precision = "bfloat16", omit, seed = 1 }: TinyOptions) {
  const config = { ...TINY_CONFIG, ...changes };
  let state = seed;
  const draw = () => ((state = (state * 48271) % 2147483647) % 255) - 127;
  const tensors = shapesOf(config)
    .map(([name, shape]) => {
      const length = shape.reduce((a, b) => a * b);
      const next = shape.length === 1 ? () => 1 + (draw() >> 2) / 64 : () => draw() / 512;
      return { name, shape, bytes: encode(new Float32Array(length).map(next), precision) };
    })
    .filter(({ name }) => name !== omit);
  return { config, precision, tensors };
}

/** Writes config.json, tokenizer.json and model.safetensors. */
export function writeTinyCheckpoint(folder: string, options: TinyOptions = {}): void {
  const { config, precision, tensors } = tinyCheckpoint(options);
  const dtype = { float32: "F32", float16: "F16", bfloat16: "BF16" }[precision];
  let offset = 0;
  const entries = tensors.map(({ name, shape, bytes }) => {
    return [name, { dtype, shape, data_offsets: [offset, (offset += bytes.length)] }] as const;
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(header.length));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify(tokenizerJson(options.ascii)));
  const parts = [length, header, ...tensors.map(({ bytes }) => bytes)];
  writeFileSync(join(folder, "model.safetensors"), Buffer.concat(parts));
}

/** The same model, handed straight to the engine. */
export function tinyLoader(options: TinyOptions = {}): Loader {
  const { config, precision, tensors } = tinyCheckpoint(options);
  return async (receiver) => {
    for (const plan of await receiver.begin(config)) {
      const bytes = tensors.find(({ name }) => name === plan.name)?.bytes;
      if (bytes)
        await receiver.put(plan, 0, await receiver.pack(plan, precision, new Uint8Array(bytes)));
    }
    await receiver.setTokenizer(
      new TextEncoder().encode(JSON.stringify(tokenizerJson(options.ascii))),
    );
    return { name: "tiny" };
  };
}
