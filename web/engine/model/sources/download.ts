/**
 * Brings a checkpoint's weights onto this machine, and holds them to the hub's hash. Packing reads
 * them twice and out of order, so they wait in the cache, in chunks, until it is done.
 */
import { platform } from "#model-platform";
import type { Source } from "../../../formats/source.ts";
import type { Bytes } from "../receiver.ts";
import type { WeightsFile } from "./checkpoint.ts";
import { SHARD_BYTES } from "./manifest.ts";
import { allocate, changed, checking, type OnBytes, type Place } from "./place.ts";
import type { ShardCache } from "./shard-cache.ts";

export const CHUNK_BYTES = SHARD_BYTES;

/** Gives the file as it can be read from now on. `key` starts the names of its chunks. */
export async function download(
  { place, file, source }: { place: Place; file: WeightsFile; source: Source },
  { cache, key }: { cache: ShardCache; key: string },
  onBytes: OnBytes,
): Promise<Source> {
  const { name, size, local } = file;
  const check = checking(place, name, size, platform.hasher);
  if (local && !check) return source;
  const buffer = allocate(Math.min(size, CHUNK_BYTES));
  /** Those that the cache had no room for. */
  const spilt = new Map<number, Blob>();
  let held = -1;
  const hashes: string[] = [];

  async function chunk(index: number): Promise<Bytes> {
    const start = index * CHUNK_BYTES;
    const into = buffer.subarray(0, size - start);
    if (held === index) return into;
    const [stored, blob] = [`${key}-${index}`, spilt.get(index)];
    if (blob) into.set(new Uint8Array(await blob.arrayBuffer()));
    else if (local || !(await cache.read(stored, into))) {
      await source.read(start, start + into.length, into);
      // Another loader that has finished takes the chunks away, and they must come again the same.
      if (index < hashes.length && (await platform.sha256(into)) !== hashes[index])
        throw changed(place, name);
      if (!local && !(await cache.keep(stored, into))) spilt.set(index, new Blob([into]));
    }
    held = index;
    return into;
  }

  for (let index = 0; index * CHUNK_BYTES < size; index += 1) {
    const bytes = await chunk(index);
    check?.update(bytes);
    if (!local) hashes.push(await platform.sha256(bytes));
    onBytes(bytes.length);
  }
  try {
    check?.end();
  } catch (error) {
    await cache.dropDownloads(key);
    throw error;
  }
  if (local) return source;
  return {
    size,
    async read(start, end, room) {
      const into = room?.subarray(0, end - start) ?? allocate(end - start);
      for (let at = start; at < end;) {
        const rest = (await chunk(Math.floor(at / CHUNK_BYTES))).subarray(at % CHUNK_BYTES);
        into.set(rest.subarray(0, end - at), at - start);
        at += rest.length;
      }
      return into;
    },
  };
}
