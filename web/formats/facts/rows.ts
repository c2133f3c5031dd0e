/** A table of facts as rows of cells, however it was typed or pasted. */
import { detectDelimiter, MARKS, splitRows, type Delimiter, type Row } from "../rows.ts";
import { tidyText } from "../text.ts";
import { isHeader, ROWS_ABOVE_HEADER } from "./headings.ts";

export interface FactRow extends Row {
  /** It has three cells, divided by another mark than the table's. */
  ownMark?: boolean;
}

export const filled = (cells: string[]): number =>
  cells.filter((cell) => cell.trim() !== "").length;

const COMMENT = /^\s*#(\s|$)|^sep=.$|^[\s|:]*---[\s|:-]*$|^\s*(\|\s*:?-+:?\s*)+\|\s*$/;

/** With comments and rules left blank, so that rows keep their numbers. */
export function tableLines(text: string): string[] {
  // Words that look the same must be the same, whatever their accents and spaces are made of.
  const lines = tidyText(text).normalize("NFC").replaceAll("\u00a0", " ").split("\n");
  return lines.map((line) => (COMMENT.test(line) ? "" : line));
}

export function factRows(text: string): FactRow[] {
  const lines = tableLines(text);
  const head = lines.filter((line) => line.trim() !== "").slice(0, 200);
  const delimiter =
    detectDelimiter(head.slice(0, ROWS_ABOVE_HEADER), isHeader) ??
    detectDelimiter(head, (cells) => filled(cells) === 3) ??
    detectDelimiter(head, (cells) => cells.length > 1) ??
    " ";
  const { rows } = splitRows(lines, delimiter);
  return rows.map((row) => {
    const own = ownCells(lines[row.line - 1], row.cells, delimiter);
    const cells = (own ?? row.cells).map((cell) => cell.trim());
    return { ...row, cells, ...(own && { strayQuote: false, ownMark: true }) };
  });
}

/** A fact that is divided unlike the rest, as when one is typed under a pasted sheet. */
function ownCells(line: string, cells: string[], delimiter: Delimiter): string[] | undefined {
  // A tab is never part of a word, whereas the other marks may be.
  const marks = cells.length === 1 ? MARKS : delimiter === "\t" ? [] : ["\t" as const];
  if (delimiter === " " || filled(cells) === 3) return undefined;
  return marks
    .map((mark) => splitRows([line.replace(/^\s*\|(.*)\|\s*$/, "$1")], mark).rows[0])
    .find((row) => row && !row.strayQuote && row.cells.length === 3 && filled(row.cells) === 3)
    ?.cells;
}
