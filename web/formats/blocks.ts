/** A file's bytes from first to last, inflated if they are gzipped. */
import { CHANGED, explaining, signature, type Source } from "./source.ts";

/** Small enough that parsing one block does not hold up a frame for long. */
const BLOCK_BYTES = 2 ** 18;
/** What is inflated at once may grow a thousandfold. */
const GZIP_BYTES = 2 ** 15;

export const GZIP_SIGNATURE = "\x1f\x8b";

async function* stored(source: Source, step: number): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < source.size;) {
    const bytes = await source.read(start, start + step);
    if (bytes.length === 0) throw new Error(CHANGED);
    start += bytes.length;
    yield bytes;
  }
}

async function* inflated(given: Source): AsyncGenerator<Uint8Array> {
  const { source, explain } = explaining(
    given,
    "gzip file is truncated, damaged or several joined",
  );
  const packed = stored(source, GZIP_BYTES);
  const reader = new ReadableStream<BufferSource>({
    async pull(stream) {
      const next = await packed.next();
      if (next.done) stream.close();
      else stream.enqueue(next.value as BufferSource);
    },
  })
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      for (let at = 0; at < next.value.length; at += BLOCK_BYTES)
        yield next.value.subarray(at, at + BLOCK_BYTES);
    }
  } catch (cause) {
    explain(cause);
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

export async function* byteBlocks(source: Source): AsyncGenerator<Uint8Array> {
  const gzipped = signature(await source.read(0, 2)) === GZIP_SIGNATURE;
  yield* gzipped ? inflated(source) : stored(source, BLOCK_BYTES);
}
