/** Reads parts of a large file with few requests, also from a server that ignores ranges. */
import type { Source } from "../../../formats/source.ts";
import type { Bytes } from "../receiver.ts";
import { allocate, cutOff, type Place, type Stream } from "./place.ts";

/** Its size is known once it has been read from. A range that it lacks is an error. */
export interface RangedSource extends Source {
  /** A new request would ask for everything up to `until`. */
  read(start: number, end: number, room?: Bytes, until?: number): Promise<Bytes>;
  close(): Promise<void>;
}

/** `opened` sees each request's answer before it is read, and may refuse it. */
export function rangedSource(
  place: Place,
  name: string,
  signal: AbortSignal | undefined,
  opened: (stream: Stream) => void,
): RangedSource {
  let stream: Stream | undefined;
  let [position, limit, size] = [0, 0, Infinity];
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
    get size() {
      return size;
    },
    async read(start, end, room, until = end) {
      const into = room?.subarray(0, end - start) ?? allocate(end - start);
      if (into.length === 0) return into;
      if (!stream || start < position || end > limit) {
        await close();
        stream = await place.open(name, signal, { start, end: until });
        [position, limit] = stream.ranged ? [start, until] : [0, Infinity];
        size = stream.size;
        opened(stream);
      }
      while (position < start) {
        skipped ??= allocate(2 ** 17);
        await take(stream, skipped.subarray(0, start - position));
      }
      await take(stream, into);
      return into;
    },
    close,
  };
}
