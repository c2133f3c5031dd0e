/** manifest.json, which describes a packed folder. docs/model-files.md gives the format. */
import { platform } from "#model-platform";
import { shorten } from "../../../formats/wording.ts";
import {
  damaged,
  encode,
  isRecord,
  Missing,
  MOST_TEXT_BYTES,
  readJson,
  type Place,
} from "./place.ts";

export const MANIFEST = "manifest.json";
export const FORMAT = "matrix-memory-model";

/** Goes up when the layout of shards, or the packing of a row, changes. */
export const VERSION = 1;

/** Loading holds one shard beside the model, so they are small. */
export const SHARD_BYTES = 4_000_000;

export interface Part {
  bytes: number;
  sha256: string;
}

export interface About {
  name: string;
  /** The hub's commit, or empty. */
  revision: string;
  /** As the hub spells it, such as "apache-2.0", or empty. */
  licence: string;
  credit: string;
}

export interface Manifest extends About {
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

const inOrder = (_key: string, value: unknown): unknown =>
  isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The order of keys makes no difference, since tools that handle JSON may change it. */
export const hashOf = (value: unknown): Promise<string> =>
  platform.sha256(encode(JSON.stringify(value, inOrder)));

export async function makeManifest(
  about: About,
  config: unknown,
  parts: Part[],
): Promise<Manifest> {
  const { name, revision, licence, credit } = about;
  const [tokenizer, ...shards] = parts.map(({ bytes, sha256 }) => ({ bytes, sha256 }));
  const id = await hashOf([config, tokenizer, shards]);
  return {
    format: FORMAT,
    version: VERSION,
    name,
    revision,
    licence,
    credit,
    id,
    config,
    tokenizer,
    shards,
  };
}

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

export async function readManifest(place: Place, signal?: AbortSignal): Promise<Manifest> {
  const found = await readJson(place, MANIFEST, signal);
  // Web apps have a file of this name too.
  if (found.format !== FORMAT)
    throw new Missing(`${MANIFEST} from ${place.label} is not that of a packed model.`);
  if (found.version !== VERSION) {
    throw new Error(
      `The model at ${place.label} is packed in version ${shorten(JSON.stringify(found.version ?? null))} of the ` +
        `format, and this Matrix Memory reads version ${VERSION}. Pack it again.`,
    );
  }
  const wrong = ["name", "revision", "licence", "credit"].find(
    (field) => typeof found[field] !== "string",
  );
  if (wrong) throw damaged(place, MANIFEST, `it gives no ${wrong}`);
  const parts: unknown[] = Array.isArray(found.shards)
    ? [found.tokenizer, ...(found.shards as unknown[])]
    : [];
  if (parts.length < 2 || !parts.every(isPart))
    throw damaged(place, MANIFEST, "its list of files is not valid");
  const manifest = await makeManifest(found as unknown as About, found.config, parts);
  if (manifest.id !== found.id)
    throw damaged(place, MANIFEST, "its id is not the hash of its contents");
  return manifest;
}
