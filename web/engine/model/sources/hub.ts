/** A model on the Hugging Face hub, reached as huggingface_hub would reach it. */
import { platform } from "#model-platform";
import { quote } from "../../../formats/wording.ts";
import {
  isRecord,
  Missing,
  optional,
  readAll,
  readJson,
  unlessMissing,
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
    if (new URL(url).origin !== new URL(address).origin) {
      if (denied) throw new Unreachable(`It answered ${status}.`);
    } else if (headers.get("x-error-code") === "GatedRepo" || (gated && denied)) {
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

/** The hub sends its large files from another host, which a firewall may block alone. */
async function blamingHost(url: string, error: unknown, signal?: AbortSignal): Promise<never> {
  const { origin } = new URL(url);
  const isLarge = url.endsWith(".safetensors");
  if (!isLarge || !(error instanceof Unreachable) || error.from?.startsWith(`${origin}/`))
    throw error;
  const asking = platform.fetch(url, {
    method: "HEAD",
    headers: headers(url),
    redirect: "manual",
    signal: AbortSignal.timeout(5000),
  });
  const answer = await optional(asking, signal);
  const [own, { host }] = [new URL(url).host, new URL(answer?.headers.get("location") ?? url, url)];
  // A browser does not say where a redirect leads.
  if (host === own && answer?.type !== "opaqueredirect") throw error;
  const other = host === own ? "the host that it sends its large files from" : host;
  const how = error.message
    .replace(`Cannot reach ${own}:`, "It cannot be reached:")
    .replace(own, "It");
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

const hasWeights = (snapshot?: Snapshot): snapshot is Snapshot =>
  Boolean(snapshot?.files.some((file) => file.endsWith(".safetensors")));

export interface HubPlace extends Place {
  /** Where the weights will be downloaded from, or "" if they are here already. */
  host: string;
}

/** One revision's files, each from huggingface_hub's cache if it is there. */
export function hubPlace({ name, revision }: HubModel, { files, gated }: Listing = {}): HubPlace {
  const path = `${name}/resolve/${encodeURIComponent(revision)}`;
  const [web, snapshot] = [onHub(name, path, gated), platform.snapshot?.(name, revision)];
  return {
    label: hasWeights(snapshot) ? snapshot.label : web.label,
    host: hasWeights(snapshot) ? "" : web.label,
    hashes: new Map([...(files ?? []), ...(snapshot?.hashes ?? [])]),
    async open(file, signal, span) {
      if (snapshot?.files.includes(file)) return await snapshot.open(file, signal, span);
      const split = snapshot?.files.includes(`${file}.index.json`);
      if (split || (files && !files.has(file))) throw new Missing(`${name} has no ${file}.`);
      const url = `${platform.hub().address}/${path}/${file}`;
      return await web.open(file, signal, span).catch((error) => blamingHost(url, error, signal));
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

/** Finds the commit, since a branch may move during a download, and the hashes of its files. */
export async function openOnHub(
  { name, revision }: HubModel,
  signal?: AbortSignal,
): Promise<{ place: HubPlace; revision: string; licence?: string | undefined }> {
  const snapshot = platform.snapshot?.(name, revision);
  if (hasWeights(snapshot))
    return { place: hubPlace({ name, revision: snapshot.commit }), revision: snapshot.commit };
  if (platform.hub().offline) throw new Error(`HF_HUB_OFFLINE is set, and no cache has ${name}.`);

  const api = onHub(name, `api/models/${name}`);
  // Not every mirror has these records.
  const recordOf = (one: string): Promise<Record<string, unknown> | undefined> =>
    readJson(api, `revision/${encodeURIComponent(one)}?blobs=true`, signal).catch(unlessMissing);
  const record = await recordOf(revision);
  if (!record && revision !== "main" && (await recordOf("main")))
    throw new Error(`${name} has no revision ${quote(revision, 100)}.`);
  const { sha, siblings, gated, cardData } = record ?? {};
  const commit = typeof sha === "string" && COMMIT.test(sha) ? sha : revision;
  let files = hashesIn(siblings);
  if (record && !files?.get("config.json")) {
    const tree = await readAll(api, `tree/${encodeURIComponent(commit)}`, signal).catch(
      unlessMissing,
    );
    files = hashesIn(await optional(new Response(tree).json())) ?? files;
  }
  const licence = isRecord(cardData) ? cardData.license : undefined;
  return {
    place: hubPlace({ name, revision: commit }, { files, gated: Boolean(gated) }),
    revision: commit,
    licence: typeof licence === "string" ? licence.toLowerCase() : undefined,
  };
}
