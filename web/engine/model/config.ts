/** Reads a checkpoint's config.json. cpp/model/architecture.cpp says what each family is made of. */
import type { ArchitectureName, GivenModelConfig } from "#generated/model/bindings.ts";
import { listed, quote } from "../../formats/wording.ts";
import type { Fine } from "./receiver.ts";

type Fields = Partial<Record<string, unknown>>;

interface Family {
  /** Its class in Transformers. */
  title: string;
  /** Its own names for Llama's fields. */
  names?: Partial<Record<string, string>>;
  /** Those of Transformers. */
  defaults: Fields;
  /** What each setting may be. Any other value changes the arithmetic, so it is refused. */
  settings: Record<string, unknown[]>;
}

const LLAMA_DEFAULTS = { max_position_embeddings: 2048, rms_norm_eps: 1e-6 };
const ROTARY = {
  hidden_act: ["silu", "swish"],
  rope_interleaved: [false],
  rope_type: ["default", "llama3"],
  partial_rotary_factor: [1],
};

const FAMILIES: Record<ArchitectureName, Family> = {
  llama: {
    title: "LlamaForCausalLM",
    defaults: LLAMA_DEFAULTS,
    settings: { ...ROTARY, attention_bias: [false], mlp_bias: [false] },
  },
  qwen2: {
    title: "Qwen2ForCausalLM",
    defaults: { ...LLAMA_DEFAULTS, max_position_embeddings: 32_768 },
    settings: { ...ROTARY, use_sliding_window: [false] },
  },
  qwen3: {
    title: "Qwen3ForCausalLM",
    defaults: { ...LLAMA_DEFAULTS, max_position_embeddings: 32_768, head_dim: 128 },
    settings: { ...ROTARY, use_sliding_window: [false], attention_bias: [false] },
  },
  gpt2: {
    title: "GPT2LMHeadModel",
    names: {
      num_hidden_layers: "n_layer",
      hidden_size: "n_embd",
      num_attention_heads: "n_head",
      intermediate_size: "n_inner",
      max_position_embeddings: "n_positions",
      rms_norm_eps: "layer_norm_epsilon",
    },
    defaults: { n_positions: 1024, layer_norm_epsilon: 1e-5, tie_word_embeddings: true },
    settings: {
      activation_function: ["gelu_new", "gelu_pytorch_tanh", "gelu_fast"],
      scale_attn_weights: [true],
      scale_attn_by_inverse_layer_idx: [false],
      add_cross_attention: [false],
    },
  },
};

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function shown(value: unknown): string {
  return typeof value === "string" ? quote(value) : quote(JSON.stringify(value)).slice(1, -1);
}

function architectureOf(config: Fields): ArchitectureName {
  const [named = config.model_type] = [config.architectures ?? []].flat() as unknown[];
  if (named === undefined) throw new RangeError("config.json names no architecture.");
  // Early Llamas are spelt LLaMA, and a model saved without its head is a plain "Model".
  const wanted = typeof named === "string" ? named.toLowerCase() : "";
  const all = Object.entries(FAMILIES);
  const found = all.find(([name, { title }]) =>
    [name, `${name}model`, title.toLowerCase()].includes(wanted),
  );
  if (found) return found[0] as ArchitectureName;
  const titles = all.map(([, { title }]) => title);
  throw new RangeError(
    `The architecture ${shown(named)} is not supported. These are: ${listed(titles)}.`,
  );
}

/** Ranges are the engine's to check. */
export function readConfig(config: unknown, fine?: Fine): GivenModelConfig {
  if (!isFields(config)) throw new RangeError("config.json does not hold an object.");
  const architecture = architectureOf(config);
  const { title, names = {}, defaults, settings } = FAMILIES[architecture];
  const rotary =
    [config.rope_scaling, config.rope_parameters]
      .filter(isFields)
      .find((one) => Object.keys(one).length > 0) ?? {};
  const fields: Fields = { ...config, rope_type: rotary.type, ...rotary };
  for (const [name, allowed] of Object.entries({ ...settings, quantization_config: [null] })) {
    if ((allowed as unknown[]).includes(fields[name] ?? allowed[0])) continue;
    throw new RangeError(`A ${title} whose ${name} is ${shown(fields[name])} is not supported.`);
  }

  function number(usual: string, otherwise?: number): number {
    const name = names[usual] ?? usual;
    const value = fields[name] ?? fields[usual] ?? defaults[name] ?? otherwise;
    if (value === undefined) throw new RangeError(`config.json lacks ${name}.`);
    if (typeof value === "number") return value;
    throw new RangeError(`In config.json, ${name} must be a number, not ${shown(value)}.`);
  }
  function size(usual: string, otherwise?: number): number {
    const value = number(usual, otherwise);
    if (Number.isInteger(value) && value > 0 && value < 2 ** 31) return value;
    const name = names[usual] ?? usual;
    throw new RangeError(`In config.json, ${name} must be a positive whole number, not ${value}.`);
  }

  const width = size("hidden_size");
  const heads = size("num_attention_heads");
  const scaled = fields.rope_type === "llama3";
  return {
    architecture,
    layers: size("num_hidden_layers"),
    width,
    heads,
    keyHeads: size("num_key_value_heads", heads),
    headDim: size("head_dim", Math.floor(width / heads)),
    units: size("intermediate_size", 4 * width),
    vocabulary: size("vocab_size"),
    context: size("max_position_embeddings"),
    normEpsilon: number("rms_norm_eps"),
    rotaryBase: number("rope_theta", 10_000),
    rotaryScaling: scaled
      ? {
          factor: number("factor"),
          context: size("original_max_position_embeddings"),
          low: number("low_freq_factor"),
          high: number("high_freq_factor"),
        }
      : undefined,
    tied: (fields.tie_word_embeddings ?? defaults.tie_word_embeddings) === true,
    fineTensors: fine?.tensors,
    fineColumns: fine?.columns,
  };
}

/** The tokens with which the model ends a text. */
export function readEndTokens(config: unknown): number[] {
  return [(config as Fields).eos_token_id].flat().filter((id) => typeof id === "number");
}
