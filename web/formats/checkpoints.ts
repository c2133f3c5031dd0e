/** What the names and shapes in a model's checkpoint tell about its tensors. */
import { fitsPattern } from "./pattern.ts";
import { keyShape, subjectOf, type Tensor } from "./tensor.ts";
import { counted, listed, quote } from "./wording.ts";

const SCALES =
  /(^|[._])(scales?(_inv)?|absmax|quant_map|quant_state.*|SCB|qzeros|zero_points?|g_idx)$/;
const FUSED = /c_attn|qkv|query_key_value|in_proj_weight|W_pack|(^|[._])(kv_proj|to_kv)/i;
/** With grouped queries, these have fewer rows than columns and are the right way round. */
const NARROW = /(^|[._])([qkv]_proj|w[qkv]|query|keys?|values?|gate\.weight)($|[._])/;

/** The layer that a tensor belongs to, such as "mlp.up_proj" for its weight, bias and scales. */
const layerOf = (name: string): string =>
  name.replace(/[._](q?weight|kernel|bias|blocks|packed)(\..*|_.*)?$/, "").replace(SCALES, "");

const isWhole = ({ type }: Tensor): boolean => type.includes("int");

/** By file, so that a checkpoint of many tensors is searched once. */
const scaledLayers = new WeakMap<readonly Tensor[], Set<string>>();

function hasScales({ name }: Tensor, all: readonly Tensor[]): boolean {
  const layers =
    scaledLayers.get(all) ??
    new Set(all.filter((one) => SCALES.test(one.name)).map((one) => layerOf(one.name)));
  scaledLayers.set(all, layers);
  return !SCALES.test(name) && (layers.has(layerOf(name)) || layers.has(""));
}

/** Why a tensor's numbers are not its weights, if they are not. */
export function quantisedRefusal(tensor: Tensor, all: readonly Tensor[]): string | undefined {
  const { name, type } = tensor;
  const packed =
    /(^|[._])qweight$/.test(name) || (/^(uint8|u?int32)$/.test(type) && hasScales(tensor, all));
  const how = /^F[468](_|$)|^float4$/.test(type)
    ? `to ${type}, and means nothing without its scales`
    : isWhole(tensor) && packed && `into ${type}, with several weights or an offset in each number`;
  if (!how) return undefined;
  return (
    `is quantised ${how}. Use the model's full-precision checkpoint, or dequantise the weights ` +
    "and save them as float16 or float32."
  );
}

/** Marks the tensors that are quantised past reading. */
export function withRefusals(tensors: Tensor[]): Tensor[] {
  return tensors.map((tensor) => {
    const refusal = quantisedRefusal(tensor, tensors);
    return refusal ? { ...tensor, refusal } : tensor;
  });
}

function transposedWarning(tensor: Tensor, all: readonly Tensor[], transpose: boolean): string[] {
  const { name, shape } = tensor;
  const { count, dim } = keyShape(tensor, transpose);
  const [subject, advice] = [subjectOf(name), transpose ? "do not transpose it" : "transpose it"];
  const bias = all.find((other) => other.name === name.replace(/(weight|kernel)$/, "bias"));
  if (bias && bias.shape.length === 1 && shape.length === 2) {
    if (bias.shape[0] !== dim || dim === count) return count * 2 > dim ? [] : fewKeys();
    return [
      `${subject} looks transposed: its bias has ${dim} entries, one for each unit, but ` +
        `${count} keys were read. To take each unit's weights as a key, ${advice}.`,
    ];
  }
  // A few dozen embeddings of a usual width are just a small set.
  const smallSet =
    (!name || shape.length > 2) && dim % 64 === 0 && (count % 64 !== 0 || shape.length > 2);
  return count * 2 > dim || smallSet || transpose ? [] : fewKeys();

  function fewKeys(): string[] {
    if (NARROW.test(name) || dim < 16) return [];
    return [
      `${subject} may be transposed: it gives only ${counted(count, "key")} of dim ${dim}. ` +
        `If the keys run the other way, ${advice}.`,
    ];
  }
}

/** Reasons to doubt that a tensor's rows are the keys that were meant. */
export function tensorWarnings(
  tensor: Tensor,
  all: readonly Tensor[],
  transpose = false,
): string[] {
  const subject = subjectOf(tensor.name);
  const warnings = transposedWarning(tensor, all, transpose);
  if (FUSED.test(tensor.name)) {
    warnings.push(
      `${subject} looks like fused attention weights: the query, key and value projections of ` +
        "every head, measured here as one set. A head's keys are in its key cache.",
    );
  }
  if (SCALES.test(tensor.name) && all.length > 1) {
    warnings.push(`${subject} looks like the scales of quantised weights, and not the weights.`);
  } else if (isWhole(tensor) && hasScales(tensor, all)) {
    warnings.push(
      `${subject} is quantised, and was read without its scales. That is right only if each key ` +
        "has one scale.",
    );
  }
  return warnings;
}

export function shardNote(fileName = ""): string | undefined {
  const [, at, of] = /-(\d+)-of-(\d+)\.safetensors$/.exec(fileName) ?? [];
  if (!at || Number(of) < 2) return undefined;
  return `This is shard ${Number(at)} of ${Number(of)}, and the others hold more tensors.`;
}

/** Throws if a JSON document is the index of a checkpoint that is split over several files. */
export function refuseShardIndex(document: Record<string, unknown>, wanted?: string): void {
  const map = document.weight_map;
  if (typeof map !== "object" || map === null) return;
  const entries = Object.entries(map);
  const matches = entries.filter(([name]) => wanted !== undefined && fitsPattern(name, wanted));
  const shards = (some: typeof entries): string =>
    listed([...new Set(some.map(([, file]) => quote(String(file), 120)))].sort(), 8);
  const where =
    matches.length > 0
      ? `${quote(wanted ?? "", 120)} is in ${shards(matches)}. Open that instead.`
      : `Its weight_map says which file holds each tensor. Open one of ${shards(entries)}.`;
  throw new Error(`This is the index of a sharded checkpoint, and holds no weights. ${where}`);
}
