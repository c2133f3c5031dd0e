/** Reads parts of a large file with few requests, also from a server that ignores ranges. */
import type { Source } from "../../../formats/source.ts";
import type { Bytes } from "../receiver.ts";
import { allocate, cutOff, skip, type Place, type Stream } from "./place.ts";

/** A gap of more bytes than this is worth a new request. */
const LONGEST_SKIP = 1_000_000;

/** Its size is known once it has been read from. A range that it lacks is an error. */
export interface RangedSource extends Source {
  read(start: number, end: number, room?: Bytes): Promise<Bytes>;
  close(): Promise<void>;
}

interface Reading {
  signal: AbortSignal | undefined;
  /** Where a request that begins at `start` should end. */
  until: (start: number) => number;
  /** Sees each request's answer before it is read, and may refuse it. */
  opened: (stream: Stream) => void;
}

export function rangedSource(
  place: Place,
  name: string,
  { signal, until, opened }: Reading,
): RangedSource {
  let stream: Stream | undefined;
  let [position, limit, size] = [0, 0, Infinity];

  async function close(): Promise<void> {
    await stream?.close();
    stream = undefined;
  }

  return {
    get size() {
      return size;
    },
    async read(start, end, room) {
      const into = room?.subarray(0, end - start) ?? allocate(end - start);
      if (into.length === 0) return into;
      const far = stream?.ranged && start - position > LONGEST_SKIP;
      if (!stream || start < position || end > limit || far) {
        await close();
        const span = { start, end: Math.max(end, until(start)) };
        stream = await place.open(name, signal, span);
        [position, limit] = stream.ranged ? [start, span.end] : [0, Infinity];
        size = stream.size;
        opened(stream);
      }
      await skip(place, name, stream, start - position);
      if ((await stream.fill(into)) < into.length) throw cutOff(place, name);
      position = end;
      return into;
    },
    close,
  };
}
