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
  optional,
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
  /** Whether it is on this machine's disk. */
  local: boolean;
  /** `begin` and `end` count from the file's start. */
  entries: Entry[];
  /** The first weights, which tell two models apart on a server that sends no ETag or date. */
  sample: string;
}

interface Ends {
  fields: { eos_token_id?: unknown };
  /** Whether the file that gives them could not be read. */
  unsure: boolean;
}

export interface Checkpoint {
  config: object;
  /** As in Transformers, these take the place of the configuration's own. */
  ends: Ends;
  files: WeightsFile[];
  /** Of the weights. */
  bytes: number;
  /** Changes when the configuration, the weights or the tokenizer do. */
  fingerprint: string;
}

export async function readWeightsFile(
  place: Place,
  name: string,
  signal?: AbortSignal,
): Promise<WeightsFile> {
  let [stamp, local] = ["", false];
  const reader = rangedSource(place, name, {
    signal,
    until: (start) => start + OPENING_BYTES,
    opened: (stream) => ({ stamp, local = false } = stream),
  });
  let failure: unknown;
  try {
    const first = await reader.read(0, 8);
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
      local,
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

/** What generation_config.json says. It never stops a download, but is asked for again if it fails. */
async function readEnds(place: Place, signal?: AbortSignal): Promise<Ends> {
  const reading = readJson(place, "generation_config.json", signal).catch(unlessMissing);
  const found = await optional(
    reading.then((fields) => ({ ...fields })),
    signal,
  );
  const ends = found?.eos_token_id ?? undefined;
  return { fields: ends === undefined ? {} : { eos_token_id: ends }, unsure: !found };
}

/** What tells one tokenizer.json from another, without reading it. */
async function tokenizerMark(place: Place, signal?: AbortSignal): Promise<unknown> {
  const hash = place.hashes?.get(TOKENIZER);
  if (hash) return hash;
  const stream = await place.open(TOKENIZER, signal, { start: 0, end: 256 });
  await stream.close();
  return [stream.size, stream.stamp];
}

/** Reads only the headers and the first weights, so a checkpoint of any size opens at once. */
export async function readCheckpoint(place: Place, signal?: AbortSignal): Promise<Checkpoint> {
  const config = await readJson(place, "config.json", signal);
  const ends = await readEnds(place, signal);
  const files = await readWeightsFiles(place, signal);
  return {
    config,
    ends,
    files,
    bytes: sumOf(files.map(({ size }) => size)),
    fingerprint: await hashOf([config, files, await tokenizerMark(place, signal)]),
  };
}

/** The licence that the model card names, or "". */
export async function readLicence(place: Place, signal?: AbortSignal): Promise<string> {
  const card = new TextDecoder().decode(
    await optional(readAll(place, "README.md", signal), signal),
  );
  const [, front = ""] = /^---\s*\n([^]*?)\n---/.exec(card) ?? [];
  return /^license:\s*(?:-\s+)?["']?([\w.+-]+)/m.exec(front)?.[1].toLowerCase() ?? "";
}
