/** Edits as a LoRA adapter, in the layout that Hugging Face's PEFT loads. */
import type { ModelConfig, Origin } from "#generated/model/bindings.ts";
import type { Applied } from "./facts.ts";

export const ADAPTER_FILES = ["adapter_config.json", "adapter_model.safetensors"] as const;

interface Tensor {
  name: string;
  shape: [rows: number, columns: number];
  numbers: Float32Array;
}

function safetensors(tensors: readonly Tensor[]): Uint8Array {
  let end = 0;
  const entries = tensors.map(({ name, shape, numbers }) => {
    return [
      name,
      { dtype: "F32", shape, data_offsets: [end, (end += numbers.byteLength)] },
    ] as const;
  });
  const json = JSON.stringify({ __metadata__: { format: "pt" }, ...Object.fromEntries(entries) });
  // Spaces bring the numbers to a boundary of eight bytes.
  const header = json.padEnd(8 * Math.ceil(json.length / 8));
  const start = 8 + header.length;
  const bytes = new Uint8Array(start + end);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(header.length), true);
  bytes.set(new TextEncoder().encode(header), 8);
  for (const [i, { numbers }] of tensors.entries())
    bytes.set(new Uint8Array(numbers.buffer), start + entries[i][1].data_offsets[0]);
  return bytes;
}

/** `edited` is the matrix that an edit changes in layer 0. */
export function adapterFiles(
  {
    name,
    config: { units, width },
  }: { name: string; config: Pick<ModelConfig, "units" | "width"> },
  edited: Origin,
  edits: readonly Pick<Applied, "layer" | "key" | "value">[],
): Record<string, Uint8Array> {
  if (edits.length === 0) throw new RangeError("An adapter needs at least one edit");
  const layers = [...new Set(edits.map(({ layer }) => layer))].sort((a, b) => a - b);
  const joined = (part: "key" | "value"): number[][] =>
    layers.map((one) => edits.flatMap((edit) => (edit.layer === one ? edit[part] : [])));
  const [keys, values] = [joined("key"), joined("value")];
  // An adapter has one rank, so layers with fewer pairs are filled out with zeros.
  const rank = Math.max(...keys.map(({ length }) => length / units));
  const [stack, module] = edited.name.replace(/\.weight$/, "").split(".0.");
  const tensors = layers.flatMap((layer, i): Tensor[] => {
    const stem = `base_model.model.${stack}.${layer}.${module}`;
    const [a, b] = [new Float32Array(rank * units), new Float32Array(width * rank)];
    a.set(keys[i]);
    for (const [at, number] of values[i].entries())
      b[(at % width) * rank + Math.floor(at / width)] = number;
    return [
      { name: `${stem}.lora_A.weight`, shape: [rank, units], numbers: a },
      { name: `${stem}.lora_B.weight`, shape: [width, rank], numbers: b },
    ];
  });
  const settings = {
    peft_type: "LORA",
    task_type: "CAUSAL_LM",
    base_model_name_or_path: name,
    target_modules: [module],
    fan_in_fan_out: edited.transposed,
    layers_to_transform: layers,
    r: rank,
    // PEFT scales the change by alpha over r.
    lora_alpha: rank,
    lora_dropout: 0,
    bias: "none",
    inference_mode: true,
  };
  return {
    [ADAPTER_FILES[0]]: new TextEncoder().encode(`${JSON.stringify(settings, null, 2)}\n`),
    [ADAPTER_FILES[1]]: safetensors(tensors),
  };
}
