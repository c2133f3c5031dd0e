/** One model's files in the cache. A cache that is missing, full or damaged never stops a load. */
import { platform } from "#model-platform";
import type { Bytes } from "../receiver.ts";
import { readManifest } from "./hashed-manifest.ts";
import { fileOf, filesOf, isPartFile, MANIFEST, type Manifest, type Part } from "./manifest.ts";
import { encode, Missing, readInto, readJson, reasonOf, type CacheFolder } from "./place.ts";

/** Says which checkpoint the manifest was packed from. */
const SOURCE = "source.json";
const SOURCE_VERSION = 1;

/** How the names of a checkpoint's chunks begin, or without a fingerprint, those of any. */
export const downloadKey = (fingerprint = ""): string => `download-${fingerprint.slice(0, 16)}`;

export const storedFiles = async (store?: CacheFolder): Promise<Set<string>> =>
  new Set(await store?.list().catch(() => []));

/** The store's manifest, if all that it lists is there. */
export async function wholeManifest(store: CacheFolder): Promise<Manifest | undefined> {
  const manifest = await readManifest(store).catch(() => undefined);
  const stored = await storedFiles(store);
  return manifest && filesOf(manifest).every((name) => stored.has(name)) ? manifest : undefined;
}

export interface Provenance {
  fingerprint: string;
  /** Whether its stop tokens are still to be asked for. */
  unsure: boolean;
}

const readSource = (store: CacheFolder): Promise<Record<string, unknown> | undefined> =>
  readJson(store, SOURCE).catch(() => undefined);

export const isUnsure = async (store: CacheFolder): Promise<boolean> =>
  (await readSource(store))?.unsure === true;

/** What an earlier run made of the checkpoint with this fingerprint. */
export async function packedFrom(
  store: CacheFolder,
  fingerprint: string,
): Promise<Manifest | undefined> {
  const record = await readSource(store);
  if (record?.version !== SOURCE_VERSION || record.fingerprint !== fingerprint) return undefined;
  const manifest = await readManifest(store).catch(() => undefined);
  return manifest?.id === record.id ? manifest : undefined;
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

  /** Whether the file was there, and of that size. One of another size is removed. */
  async read(name: string, into: Bytes): Promise<boolean> {
    if (!this.#store) return false;
    try {
      await readInto(this.#store, name, into);
      return true;
    } catch (error) {
      if (!(error instanceof Missing)) await this.#remove(name);
      return false;
    }
  }

  /** The same for a part, which must have its hash too. */
  async take(part: Part, index: number, into: Bytes): Promise<boolean> {
    const name = fileOf(part, index);
    if (!(await this.read(name, into))) return false;
    if ((await platform.sha256(into)) === part.sha256) return true;
    await this.#remove(name);
    return false;
  }

  /** Whether it was kept. */
  keep(name: string, bytes: Bytes): Promise<boolean> {
    return this.#change((store) => store.write(name, bytes));
  }

  async dropDownloads(key = downloadKey()): Promise<void> {
    for (const name of await storedFiles(this.#store)) {
      if (name.startsWith(key)) await this.#remove(name);
    }
  }

  /** The manifest goes in last, and then whatever an earlier model left is removed. */
  async finish(manifest: Manifest, from?: Provenance): Promise<void> {
    await this.#change(async (store) => {
      const [wanted, stored] = [filesOf(manifest), await storedFiles(store)];
      if (!wanted.every((name) => stored.has(name)))
        throw new Error("The cache was emptied while the model loaded.");
      const source = { version: SOURCE_VERSION, ...from, id: manifest.id };
      if (from) await store.write(SOURCE, encode(JSON.stringify(source)));
      const earlier = await readManifest(store).catch(() => undefined);
      if (JSON.stringify(earlier) !== JSON.stringify(manifest)) {
        await store.write(MANIFEST, encode(`${JSON.stringify(manifest, null, 2)}\n`));
      }
      for (const name of stored) {
        if (isPartFile(name) && !wanted.includes(name)) await store.remove(name);
      }
    });
    await this.dropDownloads();
  }

  async #remove(name: string): Promise<void> {
    await this.#store?.remove(name).catch(() => undefined);
  }

  async #change(change: (store: CacheFolder) => Promise<void>): Promise<boolean> {
    if (!this.#store || this.unkept) return false;
    try {
      await change(this.#store);
      return true;
    } catch (error) {
      if (this.#mustKeep) throw error;
      this.unkept = reasonOf(error);
      return false;
    }
  }
}
