/** Finds a model and says what loading it would take, before anything large is downloaded. */
import { platform } from "#model-platform";
import type { Loader } from "../receiver.ts";
import { CHUNK_BYTES } from "./download.ts";
import { downloadKey, storedFiles } from "./shard-cache.ts";
import { fileOf, partsOf, sizeOf } from "./manifest.ts";
import { findRoute, type FindOptions, type Route } from "./routes.ts";
import { noDownload } from "./supply.ts";
import { transfer, type Transfer } from "./transfer.ts";

export interface Offer {
  /** Such as "HuggingFaceTB/SmolLM2-135M". */
  name: string;
  /** "cache" means that it is whole, and no network is needed. */
  from: Route["from"];
  /** Such as "huggingface.co". Empty for the cache or a folder. */
  host: string;
  /** What is still to download. */
  bytes: number;
  /** How much is in the cache already. */
  kept: number;
  /** What is wrong with the packed folder at `beside`, if it was passed over for a fault. */
  note?: string | undefined;
  /** Whether that fault is that its site cannot be reached. */
  siteIsDown?: boolean | undefined;
  load: Loader;
}

/** How much of the source the cache stands in for, from 0 to 1, and the size of what it holds. */
export async function keptOf(job: Transfer): Promise<{ share: number; bytes: number }> {
  const [{ model }, stored] = [job, await storedFiles(job.store)];
  if ("shards" in model) {
    const parts = partsOf(model);
    const bytes = sizeOf(parts.filter((part, index) => stored.has(fileOf(part, index))));
    return { share: bytes / sizeOf(parts), bytes };
  }
  const key = downloadKey(model.fingerprint);
  const bytes = CHUNK_BYTES * [...stored].filter((name) => name.startsWith(key)).length;
  return { share: Math.min(0.99, bytes / job.total), bytes };
}

/** For the default model this reads only `beside`'s manifest. It never stores anything. */
export async function findModel(options: FindOptions = {}): Promise<Offer> {
  const { from, host, slot, note, siteIsDown, ...route } = await findRoute(options);
  const job: Transfer = { ...route, store: from === "folder" ? undefined : platform.store(slot) };
  const { share, bytes } = await keptOf(job);
  const isWhole = share === 1;
  if (isWhole) job.total = bytes;
  // A page downloads nothing that its reader has not agreed to.
  if (isWhole && options.beside) job.supply = noDownload;
  const kept = Math.round(share * job.total);
  return {
    name: job.model.name,
    from: isWhole ? "cache" : from,
    host: isWhole ? "" : host,
    bytes: from === "folder" ? 0 : job.total - kept,
    kept,
    note,
    siteIsDown,
    async load(receiver, watch) {
      const { name, unkept, handover } = await transfer(job, receiver, watch);
      return { name, unkept, handover };
    },
  };
}

/** Empties the cache of models. */
export function forgetModel(): Promise<void> {
  return platform.forget();
}
