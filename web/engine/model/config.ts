/** Reads a checkpoint's config.json. The defaults are those of LlamaConfig in Transformers. */
import type { ModelConfig } from "#generated/model/bindings.ts";
import { quote } from "../../formats/wording.ts";

type Fields = Partial<Record<string, unknown>>;

/**
 * Where 8 bits are too few for a text's first token, by layers, width, units and vocabulary.
 * There a few units fire a thousand times harder than the rest, and the last layers cancel what they
 * wrote, so that after a one-word prompt the KL divergence would be above 1. These matrices keep a
 * second byte for each weight, at a cost of 6 MB. They were found by rounding one group at a time.
 * A change here changes the packed format.
 */
const FINE_TENSORS: Partial<Record<string, string[]>> = {
  // SmolLM2-135M
  "30 576 1536 49152": [
    ...[2, 9, 11, 28, 29].map((layer) => `model.layers.${layer}.mlp.down_proj`),
    "model.layers.29.mlp.gate_proj",
    "model.layers.29.mlp.up_proj",
  ],
};

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function shown(value: unknown): string {
  return typeof value === "string" ? quote(value) : quote(JSON.stringify(value)).slice(1, -1);
}

function checkArchitecture(config: Fields, rotary: Fields): void {
  const [named = config.model_type] = [config.architectures ?? []].flat() as unknown[];
  if (named === undefined) throw new RangeError("config.json names no architecture.");
  if (!["llama", "LlamaForCausalLM", "LLaMAForCausalLM"].includes(named as string)) {
    throw new RangeError(
      `The architecture ${shown(named)} is not supported: only LlamaForCausalLM is.`,
    );
  }
  // Each of these changes the arithmetic, so ignoring one would give plausible, wrong answers.
  const features: [name: string, value: unknown, plain: unknown][] = [
    ["hidden_act", config.hidden_act, "silu"],
    ["attention_bias", config.attention_bias, false],
    ["mlp_bias", config.mlp_bias, false],
    ["rope_interleaved", config.rope_interleaved, false],
    ["rope_type", rotary.rope_type ?? rotary.type, "default"],
    ["partial_rotary_factor", config.partial_rotary_factor ?? rotary.partial_rotary_factor, 1],
    ["quantization_config", config.quantization_config, null],
  ];
  for (const [name, value, plain] of features) {
    if ((value ?? plain) === plain) continue;
    throw new RangeError(`A Llama whose ${name} is ${shown(value)} is not supported.`);
  }
}

/** Ranges are the engine's to check. */
export function readConfig(config: unknown): ModelConfig {
  if (!isFields(config)) throw new RangeError("config.json does not hold an object.");
  const rotary = [config.rope_scaling, config.rope_parameters].find(isFields) ?? {};
  checkArchitecture(config, rotary);
  const fields: Fields = { ...config, rope_theta: rotary.rope_theta ?? config.rope_theta };

  function number(name: string, otherwise?: number): number {
    const value = fields[name] ?? otherwise;
    if (value === undefined) throw new RangeError(`config.json lacks ${name}.`);
    if (typeof value === "number") return value;
    throw new RangeError(`In config.json, ${name} must be a number, not ${shown(value)}.`);
  }
  function size(name: string, otherwise?: number): number {
    const value = number(name, otherwise);
    if (Number.isInteger(value) && value > 0 && value < 2 ** 31) return value;
    throw new RangeError(`In config.json, ${name} must be a positive whole number, not ${value}.`);
  }

  const width = size("hidden_size");
  const heads = size("num_attention_heads");
  const sizes = {
    layers: size("num_hidden_layers"),
    width,
    heads,
    keyHeads: size("num_key_value_heads", heads),
    headDim: size("head_dim", Math.floor(width / heads)),
    units: size("intermediate_size"),
    vocabulary: size("vocab_size"),
    context: size("max_position_embeddings", 2048),
    normEpsilon: number("rms_norm_eps", 1e-6),
    rotaryBase: number("rope_theta", 10_000),
    tied: config.tie_word_embeddings === true,
  };
  const shape = [sizes.layers, width, sizes.units, sizes.vocabulary].join(" ");
  return { ...sizes, fineTensors: FINE_TENSORS[shape] ?? [] };
}

/** The tokens with which the model ends a text. */
export function readEndTokens(config: unknown): number[] {
  return [(config as Fields).eos_token_id].flat().filter((id) => typeof id === "number");
}
