/** manifest.json, which describes a packed folder. docs/model-files.md gives the format. */
import type { Fine } from "../receiver.ts";
import { isRecord, MOST_TEXT_BYTES } from "./place.ts";

export const MANIFEST = "manifest.json";
export const FORMAT = "matrix-memory-model";

/** Goes up when the fields, the layout of shards or the packing of a row change. */
export const VERSION = 2;
export const isKnownVersion = (version: unknown): boolean => version === 1 || version === VERSION;

/** Loading holds one shard beside the model, so they are small. */
export const SHARD_BYTES = 4_000_000;

export interface Part {
  bytes: number;
  sha256: string;
}

export interface ModelInfo {
  name: string;
  /** The hub's commit, or empty. */
  revision: string;
  /** As the hub spells it, such as "apache-2.0", or empty. */
  licence: string;
  credit: string;
}

/** What was measured of a model when it was packed. Version 1 has none of it. */
export interface Measured {
  fine?: Fine | undefined;
  handover?: number | undefined;
}

export interface Manifest extends ModelInfo, Measured {
  format: string;
  version: number;
  /** The hash of the fields below. Two folders with one id hold the same model. */
  id: string;
  config: unknown;
  tokenizer: Part;
  shards: Part[];
}

/** The tokenizer, then the shards: the order in which they load. */
export const partsOf = ({ tokenizer, shards }: Manifest): Part[] => [tokenizer, ...shards];

/** With the hash in its name, a file of another model is missing rather than wrong. */
export function fileOf({ sha256 }: Part, index: number): string {
  const hash = sha256.slice(0, 16);
  return index === 0
    ? `tokenizer-${hash}.json`
    : `weights-${String(index).padStart(3, "0")}-${hash}.bin`;
}

export const isPartFile = (name: string): boolean =>
  /^(tokenizer|weights-\d+)-[\da-f]{16}\./.test(name);

export const filesOf = (manifest: Manifest): string[] => partsOf(manifest).map(fileOf);

export const sumOf = (sizes: number[]): number => sizes.reduce((sum, size) => sum + size, 0);

export const sizeOf = (parts: Part[]): number => sumOf(parts.map(({ bytes }) => bytes));

export function isPart(value: unknown, index: number): value is Part {
  if (!isRecord(value) || typeof value.bytes !== "number" || typeof value.sha256 !== "string")
    return false;
  const most = index === 0 ? MOST_TEXT_BYTES : SHARD_BYTES;
  return (
    Number.isInteger(value.bytes) &&
    value.bytes > 0 &&
    value.bytes <= most &&
    /^[\da-f]{64}$/.test(value.sha256)
  );
}
