// The format is specified in the README of huggingface/safetensors.
import { bytesEach, denseTensor } from "./dense.ts";
import { viewOf, type Source } from "./source.ts";
import { product, showShape, subjectOf, type KeyFile } from "./tensor.ts";
import { counted, shorten } from "./wording.ts";

/** The format's own limit. */
const LONGEST_HEADER = 100_000_000;

const FAMILIES: Partial<Record<string, string>> = {
  F: "float",
  BF: "bfloat",
  I: "int",
  U: "uint",
  C: "complex",
};

export interface Entry {
  name: string;
  type: string;
  shape: number[];
  begin: number;
  end: number;
}

interface Header {
  entries: Entry[];
  dataStart: number;
}

const isSizes = (value: unknown): value is number[] =>
  Array.isArray(value) &&
  value.length <= 64 &&
  value.every((size) => Number.isSafeInteger(size) && size >= 0);

function toEntry(name: string, fields: unknown): Entry {
  const { dtype, shape, data_offsets: offsets } = (fields ?? {}) as Record<string, unknown>;
  if (typeof dtype !== "string" || !isSizes(shape) || !isSizes(offsets) || offsets.length !== 2) {
    throw new Error(`${subjectOf(name)} has a damaged entry in the header.`);
  }
  const [, letters = "", bits = ""] = /^([A-Z]+)(\d\d?)$/.exec(dtype) ?? [];
  const family = FAMILIES[letters];
  const [begin = 0, end = 0] = offsets;
  return { name, type: family ? family + bits : shorten(dtype), shape, begin, end };
}

async function readHeader(source: Source): Promise<Header> {
  const start = await source.read(0, 8);
  const length = start.length < 8 ? Infinity : Number(viewOf(start).getBigUint64(0, true));
  if (8 + length > source.size) {
    throw new Error("This .safetensors file is truncated: its header claims more than it holds.");
  }
  if (length > LONGEST_HEADER) throw new Error("This .safetensors header is over 100 MB long.");
  const bytes = await source.read(8, 8 + length);
  let header: unknown;
  try {
    header = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    header = null;
  }
  if (typeof header !== "object" || header === null || Array.isArray(header)) {
    throw new Error("This .safetensors file has a damaged header.");
  }
  const entries = Object.entries(header)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, fields]) => toEntry(name, fields));
  return { entries, dataStart: 8 + length };
}

/** The tensors must fill the data exactly, with no gap and no overlap. */
function checkLayout(entries: Entry[], held: number): void {
  let reached = 0;
  const inOrder = [...entries].sort((a, b) => a.begin - b.begin || a.end - b.end);
  for (const { name, type, shape, begin, end } of inOrder) {
    const size = bytesEach(type);
    if (begin !== reached || end < begin || (size && size * product(shape) !== end - begin)) {
      throw new Error(
        `${subjectOf(name)} is damaged: bytes ${begin} to ${end} are not where ${type} of shape ` +
          `${showShape(shape)} belongs.`,
      );
    }
    if (end > held) {
      const missing = counted(end - held, "byte");
      throw new Error(`${subjectOf(name)} is truncated: the file ends ${missing} before it does.`);
    }
    reached = end;
  }
  if (reached < held && Number.isFinite(held)) {
    const spare = counted(held - reached, "byte");
    throw new Error(`This .safetensors file is damaged: no tensor accounts for its last ${spare}.`);
  }
}

/** Where each tensor is, counted from `dataStart`. A source of unknown size gives Infinity. */
export async function readEntries(source: Source): Promise<Header> {
  const header = await readHeader(source);
  checkLayout(header.entries, source.size - header.dataStart);
  return header;
}

/** Reads the header alone, so that a checkpoint of any size opens at once. */
export async function openSafetensors(source: Source): Promise<KeyFile> {
  const { entries, dataStart } = await readEntries(source);
  const byName = new Intl.Collator("en", { numeric: true });
  const tensors = entries
    .sort((a, b) => byName.compare(a.name, b.name))
    .map(({ name, type, shape, begin }) =>
      denseTensor(
        { name, shape, type, littleEndian: true, fortranOrder: false, offset: dataStart + begin },
        () => Promise.resolve(source),
      ),
    );
  return { format: ".safetensors", tensors };
}
