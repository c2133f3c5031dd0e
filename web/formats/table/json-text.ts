/** Text that is JSON, or nearly: what Python writes or prints, and what people paste. */
import { SHORTENED } from "../lists.ts";

/** The fence of a pasted code block, or comment lines. */
const PREAMBLE = /^(\s*(```|\/\/|#).*\n)*/;
const CALL = String.raw`(?:(?:np\.|numpy\.|torch\.)?(?:array|tensor)\()`;
const STARTS = [
  // A note's title may start [[ too, but goes on with a word.
  String.raw`${CALL}?\[\s*${CALL}?\[\s*(?:[^\s\p{L}]|(?:np|numpy|tensor|nan|NaN|null|inf|Infinity|true|false)\b|$)`,
  String.raw`${CALL}?\[\s*(?:\{\s*["'}]|\]\s*$|-?[\d.]+(?:e[+-]?\d+)?,|np\.|"(?:[^"\\\n]|\\.)*"\s*,)`,
  // A printed vector, which closes on the line of its last number.
  String.raw`\[[\s\d.e+-]*\d\.? *\] *(?:\n|$)|\[[\s\d.e+-]{1000,}$`,
  String.raw`\{\s*"`,
];
const START = new RegExp(`^\\s*(?:${STARTS.join("|")})`, "u");
/** A list that is only the start of a row of cells. */
const FIRST_CELL = /^[^[\]{}"]*\[[^[\]{}"]*\](?:[^[\]\n]*\))? *(?:\t[ \t]*\S|[^\s,)[\]`])/;

/** Whether text starts as JSON does. GloVe has words such as "[" and "{", so one mark is too few. */
export function looksLikeJson(text: string): boolean {
  const body = text.replace(PREAMBLE, "");
  return START.test(body) && !FIRST_CELL.test(body);
}

/** Blank lines take the place of what goes, so that rows keep their numbers. */
export const unfenced = (text: string): string =>
  text.replace(PREAMBLE, (found) => found.replace(/.+/g, "")).replace(/\n```\s*$/, "");

/** Whether brackets hold what NumPy or PyTorch printed. */
export const isPrinted = (text: string): boolean =>
  !text.includes('"') && /\(|[\d.\]]\s+[-\d[]|\d\.(?!\d)/.test(text.replace(/\]\n\[/g, ""));

export function printedAsJson(text: string): string {
  if (text.includes("...")) throw new Error(`This array ${SHORTENED}`);
  return text
    .replace(/,\s*\w+=(?:\([\d, ]*\)|[\w.:'<>]+)|[a-z][\w.]*\(|\)|(?<=\d)\.(?!\d)/g, "")
    .replace(/-?(nan|inf)\b/g, '"$&"')
    .replace(/(?<=[\d"])\s+(?=[-\d"])|(?<=\])\s* (?=\[)/g, ",");
}

/** Strings are matched only to be stepped over. The last may go on in the next block. */
const NOT_JSON = /"[^"\\]*(?:\\.[^"\\]*)*(?:(")|\\?$)|NaN|-?Infinity|:\s?-?\d{16,}(?=\s*[,}])/g;

/**
 * Puts quotes around NaN, which JSON lacks, and around ids too long for a number. Gives the text up
 * to a point that no token spans, and then the rest as it was.
 */
export function mended(text: string, more = false): [string, string] {
  let end = more ? Math.max(0, text.lastIndexOf(",")) : text.length;
  for (const { 0: found, 1: closed, index } of more ? text.matchAll(NOT_JSON) : []) {
    if (found[0] === '"' && index < end && (!closed || index + found.length > end)) end = index;
  }
  // A long number at the very end has the comma after it.
  const whole = `${text.slice(0, end)},`.replace(NOT_JSON, (found) =>
    found[0] === '"' ? found : found.replace(/[-\w]+/, '"$&"'),
  );
  return [whole.slice(0, -1), text.slice(end)];
}
