/** The outermost values of JSON and JSON Lines, read without holding the file. */
import { JSONParser } from "@streamparser/json";
import { LONGEST_ROW, MOST_CELLS, rowTooLong } from "../limits.ts";
import type { Source } from "../source.ts";
import { lineBlocks, readText, textBlocks } from "../text.ts";
import { counted, quote, shorten } from "../wording.ts";
import { isPrinted, mended, printedAsJson, unfenced } from "./json-text.ts";

/** One object is held whole. These keep that within a few hundred megabytes. */
const LONGEST_OBJECT = 2 ** 26;
const MOST_VALUES = 2 ** 23;
const VALUES_A_BRACKET = 8;

const HOLDS_ROWS = /^\s*\[\s*[[{]/;
const STRING_OR_NUMBERS = /"[^"\\]*(?:\\.[^"\\]*)*"|(\[[-+\d.eE,\s]*\])/g;

export interface JsonValue {
  value: unknown;
  /** Its line in JSON Lines, or else its place in the file, from 1. */
  row: number;
  inArray: boolean;
}

function objectTooLong(row: number): Error {
  return new Error(
    `The object at row ${row} is too long: one may hold 8 million values in 67 million ` +
      "characters. Save the keys as JSON Lines, one a line, or as .npy.",
  );
}

function parsedLine(line: string): unknown {
  try {
    const plain = line.replace(/,\s*$/, "");
    return JSON.parse(/NaN|Infinity|:\s?-?\d{16}/.test(plain) ? mended(plain)[0] : plain);
  } catch {
    return undefined;
  }
}

/** The browser's own parser is many times quicker, and a line is short enough for it. */
async function* byLine(source: Source): AsyncGenerator<JsonValue[]> {
  let row = 0;
  for await (const lines of lineBlocks(source)) {
    yield lines.flatMap((line) => {
      row++;
      if (/^\s*($|```|\/\/|#)/.test(line)) return [];
      const value = parsedLine(line);
      if (typeof value === "object" && value !== null)
        return (HOLDS_ROWS.test(line) ? (value as unknown[]) : [value]).map((one) => ({
          value: one,
          row,
          inArray: false,
        }));
      throw new Error(`Row ${row} is truncated, or is not valid JSON. It starts ${quote(line)}.`);
    });
  }
}

async function* streamed(
  blocks: AsyncIterable<string> | string[],
  order: Map<string, number>,
): AsyncGenerator<JsonValue[]> {
  const parser = new JSONParser({ separator: "" });
  const found: JsonValue[] = [];
  let inArray: boolean | undefined;
  let [count, values, characters, held] = [0, 0, 0, ""];
  let tooLong: Error | undefined;
  // The library is slow at numbers, so it meets their lists empty, and they are filled afterwards.
  let [lists, filled]: [string[], number] = [[], 0];
  const write = (text: string): void => {
    [lists, filled] = [[], 0];
    parser.write(
      text.replace(STRING_OR_NUMBERS, (all, list?: string) =>
        list && lists.push(list) ? "[]" : all,
      ),
    );
  };
  parser.onValue = ({ value, key, parent, stack }) => {
    if (count === 0 && typeof key === "string" && !order.has(key)) {
      order.set(key, order.size);
      values += VALUES_A_BRACKET;
    }
    const depth = stack.length - Number(inArray);
    if (depth >= 0 && Array.isArray(value) && value.length === 0) {
      for (const number of JSON.parse(lists[filled++]) as number[]) value.push(number);
      values += value.length;
    }
    values += typeof value === "object" ? VALUES_A_BRACKET : 1;
    if (depth === 1 && typeof key === "number" && key > MOST_CELLS)
      throw (tooLong = rowTooLong(count + 1));
    if (values > MOST_VALUES) throw (tooLong = objectTooLong(count + 1));
    if (depth !== 0) return;
    if (typeof value !== "object" || value === null)
      throw new Error("a row is an array or an object");
    found.push({ value, row: ++count, inArray: inArray === true });
    if (inArray) (parent as unknown[]).pop();
    values = characters = 0;
  };
  const parse = (step: () => void, fault: string): JsonValue[] => {
    try {
      step();
    } catch (cause) {
      const reason = shorten(
        (cause as Error).message.replace(/ (at position|in state).*/s, ""),
        60,
      );
      throw (
        tooLong ??
        new Error(`This JSON is ${fault} after ${counted(count, "row")}: ${reason}.`, { cause })
      );
    }
    return found.splice(0);
  };
  for await (const block of blocks) {
    const [text, rest] = mended(inArray === undefined ? unfenced(block) : held + block, true);
    inArray ??= HOLDS_ROWS.test(text + rest);
    [held, characters] = [rest, characters + text.length];
    if (held.length > LONGEST_ROW) throw rowTooLong(count + 1);
    if (characters > LONGEST_OBJECT) throw objectTooLong(count + 1);
    yield parse(() => write(text), "not valid");
  }
  yield parse(() => write(mended(unfenced(held))[0]), "not valid");
  yield parse(() => parser.end(), "truncated");
}

/**
 * The items of a file that is one array, or else the values that follow one another in it. `order`
 * learns the order of objects' names, since JavaScript puts those that are numbers first.
 */
export async function* jsonValues(
  source: Source,
  head: string,
  order: Map<string, number>,
): AsyncGenerator<JsonValue[]> {
  const start = unfenced(head).trim();
  const [first, second] = start.split("\n", 2);
  if (isPrinted(start)) {
    const text = await readText(source, LONGEST_ROW);
    if (text.length > LONGEST_ROW) throw rowTooLong(1);
    yield* streamed([printedAsJson(unfenced(text))], order);
  } else {
    yield* second !== undefined && parsedLine(first)
      ? byLine(source)
      : streamed(textBlocks(source), order);
  }
}
