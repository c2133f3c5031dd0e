import { byteBlocks, GZIP_SIGNATURE } from "./blocks.ts";
import { withRefusals } from "./checkpoints.ts";
import { adviceFor, NOT_KEYS, PACKED_BINARY } from "./foreign.ts";
import { NPY_SIGNATURE, openNpy } from "./npy.ts";
import { openNpz } from "./npz.ts";
import { openSafetensors } from "./safetensors.ts";
import { signature, type Source } from "./source.ts";
import { delimitedTable } from "./table/delimited.ts";
import { looksLikeJson } from "./table/json-values.ts";
import { jsonTable } from "./table/json.ts";
import type { Table } from "./table/records.ts";
import { openTable, type TableOptions } from "./table/table.ts";
import type { KeyFile } from "./tensor.ts";
import { detectEncoding, HEAD_BYTES } from "./text.ts";

export interface OpenOptions extends TableOptions {
  /** These two only sharpen a refusal. */
  name?: string | undefined;
  tensor?: string | undefined;
}

function openArrays(source: Source, head: Uint8Array, name: string): Promise<KeyFile> | undefined {
  const start = signature(head);
  if (start.startsWith(NPY_SIGNATURE)) return openNpy(source);
  // This comes before the other signatures, because a header's length can spell any of them.
  if (start.startsWith("\0\0\0\0{", 4) && start[9] !== "\0") return openSafetensors(source);
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) return openNpz(source);
  const unknown = !adviceFor(start, name) && detectEncoding(head) === null;
  return unknown && /\.safetensors$/i.test(name) ? openSafetensors(source) : undefined;
}

async function parquetTable(source: Source): Promise<Table> {
  const reader = await import("./table/parquet.ts").catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`This is Parquet, whose reader loads on demand. ${reason}`, { cause });
  });
  return await reader.parquetTable(source);
}

/** Inflated, and long enough to show what follows a first vector. */
async function firstBlock(source: Source): Promise<Uint8Array> {
  for await (const block of byteBlocks(source)) return block;
  throw new Error("This file is empty.");
}

async function tableIn(source: Source, stored: Uint8Array, options: OpenOptions): Promise<Table> {
  if (signature(stored, 5) === "PAR1\x15") return await parquetTable(source);
  const gzipped = signature(stored, 2) === GZIP_SIGNATURE;
  const block = await firstBlock(source);
  const head = block.subarray(0, HEAD_BYTES);
  const advice = adviceFor(signature(head), options.name ?? "");
  if (advice) throw new Error(advice);
  const encoding = detectEncoding(head);
  if (gzipped && (!encoding || signature(head, 6) === NPY_SIGNATURE))
    throw new Error(PACKED_BINARY);
  if (!encoding) throw new Error(NOT_KEYS);
  const isJson = looksLikeJson(new TextDecoder(encoding).decode(block));
  const table = isJson ? jsonTable(source, options) : await delimitedTable(source);
  return gzipped ? Object.assign(table, { packing: "gzipped" }) : table;
}

/** Lists a file's tensors. Its first bytes decide the format. */
export async function openKeyFile(source: Source, options: OpenOptions = {}): Promise<KeyFile> {
  const { name = "" } = options;
  if (source.size === 0) throw new Error("This file is empty.");
  const head = await source.read(0, HEAD_BYTES);
  const arrays = await openArrays(source, head, name);
  if (arrays) return { ...arrays, tensors: withRefusals(arrays.tensors), name };
  return await openTable(await tableIn(source, head, options), options);
}
