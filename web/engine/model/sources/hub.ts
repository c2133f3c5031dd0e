/** A model on the Hugging Face hub, reached as huggingface_hub would reach it. */
import { platform } from "#model-platform";
import { quote } from "../../../formats/wording.ts";
import {
  Failure,
  isRecord,
  Missing,
  optional,
  readAll,
  readJson,
  Unreachable,
  type Place,
} from "./place.ts";
import { COMMIT, HUB, HUB_NAME, type Snapshot } from "./platform.ts";
import { webPlace } from "./web.ts";

export interface HubModel {
  name: string;
  revision: string;
}

/** An address under /resolve/ is left out: it is a folder of files, which may be a packed model. */
const PAGE =
  /^(?:https?:\/\/)?(?:www\.)?(?:huggingface|hf)\.co\/(?!datasets\/|spaces\/)([\w.-]+(?:\/[\w.-]+)??)(?:\/(?:tree|blob|commit)\/(refs\/pr\/\d+|[^/?#]+)(?:\/[^?#]*)?|\/discussions(?:\/\d+)?)?\/?(?:[?#].*)?$/i;

/** The address of a model's page as "name@revision". Any other source is left as it is. */
export function withoutPage(source: string): string {
  const [, name, revision = "main"] = PAGE.exec(source.trim()) ?? [];
  if (!name) return source;
  return revision === "main" ? name : `${name}@${revision.replaceAll(/%2F/gi, "/")}`;
}

export function hubModelOf(source: string): { name: string; revision?: string } | undefined {
  const [, name, , revision] = HUB_NAME.exec(source) ?? [];
  return name ? { name, revision } : undefined;
}

function headers(url: string): Record<string, string> {
  const { address, token } = platform.hub();
  // `fetch` itself drops the token when it is redirected to another origin.
  if (!token || new URL(url).origin !== new URL(address).origin) return {};
  // Its own error would quote the token.
  if (!/^[!-~]+$/.test(token)) throw new Error("HF_TOKEN holds characters that no token has.");
  return { authorization: `Bearer ${token}` };
}

/** `gated` is what the hub has said of the model, for a mirror that does not say why it refuses. */
function onHub(name: string, path: string, gated = false): Place {
  const { address, offline, token } = platform.hub();
  const refused = ({ status, headers, url }: Response): void => {
    const denied = status === 401 || status === 403;
    if (new URL(url).origin !== new URL(address).origin) return;
    if (headers.get("x-error-code") === "GatedRepo" || (gated && denied)) {
      const cure = token
        ? "with the account that HF_TOKEN belongs to"
        : "and give a token of that account in HF_TOKEN, which only Node reads";
      throw new Error(`${name} is gated. Accept its terms at ${HUB}/${name}, ${cure}.`);
    }
  };
  const place = webPlace(`${address}/${path}/`, { headers, refused });
  if (!offline) return place;
  const open: Place["open"] = (file) =>
    Promise.reject(new Error(`HF_HUB_OFFLINE is set, and no cache has ${file} of ${name}.`));
  return { ...place, open };
}

/** The hub's own answer about a large file: where it is, and its hash. A browser hides both. */
function askWhere(url: string, signal?: AbortSignal): Promise<Response | undefined> {
  const init = { method: "HEAD", headers: headers(url), redirect: "manual" } as const;
  return optional(platform.fetch(url, { ...init, signal: AbortSignal.timeout(5000) }), signal);
}

/** The hub sends its large files from another host, which a firewall may block alone. */
async function blamingHost(url: string, error: unknown, signal?: AbortSignal): Promise<never> {
  const { origin, host: own } = new URL(url);
  if (!(error instanceof Failure) || error.answer?.origin === origin) throw error;
  const answer = await askWhere(url, signal);
  const { host } = new URL(answer?.headers.get("location") ?? url, url);
  if (host === own && answer?.type !== "opaqueredirect") throw error;
  const other = host === own ? "the host that it sends its large files from" : host;
  const how =
    error.answer && error.answer.status >= 400
      ? `It answered ${error.answer.status}.`
      : error.message.replace(`Cannot reach ${own}:`, "It cannot be reached:").replace(own, "It");
  throw new Unreachable(
    `${own} answers, but ${other} does not give the file. ${how} A firewall may be blocking it.`,
    { cause: error },
  );
}

interface Listing {
  /** Every file, with its hash or "". */
  files?: Map<string, string> | undefined;
  gated?: boolean;
}

function hasWeights(snapshot?: Snapshot): snapshot is Snapshot {
  const files = snapshot?.files.filter((file) => /^model.*\.safetensors$/.test(file)) ?? [];
  const [, count = 1] = /-of-(\d+)\./.exec(files[0] ?? "") ?? [];
  return files.length >= Number(count);
}

export interface HubPlace extends Place {
  /** Where the weights will be downloaded from, or "" if they are here already. */
  host: string;
}

/** One revision's files, each from huggingface_hub's cache if it is there. */
export function hubPlace({ name, revision }: HubModel, listing?: Listing): HubPlace {
  const { files, gated } = listing ?? {};
  // The default model has its pins, and needs no listing.
  const unhashed = listing !== undefined;
  const path = `${name}/resolve/${encodeURIComponent(revision)}`;
  const [web, snapshot] = [onHub(name, path, gated), platform.snapshot?.(name, revision)];
  const hashes = new Map([...(files ?? []), ...(snapshot?.hashes ?? [])]);
  return {
    label: hasWeights(snapshot) ? snapshot.label : web.label,
    host: hasWeights(snapshot) ? "" : web.label,
    hashes,
    kept: snapshot?.files,
    async open(file, signal, span) {
      if (snapshot?.files.includes(file)) return await snapshot.open(file, signal, span);
      const split = snapshot?.files.includes(`${file}.index.json`);
      if (split || (files && !files.has(file))) throw new Missing(`${name} has no ${file}.`);
      if (!file.endsWith(".safetensors")) return await web.open(file, signal, span);
      const url = `${platform.hub().address}/${path}/${file}`;
      const stream = await web
        .open(file, signal, span)
        .catch((error) => blamingHost(url, error, signal));
      if (unhashed && !hashes.get(file) && span?.start === 0) {
        const linked = (await askWhere(url, signal))?.headers.get("x-linked-etag") ?? "";
        hashes.set(file, /[\da-f]{64}/.exec(linked)?.[0] ?? "");
      }
      return stream;
    },
  };
}

/** Takes the files of a model's record, or of its tree. */
function hashesIn(list: unknown): Map<string, string> | undefined {
  if (!Array.isArray(list)) return undefined;
  const entries = list.filter(isRecord).map(({ rfilename, path, lfs, blobId, oid }) => {
    const hash = isRecord(lfs) ? (lfs.sha256 ?? lfs.oid) : (blobId ?? oid);
    return [String(rfilename ?? path), typeof hash === "string" ? hash : ""] as const;
  });
  return new Map(entries);
}

/** For `catch`: not every mirror has the hub's records, and they say so in several ways. */
function unlessLacking(error: unknown): undefined {
  const status = (error instanceof Failure && error.answer?.status) || 0;
  if (!(error instanceof Missing) && ![400, 405, 501].includes(status)) throw error;
}

interface About extends Listing {
  commit: string;
  licence?: string | undefined;
}

async function askAbout({ name, revision }: HubModel, signal?: AbortSignal): Promise<About> {
  if (platform.hub().offline) throw new Error(`HF_HUB_OFFLINE is set, and no cache has ${name}.`);
  const api = onHub(name, `api/models/${name}`);
  const recordOf = (one: string): Promise<Record<string, unknown> | undefined> =>
    readJson(api, `revision/${encodeURIComponent(one)}?blobs=true`, signal).catch(unlessLacking);
  const record = await recordOf(revision);
  if (!record && revision !== "main" && (await recordOf("main")))
    throw new Error(`${name} has no revision ${quote(revision, 100)}.`);
  const { sha, siblings, gated, cardData } = record ?? {};
  const commit = typeof sha === "string" && COMMIT.test(sha) ? sha : revision;
  let files = hashesIn(siblings);
  if (record && !files?.get("config.json")) {
    const tree = await readAll(api, `tree/${encodeURIComponent(commit)}`, signal).catch(
      unlessLacking,
    );
    files = hashesIn(await optional(new Response(tree).json())) ?? files;
  }
  const card = isRecord(cardData) ? cardData.license : undefined;
  const licence = typeof card === "string" ? card.toLowerCase() : undefined;
  return { commit, files, gated: Boolean(gated), licence };
}

/** Finds the commit, since a branch may move during a download, and the hashes of its files. */
export async function openOnHub(
  { name, revision }: HubModel,
  signal?: AbortSignal,
): Promise<{ place: HubPlace; revision: string; licence?: string | undefined }> {
  const found = platform.snapshot?.(name, revision);
  const snapshot = hasWeights(found) ? found : undefined;
  const isWhole = ["config.json", "tokenizer.json"].every((one) => snapshot?.files.includes(one));
  const asking = askAbout({ name, revision: snapshot?.commit ?? revision }, signal);
  const about = await (isWhole ? optional(asking, signal) : asking);
  const commit = snapshot?.commit ?? about?.commit ?? revision;
  const place = hubPlace({ name, revision: commit }, { ...about });
  return { place, revision: commit, licence: about?.licence };
}
