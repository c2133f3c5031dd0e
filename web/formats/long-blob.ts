/** Node's `openAsBlob` gives a file's size modulo 4 GiB. Only its stream reaches the rest. */
import type { Source } from "./source.ts";

async function streamedSize(blob: Blob, signal?: AbortSignal): Promise<number> {
  let size = 0;
  for await (const { length } of blob.stream()) {
    signal?.throwIfAborted();
    size += length;
  }
  return size;
}

/** The whole of a Blob that is longer than it says, or undefined. Finding out reads all of it. */
export async function beyondStatedSize(
  blob: Blob,
  signal?: AbortSignal,
): Promise<Source | undefined> {
  if (typeof process === "undefined") return undefined;
  const size = await streamedSize(blob, signal);
  if (size <= blob.size) return undefined;

  let reader = blob.stream().getReader();
  let chunk: Uint8Array = new Uint8Array();
  let chunkStart = 0;
  async function readOn(start: number, end: number): Promise<Uint8Array> {
    if (start < chunkStart) {
      await reader.cancel();
      [reader, chunk, chunkStart] = [blob.stream().getReader(), new Uint8Array(), 0];
    }
    const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - start));
    for (let at = start; at < start + bytes.length;) {
      const part = chunk.subarray(at - chunkStart, start + bytes.length - chunkStart);
      bytes.set(part, at - start);
      at += part.length;
      if (part.length > 0) continue;
      const next = await reader.read();
      if (next.done) return bytes.subarray(0, at - start);
      [chunk, chunkStart] = [next.value, chunkStart + chunk.length];
    }
    return bytes;
  }

  // There is one stream, so reads take turns.
  let queue: Promise<unknown> = Promise.resolve();
  return {
    size,
    async read(start, end) {
      if (end <= blob.size) return new Uint8Array(await blob.slice(start, end).arrayBuffer());
      const turn = queue.then(() => readOn(start, end));
      queue = turn.catch(() => undefined);
      return await turn;
    },
  };
}
