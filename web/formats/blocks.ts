/** A file's bytes from first to last, inflated if they are gzipped. */
import { CHANGED, signature, type Source } from "./source.ts";

/** Small enough that parsing one block does not hold up a frame for long. */
const BLOCK_BYTES = 2 ** 18;
/** What is inflated at once may grow a thousandfold. */
const GZIP_BYTES = 2 ** 15;

export const GZIP_SIGNATURE = "\x1f\x8b";

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (joined.set(part, at), at + part.length), 0);
  return joined;
}

async function* stored(source: Source, step: number): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < source.size;) {
    const bytes = await source.read(start, start + step);
    if (bytes.length === 0) throw new Error(CHANGED);
    start += bytes.length;
    yield bytes;
  }
}

async function* inflated(source: Source): AsyncGenerator<Uint8Array> {
  const packed = stored(source, GZIP_BYTES);
  let failedRead: { cause: unknown } | undefined;
  const reader = new ReadableStream<BufferSource>({
    async pull(stream) {
      const next = await packed.next().catch((cause: unknown) => {
        failedRead = { cause };
        throw cause;
      });
      if (next.done) stream.close();
      else stream.enqueue(next.value as BufferSource);
    },
  })
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (cause) {
    if (failedRead) throw failedRead.cause;
    throw new Error("This gzip file is truncated, damaged or several joined. Try to unpack it.", {
      cause,
    });
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

export async function* byteBlocks(source: Source): AsyncGenerator<Uint8Array> {
  if (signature(await source.read(0, 2)) !== GZIP_SIGNATURE) {
    yield* stored(source, BLOCK_BYTES);
    return;
  }
  let waiting: Uint8Array = new Uint8Array();
  for await (const bytes of inflated(source)) {
    waiting = joinBytes([waiting, bytes]);
    for (; waiting.length >= BLOCK_BYTES; waiting = waiting.subarray(BLOCK_BYTES)) {
      yield waiting.subarray(0, BLOCK_BYTES);
    }
  }
  if (waiting.length > 0) yield waiting;
}
