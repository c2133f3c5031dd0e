/** Reads parts of a large file with few requests, also from a server that ignores ranges. */
import type { Bytes } from "../receiver.ts";
import { allocate, cutOff, type Place, type Stream } from "./place.ts";

export interface RangeReader {
  /** Fills `into` from `start`. A new request would ask for everything up to `until`. */
  read(start: number, into: Bytes, until?: number): Promise<void>;
  close(): Promise<void>;
}

/** `opened` sees each request's answer before it is read, and may refuse it. */
export function rangeReader(
  place: Place,
  name: string,
  signal: AbortSignal | undefined,
  opened: (stream: Stream) => void,
): RangeReader {
  let stream: Stream | undefined;
  let [position, end] = [0, 0];
  let skipped: Bytes | undefined;

  async function close(): Promise<void> {
    await stream?.close();
    stream = undefined;
  }

  async function take(from: Stream, into: Bytes): Promise<void> {
    if ((await from.fill(into)) < into.length) throw cutOff(place, name);
    position += into.length;
  }

  return {
    async read(start, into, until = start + into.length) {
      if (into.length === 0) return;
      if (!stream || start < position || start + into.length > end) {
        await close();
        stream = await place.open(name, signal, { start, end: until });
        [position, end] = stream.ranged ? [start, until] : [0, Infinity];
        opened(stream);
      }
      while (position < start) {
        skipped ??= allocate(2 ** 17);
        await take(stream, skipped.subarray(0, start - position));
      }
      await take(stream, into);
    },
    close,
  };
}
