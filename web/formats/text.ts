import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { byteBlocks } from "./blocks.ts";
import { LONGEST_ROW, rowTooLong } from "./limits.ts";
import type { Source } from "./source.ts";
import { quote } from "./wording.ts";

export const isBinary = (start: Uint8Array): boolean =>
  !getBOMEncoding(start) && start.subarray(0, 256).includes(0);

/** Nothing in a file says which old code page it has, and detectors guess wrongly among numbers. */
function undecodable(bytes: Uint8Array = new Uint8Array(), cause?: unknown): Error {
  const near = /.{0,16}\ufffd.{0,8}/.exec(new TextDecoder().decode(bytes).slice(3))?.[0];
  return new Error(
    "This file is not text in UTF-8, or in UTF-16 with a byte-order mark" +
      `${near && !isBinary(bytes) ? `, at ${quote(near)}` : ""}. In Excel, save it as "CSV UTF-8".`,
    { cause },
  );
}

/** Drops byte-order marks, which joined files also have within, and makes every line end "\n". */
export const tidyText = (text: string): string =>
  text.replace(/^\ufeff/gm, "").replace(/\r{0,2}\n|\r/g, "\n");

/** A file's tidied text, a block at a time. */
export async function* textBlocks(source: Source): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder?.decode(bytes, { stream: bytes !== undefined }) ?? "";
    } catch (cause) {
      throw undecodable(bytes, cause);
    }
  };
  let held = "";
  for await (const bytes of byteBlocks(source)) {
    if (!decoder && isBinary(bytes)) throw undecodable();
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true });
    const text = held + decode(bytes);
    // The "\n" that belongs to a closing "\r" is in the next block.
    held = text.endsWith("\r") ? "\r" : "";
    yield tidyText(held ? text.slice(0, -1) : text);
  }
  yield tidyText(held + decode());
}

/** A file's lines without their ends, a block at a time. */
export async function* lineBlocks(source: Source): AsyncGenerator<string[]> {
  let [open, count] = ["", 0];
  for await (const block of textBlocks(source)) {
    const lines = block.split("\n");
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    count += lines.length;
    if (open.length > LONGEST_ROW) throw rowTooLong(count + 1);
    if (lines.length > 0) yield lines;
  }
  if (open) yield [open];
}

/** All of a file's text or, if it is longer than `most` characters, a little more than those. */
export async function readText(source: Source, most: number): Promise<string> {
  let text = "";
  for await (const block of textBlocks(source)) if ((text += block).length > most) break;
  return text;
}
