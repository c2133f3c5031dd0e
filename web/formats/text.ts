import { byteBlocks, joinBytes } from "./blocks.ts";
import { LONGEST_ROW, rowTooLong } from "./limits.ts";
import { signature, type Source } from "./source.ts";

/** The bytes that decide a file's format and encoding. */
export const HEAD_BYTES = 4096;

export const NOT_UTF8 = "Some bytes are not UTF-8 and were read as Windows-1252.";

/** The encoding of text that starts with `head`, or null if those bytes are not text. */
export function detectEncoding(head: Uint8Array): string | null {
  const start = signature(head, 4);
  if (start === "\xff\xfe\0\0") return null;
  if (start.startsWith("\xff\xfe")) return "utf-16le";
  if (start.startsWith("\xfe\xff")) return "utf-16be";

  // Without a mark, UTF-16 shows as a zero in every other byte.
  const zeros = (parity: number): number =>
    head.filter((byte, at) => byte === 0 && at % 2 === parity).length / head.length;
  if (zeros(1) > 0.25 && zeros(0) < 0.02) return "utf-16le";
  if (zeros(0) > 0.25 && zeros(1) < 0.02) return "utf-16be";

  // One arbitrary byte in ten is a control code. Text has at most a stray few.
  const controls = head.filter((byte) => byte < 9 || (byte > 13 && byte < 32 && byte !== 27));
  return controls.length > 2 + head.length / 25 ? null : "utf-8";
}

/** Decodes UTF-8. A run of bytes that is not UTF-8 is read as Windows-1252, and spoils no other. */
function decodeMixed(bytes: Uint8Array, notes?: Set<string>): string {
  const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  try {
    return strict.decode(bytes);
  } catch {
    notes?.add(NOT_UTF8);
  }
  // Node takes Windows-1252 for Latin-1 unless it is streaming.
  const legacy = new TextDecoder("windows-1252").decode(bytes, { stream: true });
  return legacy.replace(/[\u0080-\uffff]+/g, (run, at: number) => {
    try {
      return strict.decode(bytes.subarray(at, at + run.length));
    } catch {
      return run;
    }
  });
}

/** Drops byte-order marks, which joined files also have within, and makes every line end "\n". */
export function tidyText(text: string): string {
  return text.replace(/^\ufeff/gm, "").replace(/\r{0,2}\n|\r/g, "\n");
}

/** A file's tidied text, a block at a time. Remarks on its encoding are added to `notes`. */
export async function* textBlocks(source: Source, notes?: Set<string>): AsyncGenerator<string> {
  let encoding: string | null | undefined;
  let wide: TextDecoder | undefined;
  let cut: Uint8Array = new Uint8Array();
  let held = "";
  for await (const block of byteBlocks(source)) {
    encoding ??= detectEncoding(block.subarray(0, HEAD_BYTES));
    if (!encoding) throw new Error("This file is not text in UTF-8, UTF-16 or Windows-1252.");
    if (encoding !== "utf-8") wide ??= new TextDecoder(encoding);
    const bytes = cut.length > 0 ? joinBytes([cut, block]) : block;
    const end = wide ? bytes.length : wholeCharacters(bytes);
    cut = bytes.subarray(end);
    const text =
      held + (wide?.decode(bytes, { stream: true }) ?? decodeMixed(bytes.subarray(0, end), notes));
    // The "\n" that belongs to a closing "\r" is in the next block.
    held = text.endsWith("\r") ? "\r" : "";
    yield tidyText(held ? text.slice(0, -1) : text);
  }
  const rest = held + (wide?.decode() ?? decodeMixed(cut, notes));
  if (rest) yield tidyText(rest);
}

/** The length up to the last ASCII byte, after which a character may be cut in two. */
function wholeCharacters(bytes: Uint8Array): number {
  let end = bytes.length;
  while (end > 0 && bytes[end - 1] > 127) end--;
  return end || bytes.length;
}

/** A file's lines without their ends, a block at a time. */
export async function* lineBlocks(source: Source, notes?: Set<string>): AsyncGenerator<string[]> {
  let [open, count] = ["", 0];
  for await (const block of textBlocks(source, notes)) {
    const lines = block.split("\n");
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    count += lines.length;
    if (open.length > LONGEST_ROW) throw rowTooLong(count + 1);
    if (lines.length > 0) yield lines;
  }
  if (open) yield [open];
}
