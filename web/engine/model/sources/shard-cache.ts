/** One model's files in the cache. A cache that is missing, full or damaged never stops a load. */
import { platform } from "#model-platform";
import type { Bytes } from "../receiver.ts";
import { readManifest } from "./hashed-manifest.ts";
import {
  fileOf,
  filesOf,
  isPart,
  isPartFile,
  MANIFEST,
  VERSION,
  type Manifest,
  type Part,
} from "./manifest.ts";
import { encode, Missing, readInto, readJson, reasonOf, type CacheFolder } from "./place.ts";

/** Lists the parts packed so far from a checkpoint that has no manifest yet. */
const PROGRESS = "progress.json";

export const storedFiles = async (store?: CacheFolder): Promise<Set<string>> =>
  new Set(await store?.list().catch(() => []));

/** The store's manifest, if all that it lists is there. */
export async function wholeManifest(store: CacheFolder): Promise<Manifest | undefined> {
  const manifest = await readManifest(store).catch(() => undefined);
  const stored = await storedFiles(store);
  return manifest && filesOf(manifest).every((name) => stored.has(name)) ? manifest : undefined;
}

/** What an earlier run packed from the checkpoint with this fingerprint. */
export async function packedSoFar(
  store: CacheFolder | undefined,
  fingerprint: string,
): Promise<Part[]> {
  const record = store && (await readJson(store, PROGRESS).catch(() => undefined));
  if (record?.version !== VERSION || record.fingerprint !== fingerprint) return [];
  return Array.isArray(record.parts) && record.parts.every(isPart) ? record.parts : [];
}

export class ShardCache {
  /** Why the model could not be kept. */
  unkept: string | undefined;
  readonly #store: CacheFolder | undefined;
  readonly #mustKeep: boolean;

  constructor(store: CacheFolder | undefined, mustKeep: boolean) {
    this.#store = store;
    this.#mustKeep = mustKeep;
  }

  /** Whether the part was there and sound. A damaged one is removed. */
  async take(part: Part, index: number, into: Bytes): Promise<boolean> {
    if (!this.#store) return false;
    const name = fileOf(part, index);
    try {
      await readInto(this.#store, name, into);
    } catch (error) {
      if (!(error instanceof Missing)) await this.#store.remove(name).catch(() => undefined);
      return false;
    }
    if ((await platform.sha256(into)) === part.sha256) return true;
    await this.#store.remove(name).catch(() => undefined);
    return false;
  }

  keep(part: Part, index: number, bytes: Bytes): Promise<void> {
    return this.#change((store) => store.write(fileOf(part, index), bytes));
  }

  noteProgress(fingerprint: string, parts: Part[]): Promise<void> {
    const record = encode(JSON.stringify({ version: VERSION, fingerprint, parts }));
    return this.#change((store) => store.write(PROGRESS, record));
  }

  /** The manifest goes in last, and then whatever an earlier model left is removed. */
  finish(manifest: Manifest): Promise<void> {
    return this.#change(async (store) => {
      const [wanted, stored] = [filesOf(manifest), await storedFiles(store)];
      if (!wanted.every((name) => stored.has(name)))
        throw new Error("The cache was emptied while the model loaded.");
      const earlier = await readManifest(store).catch(() => undefined);
      if (JSON.stringify(earlier) !== JSON.stringify(manifest)) {
        await store.write(MANIFEST, encode(`${JSON.stringify(manifest, null, 2)}\n`));
      }
      for (const name of stored) {
        if (isPartFile(name) && !wanted.includes(name)) await store.remove(name);
      }
    });
  }

  async #change(change: (store: CacheFolder) => Promise<void>): Promise<void> {
    if (!this.#store || this.unkept) return;
    try {
      await change(this.#store);
    } catch (error) {
      if (this.#mustKeep) throw error;
      this.unkept = reasonOf(error);
    }
  }
}
