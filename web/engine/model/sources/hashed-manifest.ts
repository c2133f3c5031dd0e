/** Makes and reads manifests, each of which holds the hash of its own contents. */
import { platform } from "#model-platform";
import { shorten } from "../../../formats/wording.ts";
import {
  FORMAT,
  isPart,
  MANIFEST,
  VERSION,
  type ModelInfo,
  type Manifest,
  type Part,
} from "./manifest.ts";
import { damaged, encode, isRecord, Missing, readJson, type Place } from "./place.ts";

const inOrder = (_key: string, value: unknown): unknown =>
  isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The order of keys makes no difference, since tools that handle JSON may change it. */
export const hashOf = (value: unknown): Promise<string> =>
  platform.sha256(encode(JSON.stringify(value, inOrder)));

export async function makeManifest(
  about: ModelInfo,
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

export async function readManifest(place: Place, signal?: AbortSignal): Promise<Manifest> {
  const found = await readJson(place, MANIFEST, signal);
  // A web app's manifest.json must not be taken for ours.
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
  const manifest = await makeManifest(found as unknown as ModelInfo, found.config, parts);
  if (manifest.id !== found.id)
    throw damaged(place, MANIFEST, "its id is not the hash of its contents");
  return manifest;
}
