import { chooseTensor } from "./choose-tensors.ts";
import { vectorsOf } from "./load-keys.ts";
import { beyondStatedSize } from "./long-blob.ts";
import { openKeys, type Choices, type Opened } from "./opening.ts";
import { blobSource, openFileSource, type OpenFile } from "./source.ts";
import { quote } from "./wording.ts";

export interface ReadKeysOptions {
  /** The file's name. Its contents decide the format, so this only makes errors clearer, and tells .ivecs from .fvecs. */
  name?: string;
  /** Which array of an .npz or .safetensors file: its name, or a pattern that fits only it. */
  tensor?: string;
  /** An index, from 0, for each axis before the last two: [layer, head] in a key cache. */
  slice?: readonly number[];
  /** Take the columns as keys. */
  transpose?: boolean;
  /** Whether each number holds eight coordinates, as from `numpy.packbits`. */
  packedBits?: boolean;
  /** The key's columns: names, places from 1, ranges such as "e0-e15", or patterns such as "e*". */
  columns?: string | readonly (string | number)[];
  /** The column that names the keys, or false for none. */
  labelColumn?: string | number | false;
  /** Chooses the sample of a file with over 2²⁶ numbers. */
  seed?: number;
  signal?: AbortSignal;
  /** Called with the share that has been read, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

export interface KeysRead {
  /** One key after another. Above 2²⁶ numbers, a seeded sample of the file's keys. */
  data: Float32Array;
  dim: number;
  /** The array's shape in the file, before slicing, transposing or sampling. */
  shape: number[];
  /** One for each key in `data`, if the file has them. */
  labels?: string[];
  /** The same from a column of ids. `analyze` matches queries with keys by them. */
  ids?: string[];
  /** In a sample, each key's place among the file's keys, from 0. */
  rows?: Float64Array;
  /** Whole sentences on whatever was skipped, sampled or assumed. Warnings come first. */
  notes: string[];
}

const isText = (value: unknown): boolean => typeof value === "string";
const isFlag = (value: unknown): boolean => typeof value === "boolean";
const isPick = (value: unknown): boolean => isText(value) || typeof value === "number";

const OPTIONS: Record<keyof ReadKeysOptions, [(value: unknown) => boolean, string]> = {
  name: [isText, "a string"],
  tensor: [isText, "a string"],
  slice: [Array.isArray, "an array of indices, such as [5, 3]"],
  transpose: [isFlag, "true or false"],
  packedBits: [isFlag, "true or false"],
  columns: [
    (value) => isText(value) || (Array.isArray(value) && value.every(isPick)),
    'a list of names or places, such as ["x", "y"] or "2-17"',
  ],
  labelColumn: [(value) => isPick(value) || value === false, "a name, a place from 1, or false"],
  seed: [(value) => value === Number(value) >>> 0, "a whole number from 0 to 4,294,967,295"],
  signal: [
    (value) => typeof (value as AbortSignal | null)?.aborted === "boolean",
    "an AbortSignal",
  ],
  onProgress: [(value) => typeof value === "function", "a function"],
};

function checked(options: ReadKeysOptions): Choices {
  const names = Object.keys(OPTIONS) as (keyof ReadKeysOptions)[];
  const given = names.filter((name) => options[name] !== undefined);
  for (const name of given) {
    const [isValid, expected] = OPTIONS[name];
    if (isValid(options[name])) continue;
    throw new Error(`${name} must be ${expected}, not ${JSON.stringify(options[name])}`);
  }
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(OPTIONS, name));
  if (unknown !== undefined) {
    throw new Error(`unknown option ${quote(unknown)}; the options are ${names.join(", ")}`);
  }
  return Object.fromEntries(given.map((name) => [name, options[name]]));
}

async function openBlob(blob: Blob, choices: Choices): Promise<Opened> {
  const whole = async (): Promise<Opened | undefined> => {
    const source = await beyondStatedSize(blob, choices.signal);
    return source && (await openKeys(source, choices));
  };
  // An array that opens has checked its own length. Text cannot.
  let complete = false;
  const onOpen: Choices["onOpen"] = ({ isTable }) => (complete = !isTable);
  try {
    const opened = await openKeys(blobSource(blob), { ...choices, onOpen });
    if (complete) return opened;
    complete = true;
    return (await whole()) ?? opened;
  } catch (error) {
    const opened = complete ? undefined : await whole();
    if (!opened) throw error;
    return opened;
  }
}

/**
 * Reads keys from .npy, .npz, .safetensors, .fvecs, .fbin, Parquet, CSV, TSV, space-separated text,
 * JSON or JSON Lines. Rejects with an error that names the cause, and the row or tensor.
 */
export async function readKeys(
  file: Blob | OpenFile,
  options: ReadKeysOptions = {},
): Promise<KeysRead> {
  const given = file as Partial<File & OpenFile> | null;
  const isBlob = typeof given?.arrayBuffer === "function";
  if (!isBlob && typeof given?.stat !== "function") {
    throw new Error("file must be a Blob, a File or, in Node, a handle from fs.promises.open");
  }
  const choices = checked(options);
  choices.name ??= given.name;
  const opened = isBlob
    ? await openBlob(file as Blob, choices)
    : await openKeys(await openFileSource(file as OpenFile), choices);

  // This refuses a pattern that fits several.
  chooseTensor(opened.file, choices.tensor);
  const [tensor] = opened.tensors;
  const keys = await opened.load({ tensor, slice: choices.slice });
  choices.onProgress?.(1);
  return {
    ...vectorsOf(keys),
    shape: tensor.savedShape ?? tensor.shape,
    notes: [...opened.warnings(tensor), ...keys.notes],
  };
}
