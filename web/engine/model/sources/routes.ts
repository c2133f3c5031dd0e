/** Works out where a model will come from, and where it will be kept. */
import { platform } from "#model-platform";
import { quote } from "../../../formats/wording.ts";
import { readCheckpoint, readLicence } from "./checkpoint.ts";
import { DEFAULT_BYTES, DEFAULT_MODEL } from "./default-model.ts";
import { isUnsure, packedFrom, wholeManifest } from "./shard-cache.ts";
import { hashOf, readManifest } from "./hashed-manifest.ts";
import { hubModelOf, hubPlace, openOnHub, withoutPage, type HubModel } from "./hub.ts";
import { partsOf, sizeOf, VERSION, type ModelInfo, type Manifest } from "./manifest.ts";
import { Missing, reasonOf, unlessMissing, Unreachable, type Place } from "./place.ts";
import { copying, noDownload, packing } from "./supply.ts";
import type { Transfer } from "./transfer.ts";
import { webPlace } from "./web.ts";

/** A button waits for this answer, so a silent site is given up sooner than a download. */
const BESIDE = { patience: 5, retries: 1 };

export interface Route extends Omit<Transfer, "store"> {
  from: "cache" | "site" | "hub" | "folder";
  host: string;
  /** The name that it is cached under. */
  slot: string;
  /** Why the packed folder beside the script was passed over, or a cached model was not renewed. */
  note?: string | undefined;
  siteIsDown?: boolean;
}

const slotName = (name: string, hash: string): string =>
  `${name
    .replace(/[^\w.-]+/g, "--")
    .slice(-60)
    .replace(/^[.-]+/, "")}-${hash.slice(0, 8)}`;

/** The default model has one slot, wherever it came from. Any other has one for each source. */
export const DEFAULT_SLOT = slotName(DEFAULT_MODEL.name, DEFAULT_MODEL.id);
const slotOf = async (name: string, source: string): Promise<string> =>
  slotName(name, await hashOf([1, source]));

const lastName = (path: string): string => path.split(/[/\\]/).findLast(Boolean) ?? "model";

function packedRoute(place: Place, manifest: Manifest, slot: string, from: Route["from"]): Route {
  const isDefault = manifest.id === DEFAULT_MODEL.id;
  return {
    from,
    host: from === "site" ? place.label : "",
    slot: isDefault ? DEFAULT_SLOT : slot,
    model: isDefault ? DEFAULT_MODEL : manifest,
    supply: copying(place, manifest),
    total: sizeOf(partsOf(manifest)),
  };
}

async function cachedRoute(slot: string): Promise<Route | undefined> {
  const store = platform.store(slot);
  const manifest = await wholeManifest(store);
  return manifest && { ...packedRoute(store, manifest, slot, "cache"), slot, supply: noDownload };
}

/** One that `slot` holds already is not measured again, and only what is lost of it is fetched. */
export async function checkpointRoute(
  place: Place,
  given: Omit<ModelInfo, "licence"> & { licence?: string | undefined },
  slot: string,
  signal?: AbortSignal,
): Promise<Omit<Transfer, "store">> {
  const checkpoint = await readCheckpoint(place, signal);
  const { config, ends, bytes, fingerprint } = checkpoint;
  const about = { ...given, licence: given.licence ?? (await readLicence(place, signal)) };
  const packed = await packedFrom(platform.store(slot), fingerprint);
  return {
    model: {
      ...(packed ?? { fingerprint }),
      ...about,
      config: { ...(packed?.config ?? config), ...ends.fields },
    },
    provenance: { fingerprint, unsure: ends.unsure },
    supply: packing(place, checkpoint),
    total: bytes,
  };
}

function defaultRoute(): Route {
  const place = hubPlace(DEFAULT_MODEL);
  return {
    from: "hub",
    host: place.host,
    slot: DEFAULT_SLOT,
    model: DEFAULT_MODEL,
    supply: packing(place),
    total: DEFAULT_BYTES,
  };
}

