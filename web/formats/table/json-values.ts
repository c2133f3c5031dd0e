/** Cuts JSON, JSON Lines and printed arrays into their outermost values, without holding the file. */
import { LONGEST_ROW, rowTooLong } from "../limits.ts";
import { itemsIn, SHORTENED } from "../lists.ts";
import { numberIn } from "../cells.ts";
import type { Source } from "../source.ts";
import { textBlocks, tidyText } from "../text.ts";
import { counted, quote } from "../wording.ts";

/** One object is parsed whole. These keep that within a few hundred megabytes. */
const LONGEST_OBJECT = 2 ** 26;
const MOST_VALUES = 2 ** 23;
const VALUES_A_BRACKET = 8;

/** The fence of a pasted code block, or comment lines. */
const PREAMBLE = /^(\s*(```|\/\/|#).*\n)*/;
const CALL = String.raw`(?:(?:np\.|numpy\.|torch\.)?(?:array|tensor)\()`;
/** What may stand between values: commas, and the wrapping of a printed array. */
const GAP = new RegExp(String.raw`^(?:[\s,)]|\x60{3}|${CALL}|\w+=(?:\([\d, ]*\)|[\w.:'<>]+))*$`);
const LIST_START = new RegExp(String.raw`^\[\s*${CALL}?\s*$`);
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
/** Strings are matched only to be stepped over. */
const NOT_JSON = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|(?<=:\s?)-?\d{16,}(?=\s*[,}])/g;

/** Whether text starts as JSON does. GloVe has words such as "[" and "{", so one mark is too few. */
export function looksLikeJson(text: string): boolean {
  const body = tidyText(text).replace(PREAMBLE, "");
  return START.test(body) && !FIRST_CELL.test(body);
}

export interface JsonValue {
  value: unknown;
  text: string;
  /** Its place in the array that is the file, from 1, or else its line. */
  row: number;
  inArray: boolean;
}

function refuseVast(text: string, brackets: number, row: number): void {
  let values = VALUES_A_BRACKET * brackets;
  const long = text.length > MOST_VALUES;
  for (let at = long ? text.indexOf(",") : -1; at >= 0; at = text.indexOf(",", at + 1)) values++;
  if (values > MOST_VALUES) throw objectTooLong(row);
}

function objectTooLong(row: number): Error {
  return new Error(
    `The object at row ${row} is too long: one may hold 8 million values in 67 million ` +
      "characters. Save the keys as JSON Lines, one a line, or as .npy.",
  );
}

function parse(text: string, row: number): unknown {
  // Python writes NaN, which JSON lacks, and long ids would lose their last digits.
  const lenient = (): string =>
    text.replace(NOT_JSON, (found) => (found[0] === '"' ? found : `"${found}"`));
  try {
    return JSON.parse(/NaN|Infinity|:\s?-?\d{16}/.test(text) ? lenient() : text);
  } catch {
    const items = text.includes('"') ? undefined : itemsIn(text);
    if (!items) throw new Error(`Row ${row} is not valid JSON. It starts ${quote(text)}.`);
    return items.map((item) => (Number.isNaN(numberIn(item)) ? item : numberIn(item)));
  }
}

class Cutter {
  /** The text since the last cut. */
  #held = "";
  #depth = 0;
  #brackets = 0;
  #inArray = false;
  #inString = false;
  #escaped = false;
  #isObject = false;
  #line = 1;
  #row = 1;
  #count = 0;

  *cut(block: string): Generator<JsonValue> {
    const marks = /["\\[\]{}\n]/g;
    let from = 0;
    const upTo = (end: number): string => {
      const text = this.#held + block.slice(from, end);
      [this.#held, from] = ["", end];
      return text;
    };
    marks.lastIndex = Number(this.#escaped);
    this.#escaped &&= block === "";
    while (marks.test(block)) {
      const at = marks.lastIndex - 1;
      const mark = block[at];
      if (mark === "\n") {
        if (this.#inString) throw new Error(`Line ${this.#line} opens a quote that never closes.`);
        this.#line++;
      } else if (mark === '"') this.#inString = !this.#inString;
      else if (this.#inString) {
        if (mark === "\\") this.#escaped = ++marks.lastIndex > block.length;
      } else if (mark === "[" || mark === "{") {
        const outer = this.#depth === 1 && this.#brackets === 1 && !this.#inArray;
        if (outer && LIST_START.test(this.#held + block.slice(from, at))) {
          [this.#inArray, this.#depth] = [true, 0];
          upTo(at);
        }
        if (this.#depth++ === 0) this.#begin(upTo(at), mark);
        if (VALUES_A_BRACKET * ++this.#brackets > MOST_VALUES) throw objectTooLong(this.#row);
      } else if (mark === "\\") continue;
      else if (this.#depth === 0) {
        this.#checkGap(upTo(at) + (this.#inArray && mark === "]" ? "" : mark));
        [this.#inArray, from] = [false, at + 1];
      } else if (--this.#depth === 0) yield this.#end(upTo(at + 1));
    }
    this.#held += block.slice(from);
    if (this.#held.length <= (this.#isObject ? LONGEST_OBJECT : LONGEST_ROW)) return;
    throw (this.#isObject ? objectTooLong : rowTooLong)(this.#row);
  }

  finish(): void {
    if (this.#depth === 0 && !this.#inArray) return this.#checkGap(this.#held);
    throw new Error(`This JSON is truncated after ${counted(this.#count, "row")}.`);
  }

  #begin(gap: string, mark: string): void {
    this.#checkGap(gap);
    [this.#brackets, this.#isObject] = [0, mark === "{"];
    this.#row = this.#inArray ? this.#count + 1 : this.#line;
  }

  #end(text: string): JsonValue {
    refuseVast(text, this.#brackets, this.#row);
    this.#count++;
    return { value: parse(text, this.#row), text, row: this.#row, inArray: this.#inArray };
  }

  #checkGap(gap: string): void {
    const text = gap.trim();
    if (text.length < 400 && GAP.test(text)) return;
    if (text.includes("...")) throw new Error(`This array ${SHORTENED}`);
    const where = `${quote(text.replace(/^,\s*/, ""))} after ${counted(this.#count, "row")}`;
    throw new Error(`This JSON has ${where}, where an array or an object should start.`);
  }
}

/** The items of a file that is one array, or else the values that follow one another in it. */
export async function* jsonValues(source: Source): AsyncGenerator<JsonValue[]> {
  const cutter = new Cutter();
  let first = true;
  for await (const block of textBlocks(source)) {
    // The preamble's lines still count.
    const text = first ? block.replace(PREAMBLE, (found) => found.replace(/.+/g, "")) : block;
    first = false;
    yield [...cutter.cut(text)];
  }
  cutter.finish();
}
