/** Splits delimited text into rows of cells, before anything is guessed about what they hold. */
import Papa from "papaparse";
import { LONGEST_ROW, MOST_CELLS, rowTooLong } from "./limits.ts";
import { opensList } from "./lists.ts";
import type { Source } from "./source.ts";
import { lineBlocks } from "./text.ts";

/** A space stands for any run of spaces and tabs, and only a first cell can be quoted. */
export type Delimiter = "\t" | ";" | "," | "|" | " ";

/** The rarer a mark is inside a cell, the earlier it is tried. */
export const MARKS: readonly Delimiter[] = ["\t", ";", ",", "|"];

/** A quote above this many whole rows did not open a cell. */
const CONVINCING_ROWS = 200;
/** Only text that is no CSV needs more tries than this to find the end of a row. */
const MOST_TRIES = 64;
/** Spaces also split a row of tabs, and find a few more numbers within its labels. */
const WORTH_OF_SPACES = 0.6;

export interface Row {
  /** Where the row starts, counting from 1 as an editor does. */
  line: number;
  cells: string[];
  /** Some of its cells were in quotes. */
  quoted?: boolean;
  /** Its quotes do not pair up, so they were kept as ordinary characters. */
  strayQuote?: boolean;
}

export interface RowOptions {
  firstLine?: number;
  /** More lines follow, which may close a quote that these open. */
  more?: boolean;
  /** Whether a line is a whole row as it stands, with its quotes as ordinary characters. */
  isWhole?: ((cells: string[]) => boolean) | undefined;
}

function parseQuoted(text: string, delimiter: Delimiter): string[] | "open" | "stray" {
  // Papa Parse sees a quote only straight after the delimiter, and people type a space first.
  const padded = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, "g");
  const tight = `${text.replace(padded, "$1$2")}\n`;
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
  if (errors.some(({ code }) => code === "InvalidQuotes")) return "stray";
  return errors.length > 0 ? "open" : (data[0] ?? []);
}

function plainCells(text: string, delimiter: Delimiter, line: number): string[] {
  const phrase =
    delimiter === " " && /^"(?=[^"]* )((?:[^"]|"")+)" +(?!")/.exec(text.slice(0, 2 ** 16));
  if (phrase)
    return [
      phrase[1].replaceAll('""', '"'),
      ...plainCells(text.slice(phrase[0].length), " ", line),
    ];
  // Only ASCII spaces divide words: GloVe has words that hold other kinds.
  const cells = text.split(delimiter === " " ? /[ \t]+/ : delimiter, MOST_CELLS + 3);
  if (cells.length > MOST_CELLS + 2) throw rowTooLong(line);
  return delimiter === " " ? cells.filter((cell) => cell !== "") : cells;
}

function quotesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) count++;
  return count;
}

/** The row that starts at line `at`, which holds a quote, and the line on which it ends. */
function quotedRow(
  lines: readonly string[],
  at: number,
  delimiter: Delimiter,
  { more, isWhole }: RowOptions,
): { cells: string[]; last: number } | "stray" | "plain" | "unfinished" {
  let width: number | undefined;
  const standsAlone = (text: string): boolean => {
    if (!isWhole || text === "") return isWhole !== undefined;
    const cells = text.split(delimiter, MOST_CELLS);
    return cells.length === (width ??= cells.length) && isWhole(cells) && !cells.some(opensList);
  };
  let parsed = parseQuoted(lines[at], delimiter);
  let allAlone = parsed === "open" && standsAlone(lines[at]);
  let [last, length, tries] = [at, lines[at].length, 0];
  while (parsed === "open") {
    if (++last === lines.length) return more ? "unfinished" : allAlone ? "plain" : "stray";
    allAlone &&= standsAlone(lines[last]);
    if (allAlone && last - at >= CONVINCING_ROWS) return "plain";
    length += lines[last].length + 1;
    if (length > LONGEST_ROW || tries > MOST_TRIES) return "stray";
    if (quotesIn(lines[last]) % 2 === 0) continue;
    parsed = parseQuoted(lines.slice(at, last + 1).join("\n"), delimiter);
    tries++;
  }
  // Word lists with tabs quote nothing, and any vocabulary has a word that is one quote.
  const unquoted = delimiter === "\t" || lines[at].startsWith(`"${delimiter}`);
  if (allAlone && (unquoted || parsed === "stray")) return "plain";
  return parsed === "stray" ? parsed : { cells: parsed, last };
}

/** Splits lines into rows, leaving out empty ones and the fences of a pasted code block. */
export function splitRows(
  lines: readonly string[],
  delimiter: Delimiter,
  options: RowOptions = {},
): { rows: Row[]; linesUsed: number } {
  const rows: Row[] = [];
  let at = 0;
  for (; at < lines.length; at++) {
    const text = lines[at];
    if (/^\s*$|^```\w*\s*$/.test(text)) continue;
    const line = (options.firstLine ?? 1) + at;
    const row: Row = { line, cells: plainCells(text, delimiter, line) };
    if (delimiter !== " " && text.includes('"')) {
      if (text.length > MOST_CELLS && quotesIn(text) > 2 * MOST_CELLS) throw rowTooLong(line);
      const found = quotedRow(lines, at, delimiter, options);
      if (found === "unfinished") break;
      if (found === "stray") row.strayQuote = true;
      else if (found !== "plain") [row.cells, row.quoted, at] = [found.cells, true, found.last];
    }
    if (row.cells.some((cell) => cell.trim() !== "")) rows.push(row);
  }
  return { rows, linesUsed: at };
}

/** A file's rows, a block at a time, so that the text is never all in memory. */
export async function* rowBlocks(
  source: Source,
  delimiter: Delimiter,
  isWhole?: RowOptions["isWhole"],
): AsyncGenerator<Row[]> {
  let [waiting, firstLine]: [string[], number] = [[], 1];
  const take = (more: boolean): Row[] => {
    const { rows, linesUsed } = splitRows(waiting, delimiter, { firstLine, more, isWhole });
    [waiting, firstLine] = [waiting.slice(linesUsed), firstLine + linesUsed];
    return rows;
  };
  for await (const lines of lineBlocks(source)) {
    waiting = waiting.concat(lines);
    yield take(true);
  }
  yield take(false);
}

/**
 * The best of `marks`, or undefined if none is any good. A mark is judged by the `worth` of the rows
 * that it makes equally wide.
 */
export function detectDelimiter(
  lines: readonly string[],
  worth: (cells: string[], row: Row, first: Row) => number | boolean,
  { marks = MARKS, ...options }: RowOptions & { marks?: readonly Delimiter[] } = {},
): Delimiter | undefined {
  const scores = marks.map((mark) => {
    const { rows } = splitRows(lines, mark, options);
    const byWidth = new Map<number, number>();
    for (const row of rows) {
      const { length } = row.cells;
      byWidth.set(length, (byWidth.get(length) ?? 0) + Number(worth(row.cells, row, rows[0])));
    }
    return Math.max(0, ...byWidth.values()) * (mark === " " ? WORTH_OF_SPACES : 1);
  });
  return marks.find((_, at) => scores[at] > 0 && scores[at] === Math.max(...scores));
}