async function hubRoute(source: string, model: HubModel, options: FindOptions): Promise<Route> {
  const [{ name }, { renew, signal }] = [model, options];
  const slot = await slotOf(source, source);
  const cached = await cachedRoute(slot);
  const isOld = cached && "version" in cached.model && cached.model.version < VERSION;
  const unsure = cached && (await isUnsure(platform.store(slot)));
  if (cached && !(renew && isOld) && !unsure) return cached;
  try {
    const { place, ...about } = await openOnHub(
      { name, revision: cached?.model.revision ?? model.revision },
      signal,
    );
    const credit = `It is from https://huggingface.co/${name}`;
    const route = await checkpointRoute(place, { ...about, name, credit }, slot, signal);
    return { ...route, from: "hub", host: place.host, slot };
  } catch (cause) {
    signal?.throwIfAborted();
    if (cached) return { ...cached, note: reasonOf(cause) };
    if (!(cause instanceof Missing)) throw cause;
    const reach = platform.hub().token
      ? "a model in safetensors that HF_TOKEN opens"
      : "a public model in safetensors";
    throw new Missing(`${quote(source, 100)} is neither a folder nor ${reach}: ${cause.message}`, {
      cause,
    });
  }
}

/** A packed folder or a checkpoint, on disk or on a server. */
async function folderRoute(folder: Place | URL, signal?: AbortSignal): Promise<Route> {
  const isUrl = folder instanceof URL;
  const [place, path] = isUrl ? [webPlace(folder.href), addressOf(folder)] : [folder, folder.label];
  const [name, from] = [lastName(path), isUrl ? "site" : "folder"] as const;
  const slot = await slotOf(name, path);
  try {
    const manifest = await readManifest(place, signal).catch(unlessMissing);
    if (manifest) return packedRoute(place, manifest, slot, from);
    const credit = isUrl ? `It is from ${path}` : `It is from a folder named ${name}.`;
    const route = await checkpointRoute(place, { name, revision: "", credit }, slot, signal);
    return { ...route, from, host: isUrl ? place.label : "", slot };
  } catch (error) {
    const cached = isUrl && error instanceof Unreachable && (await cachedRoute(slot));
    if (cached) return cached;
    throw error;
  }
}

const addressOf = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/?$/, "/");

/** The site is asked every time, so that a model that its owner has replaced is noticed. */
async function besideRoute(beside: string, signal?: AbortSignal): Promise<Route> {
  if (!/^https?:/i.test(beside) || !URL.canParse(beside)) return defaultRoute();
  const path = addressOf(new URL(beside));
  const [place, slot] = [webPlace(beside), await slotOf(lastName(path), path)];
  try {
    const manifest = await readManifest(webPlace(beside, BESIDE), signal);
    return packedRoute(place, manifest, slot, "site");
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Missing) return defaultRoute();
    const siteIsDown = error instanceof Unreachable;
    const cached = siteIsDown && (await cachedRoute(slot));
    return cached || { ...defaultRoute(), note: reasonOf(error), siteIsDown };
  }
}

export interface FindOptions {
  /** A hub name, folder or URL. By default, SmolLM2-135M. */
  source?: string | undefined;
  /** The URL of a packed folder to prefer to the hub, if there is no `source`. */
  beside?: string | undefined;
  /** Whether a hub model that an earlier release packed is to be packed anew, if it can be. */
  renew?: boolean;
  signal?: AbortSignal | undefined;
}

export async function findRoute(options: FindOptions): Promise<Route> {
  const { source, beside, signal } = options;
  signal?.throwIfAborted();
  if (source === undefined) return beside ? await besideRoute(beside, signal) : defaultRoute();
  if (typeof source !== "string" || source.trim() === "") {
    throw new TypeError(
      `source must be a hub name, a folder or a URL, not ${JSON.stringify(source)}`,
    );
  }
  const named = withoutPage(source);
  const folder = named === source && platform.folder(source);
  if (folder) return await folderRoute(folder, signal);
  const { name, revision } = hubModelOf(named) ?? {};
  if (!name) {
    throw new Error(
      `${quote(source, 300)} is not a folder, a URL or a hub name such as ${DEFAULT_MODEL.name}.`,
    );
  }
  const pinned = name === DEFAULT_MODEL.name && DEFAULT_MODEL.revision.startsWith(revision ?? "");
  if (pinned) return defaultRoute();
  return await hubRoute(named, { name, revision: revision ?? "main" }, options);
}
