// The records are those of PKWARE's APPNOTE.TXT. fflate's own reader needs the whole archive in
// memory and checks no checksum, so it is used only to inflate.
import { Inflate } from "fflate";
import { signature, viewOf, type Source } from "./source.ts";
import { counted, quote } from "./wording.ts";

export const MOST_INFLATED_BYTES = 2 ** 30;
const LONGEST_DIRECTORY = 2 ** 24;
/** No deflated byte stands for more than this many. */
const BEST_COMPRESSION = 1032;
/** In a 32-bit field, this says that the value is in a Zip64 field. */
const SEE_ZIP64 = 0xffffffff;

export interface ZipEntry {
  name: string;
  encrypted: boolean;
  method: number;
  checksum: number;
  size: number;
  packedSize: number;
  headerOffset: number;
}

const damaged = (cause: string): Error =>
  new Error(`This archive is truncated or damaged: ${cause}.`);

const uint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

/** The record of `length` bytes at `at`, which must start with `mark`. */
async function record(source: Source, at: number, length: number, mark: string): Promise<DataView> {
  const bytes = at + length <= source.size && (await source.read(at, at + length));
  if (!bytes || signature(bytes, 4) !== mark) throw damaged("its directory points at nothing");
  return viewOf(bytes);
}

async function readDirectory(source: Source): Promise<Uint8Array> {
  // The last record is 22 bytes and a comment. A Zip64 locator takes the 20 before it.
  const tail = await source.read(Math.max(0, source.size - 65577), source.size);
  const view = viewOf(tail);
  let at = tail.length - 22;
  while (at >= 0 && view.getUint32(at, true) !== 0x06054b50) at--;
  if (at < 0) throw damaged("its directory is missing");

  let [length, offset] = [view.getUint32(at + 12, true), view.getUint32(at + 16, true)];
  if (at >= 20 && view.getUint32(at - 20, true) === 0x07064b50) {
    const wide = await record(source, uint64(view, at - 12), 56, "PK\x06\x06");
    [length, offset] = [uint64(wide, 40), uint64(wide, 48)];
  }
  if (length > LONGEST_DIRECTORY || offset + length > source.size) {
    throw damaged("its directory claims more than the file holds");
  }
  return await source.read(offset, offset + length);
}

/** The 64-bit values among an entry's extra fields. */
function zip64Values(extra: Uint8Array): number[] {
  const view = viewOf(extra);
  for (let at = 0; at + 4 <= extra.length; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) !== 1) continue;
    const length = Math.min(view.getUint16(at + 2, true), extra.length - at - 4) >> 3;
    return Array.from({ length }, (_, index) => uint64(view, at + 4 + 8 * index));
  }
  return [];
}

export async function listZip(source: Source): Promise<ZipEntry[]> {
  const directory = await readDirectory(source);
  const view = viewOf(directory);
  const entries: ZipEntry[] = [];
  for (let at = 0; at < directory.length;) {
    if (at + 46 > directory.length || view.getUint32(at, true) !== 0x02014b50) {
      throw damaged("its directory cannot be read");
    }
    const nameEnd = at + 46 + view.getUint16(at + 28, true);
    const extraEnd = nameEnd + view.getUint16(at + 30, true);
    const wide = zip64Values(directory.subarray(nameEnd, extraEnd));
    const [size = 0, packedSize = 0, headerOffset = 0] = [24, 20, 42]
      .map((field) => view.getUint32(at + field, true))
      .map((value) => (value === SEE_ZIP64 ? (wide.shift() ?? value) : value));
    entries.push({
      name: new TextDecoder().decode(directory.subarray(at + 46, nameEnd)),
      encrypted: (view.getUint16(at + 8, true) & 1) === 1,
      method: view.getUint16(at + 10, true),
      checksum: view.getUint32(at + 16, true),
      size,
      packedSize,
      headerOffset,
    });
    at = extraEnd + view.getUint16(at + 32, true);
    if (at > directory.length) throw damaged("its directory cannot be read");
  }
  return entries;
}

/** An entry's bytes as they lie in the archive. */
async function packedBytes(source: Source, entry: ZipEntry): Promise<Source> {
  const { name, encrypted, method, size, packedSize, headerOffset } = entry;
  if (encrypted || (method !== 0 && method !== 8)) {
    throw new Error(`${quote(name)} is encrypted, or compressed in a way that NumPy does not use.`);
  }
  const header = await record(source, headerOffset, 30, "PK\x03\x04");
  const first = headerOffset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  if (first + packedSize > source.size || size > packedSize * (method ? BEST_COMPRESSION : 1)) {
    throw damaged(`${quote(name)} claims more than the file holds`);
  }
  return {
    size: packedSize,
    read: (start, end) => source.read(first + start, first + Math.min(end, packedSize)),
  };
}

/** The first `wanted` bytes of an entry. Nothing beyond its declared size is ever kept. */
async function inflate(packed: Source, entry: ZipEntry, wanted: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(wanted);
  let length = 0;
  const stream = new Inflate((chunk) => {
    if (length < wanted) bytes.set(chunk.subarray(0, wanted - length), length);
    length += chunk.length;
  });
  // One push may grow a thousandfold, so pushes are much smaller than reads.
  const [readBytes, pushBytes] = wanted < 2 ** 16 ? [2 ** 10, 2 ** 10] : [2 ** 20, 2 ** 15];
  for (let start = 0; start < packed.size && length < wanted; start += readBytes) {
    const block = await packed.read(start, start + readBytes);
    try {
      for (let at = 0; at < block.length && length < wanted; at += pushBytes) {
        stream.push(block.subarray(at, at + pushBytes), start + at + pushBytes >= packed.size);
      }
    } catch {
      break;
    }
  }
  if (length < wanted) throw damaged(`${quote(entry.name)} cannot be inflated`);
  if (length > entry.size) throw damaged(`${quote(entry.name)} inflates past its stated size`);
  return bytes;
}

/** An entry for reading its first few bytes, with no checksum. */
export async function peekEntry(source: Source, entry: ZipEntry): Promise<Source> {
  const packed = await packedBytes(source, entry);
  if (entry.method === 0) return packed;
  const read = async (start: number, end: number): Promise<Uint8Array> =>
    (await inflate(packed, entry, Math.min(end, entry.size))).subarray(start);
  return { size: entry.size, read };
}

async function checksumOf(source: Source): Promise<number> {
  const table = new Int32Array(256).map((_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  let crc = -1;
  for (let start = 0; start < source.size; start += 2 ** 22) {
    const bytes = await source.read(start, start + 2 ** 22);
    for (let at = 0; at < bytes.length; at++) {
      crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 255];
    }
  }
  return ~crc >>> 0;
}

/** An entry's contents, once they have passed their checksum. */
export async function openEntry(source: Source, entry: ZipEntry): Promise<Source> {
  let contents = await packedBytes(source, entry);
  if (entry.method !== 0) {
    if (entry.size > MOST_INFLATED_BYTES) {
      throw new Error(
        `${quote(entry.name)} inflates to ${counted(entry.size, "byte")}; the limit is 1 GiB. ` +
          "Save it without compression, with numpy.save or numpy.savez.",
      );
    }
    const bytes = await inflate(contents, entry, entry.size);
    const packed = contents;
    // An empty read of the file lets the page draw, and lets a cancelled job stop.
    const read: Source["read"] = (start, end) =>
      packed.read(0, 0).then(() => bytes.subarray(start, end));
    contents = { size: entry.size, read };
  }
  if ((await checksumOf(contents)) !== entry.checksum) {
    throw damaged(`${quote(entry.name)} fails its checksum`);
  }
  return contents;
}
