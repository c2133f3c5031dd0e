import { shorten } from "./wording.ts";

/** A blob, a file or a download, read a range at a time so that it need not fit in memory. */
export interface Source {
  readonly size: number;
  /** Bytes `start` up to `end`, or fewer where the source ends first. It may put them in `room`. */
  read(start: number, end: number, room?: Uint8Array<ArrayBuffer>): Promise<Uint8Array>;
}

export function blobSource(blob: Blob): Source {
  return {
    size: blob.size,
    read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
  };
}

/** The part of Node's FileHandle that reading needs. */
export interface OpenFile {
  stat(): Promise<{ size: number }>;
  read(to: Uint8Array, at: number, length: number, from: number): Promise<{ bytesRead: number }>;
}

export const CHANGED = "The file changed while it was being read.";

export async function openFileSource(file: OpenFile): Promise<Source> {
  const { size } = await file.stat();
  return {
    size,
    async read(start, end, room) {
      const length = Math.max(0, Math.min(end, size) - start);
      const bytes = room?.subarray(0, length) ?? new Uint8Array(length);
      for (let filled = 0; filled < bytes.length;) {
        const { bytesRead } = await file.read(bytes, filled, bytes.length - filled, start + filled);
        if (bytesRead === 0) throw new Error(CHANGED);
        filled += bytesRead;
      }
      return bytes;
    },
  };
}

/** For a library, whose errors say little by themselves. A read that fails keeps its own error. */
export function explaining(
  given: Source,
  fault: string,
): { source: Source; explain: (cause: unknown) => never } {
  let failed: { cause: unknown } | undefined;
  const read: Source["read"] = (start, end) =>
    given.read(start, end).catch((cause: unknown) => {
      throw (failed = { cause }).cause;
    });
  const explain = (cause: unknown): never => {
    if (failed) throw failed.cause;
    const reason = shorten(cause instanceof Error ? cause.message : String(cause), 120);
    throw new Error(`This ${fault}: ${reason.replace(/\.$/, "")}.`, { cause });
  };
  return { source: { size: given.size, read }, explain };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** One character a byte, for comparing with a format's signature. */
export function signature(bytes: Uint8Array, length = 32): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}
