/** Results of slices already computed, up to a size. The least recently used go first. */
export class SliceCache {
  readonly #entries = new Map<string, { value: unknown; bytes: number }>();
  #bytesFree: number;

  constructor(bytes: number) {
    this.#bytesFree = bytes;
  }

  get(key: string): unknown {
    const entry = this.#entries.get(key);
    if (entry) {
      this.#entries.delete(key);
      this.#entries.set(key, entry);
    }
    return entry?.value;
  }

  set(key: string, value: unknown, valueBytes: number): void {
    if (this.#entries.has(key)) return;
    const bytes = valueBytes + ENTRY_BYTES;
    this.#entries.set(key, { value, bytes });
    this.#bytesFree -= bytes;
    for (const [oldest, entry] of this.#entries) {
      if (this.#bytesFree >= 0) break;
      this.#entries.delete(oldest);
      this.#bytesFree += entry.bytes;
    }
  }
}

/** Roughly what a key and its bookkeeping take. */
const ENTRY_BYTES = 400;

/** Shared by all figures, so that moving along a slider sums only the keys that are new. */
export const figureCache = new SliceCache(16 * 2 ** 20);
