import { adviceFor, NOT_KEYS } from "./foreign.ts";
import { looksLikeJson, openJson } from "./json.ts";
import { NPY_SIGNATURE, openNpy } from "./npy.ts";
import { openNpz } from "./npz.ts";
import { openSafetensors } from "./safetensors.ts";
import { signature, type Source } from "./source.ts";
import { openTable } from "./table.ts";
import type { KeyFile } from "./tensor.ts";
import { detectEncoding } from "./text.ts";

/** Lists a file's tensors. Its first bytes decide the format; `name` only sharpens a refusal. */
export async function openKeyFile(source: Source, name = ""): Promise<KeyFile> {
  if (source.size === 0) throw new Error("This file is empty.");
  const head = await source.read(0, 4096);
  const start = signature(head);
  if (start.startsWith(NPY_SIGNATURE)) return await openNpy(source);
  // This comes before the other signatures, because a header's length can spell any of them.
  if (start.startsWith("\0\0\0\0{", 4) && start[9] !== "\0") return await openSafetensors(source);
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06"))
    return await openNpz(source);

  const advice = adviceFor(start, name);
  if (advice) throw new Error(advice);
  const encoding = detectEncoding(head);
  if (encoding === null) {
    if (/\.safetensors$/i.test(name)) return await openSafetensors(source);
    throw new Error(NOT_KEYS);
  }
  const text = new TextDecoder(encoding).decode(head);
  return looksLikeJson(text) ? await openJson(source) : await openTable(source);
}
