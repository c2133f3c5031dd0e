/** A zip archive of .npy files. Only their headers are read until one is chosen. */
import { Reader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { denseTensor } from "./dense.ts";
import { PICKLE, WORKBOOK } from "./foreign.ts";
import { readNpyHeader } from "./npy.ts";
import { explaining, type Source } from "./source.ts";
import type { KeyFile, Tensor } from "./tensor.ts";
import { counted, quote } from "./wording.ts";

const MOST_INFLATED_BYTES = 2 ** 30;
const USUAL_HEADER = 128;

/** Unpacks an entry into `room`. With `toTheEnd`, it goes on past that, to check its checksum. */
async function unpack(entry: FileEntry, room: Uint8Array, toTheEnd: boolean): Promise<Uint8Array> {
  let length = 0;
  const write = (chunk: Uint8Array): void => {
    if (length < room.length) room.set(chunk.subarray(0, room.length - length), length);
    length += chunk.length;
    if (!toTheEnd && length >= room.length) throw new Error("enough");
  };
  await entry.getData(new WritableStream({ write }), { checkCrc32: true }).catch((error) => {
    if (toTheEnd || length < room.length) throw error;
  });
  return room;
}

export async function openNpz(given: Source): Promise<KeyFile> {
  const { source, explain } = explaining(given, "archive is truncated, damaged or encrypted");
  const reader = Object.assign(new Reader(source), {
    size: source.size,
    readUint8Array: (start: number, length: number) => source.read(start, start + length),
  });
  const all = await new ZipReader(reader, { useWebWorkers: false }).getEntries().catch(explain);
  const has = (name: RegExp): boolean => all.some(({ filename }) => name.test(filename));
  if (has(/(^|\/)data\.pkl$/)) throw new Error(PICKLE);
  if (has(/^xl\/|^content\.xml$/)) throw new Error(WORKBOOK);
  if (!has(/\.npy$/)) throw new Error("This archive holds no .npy arrays. Unpack it first.");

  async function contentsOf(entry: FileEntry): Promise<Source> {
    const { filename, uncompressedSize: size, compressionMethod } = entry;
    if (compressionMethod && size > MOST_INFLATED_BYTES) {
      throw new Error(
        `${quote(filename)} inflates to ${counted(size, "byte")}; the limit is 1 GiB. ` +
          "Save it without compression, with numpy.save or numpy.savez.",
      );
    }
    const room = new Uint8Array(compressionMethod ? size : 0);
    await unpack(entry, room, true).catch(explain);
    const first = entry.localDirectory?.dataOffset ?? 0;
    // An empty read of the file lets the page draw, and lets a cancelled job stop.
    const read: Source["read"] = (start, end) =>
      compressionMethod
        ? given.read(0, 0).then(() => room.subarray(start, end))
        : given.read(first + start, first + Math.min(end, size));
    return { size, read };
  }

  // The slices of one array share its inflated bytes. Only one array is held at a time.
  let held: { entry: FileEntry; contents: Source } | undefined;
  const tensors: Tensor[] = [];
  for (const entry of all) {
    if (entry.directory || !/^(?!__MACOSX\/).*\.npy$/.test(entry.filename)) continue;
    const size = entry.uncompressedSize;
    let head: Uint8Array = new Uint8Array();
    const read: Source["read"] = async (start, end) => {
      const room = new Uint8Array(Math.min(size, end + USUAL_HEADER));
      if (end > head.length) head = await unpack(entry, room, false).catch(explain);
      return head.slice(start, end);
    };
    const packing = await readNpyHeader({ size, read }, entry.filename.slice(0, -4));
    tensors.push(
      denseTensor(packing, async () => {
        if (held?.entry !== entry) held = { entry, contents: await contentsOf(entry) };
        return held.contents;
      }),
    );
  }
  return { format: ".npz", tensors };
}
