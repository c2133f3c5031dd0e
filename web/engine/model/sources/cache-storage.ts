/** Keeps models in the browser's Cache Storage, one cache for each. */
import { bodyOf } from "./body.ts";
import { Missing, type CacheFolder } from "./place.ts";

const PREFIX = "matrix-memory-model/";

/** Keys must be HTTP addresses, even on a file:// page. This one is never requested. */
const KEYS = "https://matrix-memory.invalid/";

/** Plain HTTP has no `caches`, and in a sandboxed frame even reading that global throws. */
function storage(): CacheStorage | undefined {
  try {
    return caches;
  } catch {
    return undefined;
  }
}

let asked: Promise<boolean> | undefined;

export function cacheFolder(slot: string): CacheFolder {
  const cacheName = PREFIX + slot;
  const label = "the browser’s cache";
  // Checked first, since opening a cache creates it.
  const existing = async (): Promise<Cache | undefined> =>
    (await storage()?.has(cacheName)) ? await caches.open(cacheName) : undefined;

  return {
    label,
    async open(name) {
      const response = await storage()?.match(KEYS + name, { cacheName });
      if (!response) throw new Missing(`There is no ${name} in ${label}.`);
      const { fill, close } = bodyOf(response);
      return { ranged: false, size: Infinity, stamp: "", fill, close };
    },
    async list() {
      const requests = (await (await existing())?.keys()) ?? [];
      return requests.map(({ url }) => url.slice(KEYS.length));
    },
    async write(name, bytes) {
      try {
        // Or the browser may clear the cache when it wants room. It need not agree.
        asked ??= navigator.storage?.persist?.().catch(() => false);
        await (await caches.open(cacheName)).put(KEYS + name, new Response(bytes));
      } catch (cause) {
        const full = cause instanceof Error && cause.name === "QuotaExceededError";
        const reason = full
          ? "The browser’s storage is full."
          : "The browser gives this page no storage.";
        throw new Error(reason, { cause });
      }
    },
    remove: async (name) => void (await (await existing())?.delete(KEYS + name)),
  };
}

export async function forgetFolders(): Promise<void> {
  const names =
    (await storage()
      ?.keys()
      .catch(() => [])) ?? [];
  for (const name of names.filter((name) => name.startsWith(PREFIX))) {
    // A cache that has been opened holds its room until it is collected, so empty it first.
    const cache = await caches.open(name);
    for (const request of await cache.keys()) await cache.delete(request);
    await caches.delete(name);
  }
}
