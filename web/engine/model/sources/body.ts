/** Reads a response into buffers that the caller already has. */
import { discard } from "../../runtime/arrays.ts";
import type { Bytes } from "../receiver.ts";
import type { OnBytes } from "./place.ts";

const CHUNK_BYTES = 2 ** 17;

interface Chunks {
  /** The chunk is good until the next call. */
  next: () => Promise<Uint8Array | undefined>;
  cancel: () => Promise<void>;
}

/** Where it can, this reads into one buffer, so that 135 MB of chunks never wait to be collected. */
function chunksOf(body: ReadableStream<Bytes>): Chunks {
  try {
    const reader = body.getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(CHUNK_BYTES);
    return {
      async next() {
        const { done, value } = await reader.read(new Uint8Array(buffer));
        if (value) buffer = value.buffer;
        return done ? undefined : value;
      },
      cancel: () => reader.cancel().finally(() => discard(buffer)),
    };
  } catch {
    const reader = body.getReader();
    return { next: async () => (await reader.read()).value, cancel: () => reader.cancel() };
  }
}

export interface Body {
  /** The next bytes, left unread. Empty at the end. */
  peek: () => Promise<Uint8Array>;
  fill: (into: Bytes, onBytes?: OnBytes) => Promise<number>;
  close: () => Promise<void>;
}

/** `guard` sees every wait for the network. */
export function bodyOf(
  response: Response,
  guard: <Value>(wait: Promise<Value>) => Promise<Value> = (wait) => wait,
): Body {
  const chunks = chunksOf(response.body ?? new Blob().stream());
  let unread: Uint8Array | undefined = new Uint8Array();

  async function peek(): Promise<Uint8Array> {
    while (unread?.length === 0) unread = await guard(chunks.next());
    return unread ?? new Uint8Array();
  }

  return {
    peek,
    async fill(into, onBytes) {
      let filled = 0;
      while (filled < into.length) {
        const part = (await peek()).subarray(0, into.length - filled);
        if (part.length === 0) break;
        into.set(part, filled);
        unread = unread?.subarray(part.length);
        filled += part.length;
        onBytes?.(part.length);
      }
      return filled;
    },
    // A stream that has failed refuses to be cancelled, and has been reported already.
    close: () => chunks.cancel().catch(() => undefined),
  };
}
