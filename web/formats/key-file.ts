import { byteBlocks, GZIP_SIGNATURE } from "./blocks.ts";
import { withRefusals } from "./checkpoints.ts";
import { adviceFor, NOT_KEYS, PACKED_BINARY } from "./foreign.ts";
import { NPY_SIGNATURE, openNpy } from "./npy.ts";
import { openSafetensors } from "./safetensors.ts";
import { signature, type Source } from "./source.ts";
import { looksLikeJson } from "./table/json-text.ts";
import type { Table } from "./table/records.ts";
import { openTable, type TableOptions } from "./table/table.ts";
import type { KeyFile } from "./tensor.ts";
import { isBinary, readText } from "./text.ts";
import { openVecs } from "./vecs.ts";

/** Long enough to show what follows a first vector. */
const HEAD_CHARACTERS = 2 ** 17;

export interface OpenOptions extends TableOptions {
  /** These two only sharpen a refusal, or tell .ivecs from .fvecs. */
  name?: string | undefined;
  tensor?: string | undefined;
}

function onDemand<Module>(format: string, reader: Promise<Module>): Promise<Module> {
  return reader.catch((cause: Error) => {
    throw new Error(`This is ${format}, whose reader loads on demand. ${cause.message}`, { cause });
  });
}

/** Gives undefined for a file of any other kind. */
export async function openArrays(source: Source, name = ""): Promise<KeyFile | undefined> {
  const head = await source.read(0, 256);
  const start = signature(head);
  if (start.startsWith(NPY_SIGNATURE)) return await openNpy(source);
  // This comes before the other signatures, because a header's length can spell any of them.
  if (start.startsWith("\0\0\0\0{", 4) && start[9] !== "\0") return await openSafetensors(source);
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06"))
    return await (await onDemand("a zip archive", import("./npz.ts"))).openNpz(source);
  if (!isBinary(head)) return undefined;
  const damaged = /\.safetensors$/i.test(name) && !adviceFor(start, name);
  return await (damaged ? openSafetensors(source) : openVecs(source, name));
}

export async function openParquet(source: Source): Promise<Table | undefined> {
  if (signature(await source.read(0, 5)) !== "PAR1\x15") return undefined;
  return await (await onDemand("Parquet", import("./table/parquet.ts"))).parquetTable(source);
}

async function textTable(source: Source, options: OpenOptions): Promise<Table> {
  const gzipped = signature(await source.read(0, 2)) === GZIP_SIGNATURE;
  for await (const first of byteBlocks(source)) {
    const advice = adviceFor(signature(first), options.name ?? "");
    if (advice) throw new Error(advice);
    if (isBinary(first)) throw new Error(gzipped ? PACKED_BINARY : NOT_KEYS);
    const head = await readText(source, HEAD_CHARACTERS);
    const table = looksLikeJson(head)
      ? (await onDemand("JSON", import("./table/json.ts"))).jsonTable(source, head, options)
      : await (await onDemand("text", import("./table/delimited.ts"))).delimitedTable(source);
    return Object.assign(table, { gzipped });
  }
  throw new Error("This file is empty.");
}

/** Lists a file's tensors. Its first bytes decide the format. */
export async function openKeyFile(source: Source, options: OpenOptions = {}): Promise<KeyFile> {
  const arrays = await openArrays(source, options.name);
  if (arrays) return { ...arrays, tensors: withRefusals(arrays.tensors), name: options.name };
  return await openTable(
    (await openParquet(source)) ?? (await textTable(source, options)),
    options,
  );
}
