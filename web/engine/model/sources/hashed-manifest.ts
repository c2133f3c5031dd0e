/** Makes and reads manifests, each of which holds the hash of its own contents. */
import { platform } from "#model-platform";
import { shorten } from "../../../formats/wording.ts";
import {
  FORMAT,
  isKnownVersion,
  isPart,
  MANIFEST,
  VERSION,
  type ModelInfo,
  type Manifest,
  type Measured,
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
  about: ModelInfo & Measured,
  config: unknown,
  parts: Part[],
): Promise<Manifest> {
  const { name, revision, licence, credit, fine, handover } = about;
  const [tokenizer, ...shards] = parts.map(({ bytes, sha256 }) => ({ bytes, sha256 }));
  const id = await hashOf([config, tokenizer, shards]);
  return {
    format: FORMAT,
    version: fine ? VERSION : 1,
    name,
    revision,
    licence,
    credit,
    ...(fine && { fine, handover }),
    id,
    config,
    tokenizer,
    shards,
  };
}

function isMeasured({ fine, handover }: Record<string, unknown>): boolean {
  const isList = (list: unknown, kind: string): boolean =>
    Array.isArray(list) && list.every((item) => typeof item === kind);
  const isLayer = Number.isInteger(handover) && Number(handover) >= 0;
  return (
    isLayer && isRecord(fine) && isList(fine.tensors, "string") && isList(fine.columns, "number")
  );
}

export async function readManifest(place: Place, signal?: AbortSignal): Promise<Manifest> {
  const found = await readJson(place, MANIFEST, signal);
  // A web app's manifest.json must not be taken for ours.
  if (found.format !== FORMAT)
    throw new Missing(`${MANIFEST} from ${place.label} is not that of a packed model.`);
  if (!isKnownVersion(found.version)) {
    throw new Error(
      `The model at ${place.label} is packed in version ${shorten(JSON.stringify(found.version ?? null))} of the ` +
        `format, and this Matrix Memory reads up to version ${VERSION}. Pack it again.`,
    );
  }
  const wrong = ["name", "revision", "licence", "credit"].find(
    (field) => typeof found[field] !== "string",
  );
  if (wrong) throw damaged(place, MANIFEST, `it gives no ${wrong}`);
  if (found.version !== 1 && !isMeasured(found))
    throw damaged(place, MANIFEST, "its fine or handover is not valid");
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
