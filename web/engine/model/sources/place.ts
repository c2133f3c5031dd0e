/** Where a model's files are: a folder, a web address or the browser's cache. */
import { sha1 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { shorten } from "../../../formats/wording.ts";
import type { Bytes } from "../receiver.ts";

export class Failure extends Error {
  /** Who answered and how, if a server did. */
  answer: { origin: string; status: number } | undefined;

  after({ url, status }: Response): this {
    if (url) this.answer = { origin: new URL(url).origin, status };
    return this;
  }
}

/** The place answered, and has no such file. */
export class Missing extends Failure {}

/** The place did not answer, or stopped answering. */
export class Unreachable extends Failure {}

export interface Span {
  start: number;
  end: number;
}

export type OnBytes = (count: number) => void;

/** One pass through a file, or through a span of it. */
export interface Stream {
  /** False if it runs from the file's start to its end, whatever was asked for. */
  ranged: boolean;
  /** Of the whole file. Infinity if the server does not say. */
  size: number;
  /** Changes when the file does. Empty if the server does not say. */
  stamp: string;
  /** Whether it is on this machine's disk. */
  local?: boolean;
  /** Gives how many bytes were read, which is less than `into` holds only at the end. */
  fill(into: Bytes, onBytes?: OnBytes): Promise<number>;
  close(): Promise<void>;
}

export interface Place {
  /** As a message names it: a host, or a folder's path. */
  label: string;
  /** The hash that the hub gives for each file: SHA-256 for a large one, and Git's for the rest. */
  hashes?: Map<string, string>;
  /** The files that come from huggingface_hub's cache. */
  kept?: string[] | undefined;
  open(name: string, signal?: AbortSignal, span?: Span): Promise<Stream>;
}

/** Where one model is kept. A file that is being written is not seen until it is whole. */
export interface CacheFolder extends Place {
  list(): Promise<string[]>;
  write(name: string, bytes: Bytes): Promise<void>;
  remove(name: string): Promise<void>;
}

export function allocate(size: number): Bytes {
  try {
    return new Uint8Array(size);
  } catch (cause) {
    throw new Error("There is not enough memory to load the model.", { cause });
  }
}

/** Reads a file whose size is known. */
export async function readInto(
  place: Place,
  name: string,
  into: Bytes,
  { signal, onBytes }: { signal?: AbortSignal | undefined; onBytes?: OnBytes } = {},
): Promise<void> {
  const stream = await place.open(name, signal);
  try {
    if ((await stream.fill(into, onBytes)) < into.length) throw cutOff(place, name);
    if ((await stream.fill(new Uint8Array(1))) > 0) throw damaged(place, name, "it is too long");
  } finally {
    await stream.close();
  }
}

/** Reads and drops the next bytes of a stream. */
export async function skip(
  place: Pick<Place, "label">,
  name: string,
  stream: Stream,
  count: number,
): Promise<void> {
  const room = allocate(Math.min(count, 2 ** 17));
  for (let left = count; left > 0; left -= room.length) {
    const some = room.subarray(0, left);
    if ((await stream.fill(some)) < some.length) throw cutOff(place, name);
  }
}

/** The most that a configuration, tokenizer or manifest may hold. */
export const MOST_TEXT_BYTES = 64_000_000;

export interface Hasher {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

/** Takes a file's bytes in order. `end` refuses them unless they have its published hash. */
export function checking(
  place: Place,
  name: string,
  size: number,
  large: () => Hasher = () => sha256.create(),
): { update: (bytes: Uint8Array) => void; end: () => void } | undefined {
  const published = place.hashes?.get(name);
  if (!published) return undefined;
  const local = place.kept?.includes(name);
  const hash = published.length === 40 ? sha1.create().update(encode(`blob ${size}\0`)) : large();
  return {
    update: (bytes) => void hash.update(bytes),
    end() {
      if (bytesToHex(hash.digest()) === published) return;
      const cure = local ? ". Delete it, and it will be downloaded again" : "";
      throw damaged(place, name, `its hash is not the one that the hub gives${cure}`);
    },
  };
}

export async function readAll(place: Place, name: string, signal?: AbortSignal): Promise<Bytes> {
  const bytes = await readUnchecked(place, name, signal);
  const check = checking(place, name, bytes.length);
  check?.update(bytes);
  check?.end();
  return bytes;
}

/** Reads a small file whose size is not known. */
async function readUnchecked(place: Place, name: string, signal?: AbortSignal): Promise<Bytes> {
  const stream = await place.open(name, signal);
  try {
    // The server's size is only a hint. The spare byte shows that the end has come.
    let bytes = allocate(stream.size <= MOST_TEXT_BYTES ? stream.size + 1 : 2 ** 16);
    for (let filled = 0; ;) {
      filled += await stream.fill(bytes.subarray(filled));
      if (filled > MOST_TEXT_BYTES) throw damaged(place, name, "it is too long");
      if (filled < bytes.length) return bytes.subarray(0, filled);
      const larger = allocate(2 * filled);
      larger.set(bytes);
      bytes = larger;
    }
  } finally {
    await stream.close();
  }
}

type Fields = Record<string, unknown>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function parseJson(place: Place, name: string, bytes: Bytes): Fields {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw damaged(place, name, `it is not JSON (${shorten(reasonOf(error), 100)})`);
  }
  if (isRecord(value)) return value;
  throw damaged(place, name, "it is not a JSON object");
}

export async function readJson(place: Place, name: string, signal?: AbortSignal): Promise<Fields> {
  return parseJson(place, name, await readAll(place, name, signal));
}

export const encode = (text: string): Bytes => new TextEncoder().encode(text);

/** For `catch`: a missing file gives undefined. */
export function unlessMissing(error: unknown): undefined {
  if (!(error instanceof Missing)) throw error;
}

/** A file that can be done without never stops a download, whatever goes wrong with it. */
export function optional<Value>(
  reading: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  return reading.catch(() => void signal?.throwIfAborted());
}

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function damaged({ label }: Pick<Place, "label">, name: string, why: string): Error {
  return new Error(`${name} from ${label} is damaged: ${why}.`);
}

export function cutOff({ label }: Pick<Place, "label">, name: string, cause?: unknown): Error {
  return new Unreachable(`${name} from ${label} was cut off before its end.`, { cause });
}

export function changed({ label }: Pick<Place, "label">, name: string): Error {
  return new Error(`${name} from ${label} changed while it was being read.`);
}
