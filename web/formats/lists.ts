/** Vectors that were written into one cell, as Python, NumPy, PyTorch and databases print them. */
import { isNumeric } from "./cells.ts";
import { MOST_CELLS } from "./limits.ts";

const OPENING = /^\s*(?:\[?(?:np\.|numpy\.|torch\.|tf\.)?(?:array|tensor)\(\s*)?(?:\[\s*\[|[[({])/i;
/** A printed array may end with its type and device. */
const CLOSING = /(?:\]\s*\]|[\])}])(?:(?:,\s*\w+=(?:\([\d, ]*\)|[^,()]+))*\)\]?)?\s*$/;
const ITEM = String.raw`[+-]?\d*\.?\d+(?:e[+-]?\d+)?`;
/** Five or more numbers with no brackets. One kind of mark divides them, unlike decimal commas. */
const JOINED = new RegExp(
  String.raw`^\s*${ITEM}(?:(?: +${ITEM}){4}|([,;|] ?)${ITEM}(?:\1${ITEM}){3})`,
  "i",
);
/** NumPy 2 prints a list's numbers as np.float32(0.5). */
const SCALAR = /(?:(?:np|numpy)\.(?:float|u?int)\d+|tensor)\(([^()]*)\)/g;
const LONGEST_CLOSING = 200;

export const SHORTENED =
  'has "..." in place of numbers: NumPy or PyTorch left them out when the file was saved, and ' +
  "they cannot be recovered. Save the keys again with numpy.save, or call .tolist() on each first.";

export const isEllipsis = (item: unknown): boolean => item === "..." || item === "…";

const itemsOf = (body: string, most: number): string[] =>
  body.trim().split(/\s*[,;|]\s*|\s+/, most);

export const isJoined = (text: string): boolean =>
  JOINED.test(text.slice(0, 400)) && !/[^\d\s.,;|e+-]/i.test(text);

function bodyOf(text: string): string | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return isJoined(text) ? text : undefined;
  const from = Math.max(start, text.length - LONGEST_CLOSING);
  const closing = CLOSING.exec(text.slice(from));
  const body = closing ? text.slice(start, from + closing.index).replace(SCALAR, "$1") : undefined;
  return body === undefined || /[[\]{}()]/.test(body) ? undefined : body;
}

/** The items of a list, or undefined for other text. It stops just past the limit. */
export function itemsIn(text: string): string[] | undefined {
  const body = bodyOf(text);
  if (body === undefined) return undefined;
  const items = itemsOf(body, MOST_CELLS + 1);
  return items.at(-1) === "" ? items.slice(0, -1) : items;
}

/** Whether a cell is a list that starts with numbers. */
export function isList(text: string): boolean {
  const body = bodyOf(text);
  return body !== undefined && itemsOf(body.slice(0, 400), 4).filter(isNumeric).length >= 2;
}

/** Whether a cell is the first line of a quoted list. */
export function opensList(text: string): boolean {
  return text.startsWith('"') && OPENING.test(text.slice(1)) && /\d\W*$/.test(text.slice(-40));
}
