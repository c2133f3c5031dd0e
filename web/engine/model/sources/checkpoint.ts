/** Reads what a checkpoint says of itself: its configuration, and where each tensor is. */
import { readEntries, type Entry } from "../../../formats/safetensors.ts";
import { signature } from "../../../formats/source.ts";
import { quote } from "../../../formats/wording.ts";
import { hashOf } from "./hashed-manifest.ts";
import { sumOf } from "./manifest.ts";
import {
  damaged,
  isRecord,
  Missing,
  readJson,
  readAll,
  reasonOf,
  unlessMissing,
  type Place,
} from "./place.ts";
import { rangedSource } from "./ranges.ts";

export const TOKENIZER = "tokenizer.json";
export const WEIGHTS = "model.safetensors";
const INDEX = `${WEIGHTS}.index.json`;

/** One request for this much covers the header of a small model. */
const OPENING_BYTES = 2 ** 16;
const SAMPLE_BYTES = 4096;

export interface WeightsFile {
  name: string;
  size: number;
  stamp: string;
  /** `begin` and `end` count from the file's start. */
  entries: Entry[];
  /** The first weights, which tell two models apart on a server that sends no ETag or date. */
  sample: string;
}

export interface Checkpoint {
  config: unknown;
  files: WeightsFile[];
  /** Of the weights and the tokenizer. */
  bytes: number;
  /** Changes when any of its files does. */
  fingerprint: string;
}

export async function readWeightsFile(
  place: Place,
  name: string,
  signal?: AbortSignal,
): Promise<WeightsFile> {
  let stamp = "";
  const reader = rangedSource(place, name, signal, (stream) => (stamp = stream.stamp));
  let failure: unknown;
  try {
    const first = await reader.read(0, 8, undefined, OPENING_BYTES);
    if (signature(first) === "version ")
      throw damaged(place, name, "it is a Git LFS pointer. Run git lfs pull");
    const read = async (start: number, end: number): Promise<Uint8Array> => {
      if (start === 0) return first;
      return await reader.read(start, end).catch((error: unknown) => {
        throw (failure = error);
      });
    };
    const { entries, dataStart } = await readEntries({ size: reader.size, read }).catch(
      (cause: unknown) => {
        throw cause === failure
          ? cause
          : new Error(`${name} from ${place.label}: ${reasonOf(cause)}`, { cause });
      },
    );
    const end = dataStart + sumOf(entries.map(({ begin, end }) => end - begin));
    return {
      name,
      size: end,
      stamp,
      entries: entries.map((entry) => ({
        ...entry,
        begin: dataStart + entry.begin,
        end: dataStart + entry.end,
      })),
      sample: signature(
        await read(dataStart, Math.min(end, dataStart + SAMPLE_BYTES)),
        SAMPLE_BYTES,
      ),
    };
  } finally {
    await reader.close();
  }
}

async function readWeightsFiles(place: Place, signal?: AbortSignal): Promise<WeightsFile[]> {
  try {
    return [await readWeightsFile(place, WEIGHTS, signal)];
  } catch (error) {
    const index =
      error instanceof Missing && (await readJson(place, INDEX, signal).catch(unlessMissing));
    if (!index) throw error;
    if (!isRecord(index.weight_map)) throw damaged(place, INDEX, "it has no weight_map");
    const files = [];
    for (const name of new Set(Object.values(index.weight_map).map(String))) {
      if (!/^\w[\w.-]*$/.test(name))
        throw damaged(place, INDEX, `${quote(name)} is not a file beside it`);
      files.push(await readWeightsFile(place, name, signal));
    }
    return files;
  }
}

/** Reads only the headers and the first weights, so a checkpoint of any size opens at once. */
export async function readCheckpoint(place: Place, signal?: AbortSignal): Promise<Checkpoint> {
  const config = await readJson(place, "config.json", signal);
  const files = await readWeightsFiles(place, signal);
  const tokenizer = await place.open(TOKENIZER, signal, { start: 0, end: 256 });
  await tokenizer.close();
  return {
    config,
    files,
    bytes: sumOf([...files, tokenizer].map(({ size }) => size).filter(Number.isFinite)),
    fingerprint: await hashOf([config, files, tokenizer.size, tokenizer.stamp]),
  };
}

/** The licence that the model card names, or "". */
export async function readLicence(place: Place, signal?: AbortSignal): Promise<string> {
  const card = new TextDecoder().decode(
    await readAll(place, "README.md", signal).catch(unlessMissing),
  );
  const [, front = ""] = /^---\s*\n([^]*?)\n---/.exec(card) ?? [];
  return /^license:\s*(?:-\s+)?["']?([\w.+-]+)/m.exec(front)?.[1].toLowerCase() ?? "";
}
