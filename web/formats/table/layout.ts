/** Where a text table's header and keys start, judged from its first few rows. */
import { isNumeric, kindOf, numberIn } from "../cells.ts";
import { isList, itemsIn } from "../lists.ts";
import type { Delimiter, Row } from "../rows.ts";
import type { Source } from "../source.ts";
import { quote } from "../wording.ts";
import { mostly } from "./columns.ts";
import { firstRows } from "./first-rows.ts";
import { namesEmbedding, namesIdentifier } from "./names.ts";

/** What a row of keys is like. */
export interface RowShape {
  width: number;
  /** How many of its cells are numbers. */
  numbers: number;
  /** Whether one of its cells is a list. */
  lists: boolean;
  /** How many items its longest list has. */
  items: number;
  /** Whether its first cell is a coordinate, which a # would spoil. */
  keyFirst: boolean;
}

export interface Layout extends RowShape {
  delimiter: Delimiter;
  firstLine: number;
  /** Titles, comments and the header. */
  above: Row[];
  header?: Row | undefined;
  names?: string[] | undefined;
  /** What a word2vec or fastText file states on its first line. */
  promised?: { count: number; dim: number } | undefined;
}

const ROWS_SAMPLED = 100;

const countOf = (cells: string[], test: (cell: string) => boolean): number =>
  cells.filter(test).length;
const isWhole = (cell: string): boolean => kindOf(cell) === "whole";
const isFraction = (cell: string): boolean => kindOf(cell) === "fraction";
const isNumber = (cell: string): boolean => isNumeric(cell) && kindOf(cell) !== "malformed";
const isRemark = ({ cells }: Row): boolean => /^\s*#/.test(cells[0] ?? "");

/** Of values that are equally common, the largest. */
function commonest(values: number[]): number {
  const times = (value: number): number => values.filter((other) => other === value).length;
  return [...values].sort((a, b) => times(b) - times(a) || b - a)[0] ?? 0;
}

/** Whether cells hold a key, or enough of one that skipping them would hide a fault. */
function holdsVector(cells: string[], { width, numbers, lists }: RowShape): boolean {
  if (cells.length !== width) return false;
  return (
    (lists && cells.some(isList)) ||
    countOf(cells, isNumeric) >= Math.max(2, Math.min(numbers, width / 2))
  );
}

const longestList = (cells: string[]): number =>
  cells.reduce((most, cell) => Math.max(most, itemsIn(cell)?.length ?? 0), 0);

/** Whether a line is a row as it stands, so that a quote in it need not open a cell. */
export const standsAlone = (cells: string[], shape: RowShape): boolean =>
  holdsVector(cells, shape) && (!shape.lists || longestList(cells) >= shape.items);

/** A row that starts with # is a comment, unless it holds a whole vector after that. */
export function isComment({ cells }: Row, shape: RowShape): boolean {
  const first = cells[0] ?? "";
  if (!/^\s*#/.test(first) || kindOf(first) === "missing") return false;
  if (shape.keyFirst) return true;
  if (cells.length === shape.width) return !holdsVector(cells, shape);
  // With one cell more it is a key that was commented out. Otherwise it may be a ragged one.
  return cells.length === shape.width + 1 || countOf(cells, isFraction) < 0.7 * cells.length;
}

function shapeOf(rows: Row[]): RowShape {
  const holding = rows.filter(({ cells }) => countOf(cells, isNumeric) > 1 || cells.some(isList));
  // Labels such as #red may leave no row that cannot be a comment.
  const plain = holding.filter((row) => !isRemark(row));
  const typical = (plain.length > 1 ? plain : holding).slice(0, ROWS_SAMPLED);
  const decimal = mostly(typical, ({ cells }) => cells.some(isFraction));
  const startsKey = ({ cells }: Row): boolean => (decimal ? isFraction : isWhole)(cells[0]);
  const lists = mostly(typical, ({ cells }) => cells.some(isList));
  return {
    width: commonest(typical.map(({ cells }) => cells.length)),
    numbers: commonest(typical.map(({ cells }) => countOf(cells, isNumeric))),
    lists,
    items: lists ? Math.min(...typical.slice(-4).map(({ cells }) => longestList(cells))) : 0,
    keyFirst:
      !lists &&
      mostly(typical, startsKey) &&
      typical.every(({ cells }) => isNumeric(cells[0]) || cells[0] === ""),
  };
}

/** pandas names unnamed columns 0, 1, 2 and so on, and other programs start at 1. */
function isNumberedHeader({ cells }: Row, below: Row[]): boolean {
  // pandas renames a second column 0 to 0.1.
  const all = new Set(cells);
  const renamed = (cell: string, at: number): boolean =>
    at > 5 && /^\d+\.[1-9]$/.test(cell) && all.has(cell.slice(0, -2));
  const names = cells.filter((cell, at) => isNumeric(cell) && !renamed(cell, at));
  // A spreadsheet may have saved the names as 0.00, 1.00 and so on.
  const reformatted = cells[0] === "" && names.every((name, at) => numberIn(name) === at);
  if (!names.every(isWhole) && !reformatted) return false;
  const next = below[0]?.cells ?? [];
  // The cell above an index is empty.
  if (cells[0] === "" && next[0] !== "") return true;
  // A word above numbers is their name.
  const heads = (cell: string, at: number): boolean =>
    kindOf(cell) === "word" && below.every((row) => isNumber(row.cells[at] ?? ""));

  const decimal = below
    .slice(0, 3)
    .every((row) => countOf(row.cells, isFraction) * 2 > names.length);
  const numbers = names.map(numberIn);
  const rising = numbers.every((name, at) => at === 0 || name > numbers[at - 1]);
  if (decimal && rising && (names.length > 3 || cells.some(heads))) return true;
  // Ids, or the names of tables that were joined side by side.
  if (decimal && new Set(numbers).size > Math.max(5, names.length / 2)) return true;
  if (!numbers.sort((a, b) => a - b).every((name, at) => name === at)) return false;
  const titled = cells.some((cell) => cell !== "" && namesIdentifier(cell));
  if (decimal || titled || next.length === cells.length + 1) return true;
  // Among whole numbers, a short run or one that the next row continues is more likely a key.
  return names.length > 3 && Number(next.at(-1)) !== 2 * names.length - 1;
}

function isHeader({ cells }: Row, width: number): boolean {
  const names = cells.map((cell) => cell.trim()).filter((name) => name !== "");
  // Joined tables may repeat a name, but not most of them.
  const distinct = new Set(names).size > names.length / 2 || names.length >= 8;
  const enough = names.length >= Math.max(width > 2 ? 2 : 1, width - 2);
  return distinct && enough && Math.abs(cells.length - width) <= (names.length > 1 ? 1 : 0);
}

/** The header's names, one for each column, or undefined if they cannot be matched up. */
function namesIn({ cells }: Row, body: Row[], width: number): string[] | undefined {
  const names = cells.map((cell) => cell.trim());
  // numpy.savetxt writes its header as a comment.
  if (names[0] === "#" && names.length > width) names.shift();
  names[0] = names[0].replace(/^#\s*(?=.)/, "");
  if (names.length >= width) return names.slice(width).some(Boolean) ? undefined : names;
  if (body.every((row) => !row.cells.at(-1)?.trim())) return names;
  // R writes no name above its row names. A title can also be one cell short.
  const firsts = body.map((row) => row.cells[0]);
  const rowNames = new Set(firsts).size === firsts.length && !mostly(firsts, isFraction);
  return rowNames && names[0] !== "" ? ["", ...names] : undefined;
}

function countLine(rows: Row[], delimiter: Delimiter, width: number): Layout["promised"] {
  const [, count, dim] = /^(\d+)[ \t]+(\d+)\s*$/.exec(rows[0]?.cells.join(" ") ?? "") ?? [];
  if (width <= 2 || (delimiter !== " " && delimiter !== "\t") || dim === undefined)
    return undefined;
  if (Number(dim) === width || Number(dim) === width - 1)
    return { count: Number(count), dim: Number(dim) };
  throw new Error(
    `Row ${rows[0].line} has 2 cells and the others ${width}. ` +
      `If it gives the count and dim, then they should hold ${dim} numbers each.`,
  );
}

/** The place of the first key. A damaged one must raise an error rather than pass for a title. */
function firstKey(rows: Row[], shape: RowShape, counted: boolean): number {
  const { width, numbers, lists } = shape;
  const looksLikeKey = ({ cells }: Row): boolean =>
    countOf(cells, isFraction) >= (cells.length === width ? 1 : 2) ||
    (lists
      ? cells.some(isList)
      : countOf(cells, isNumeric) > Math.max(1, numbers / 2) || cells.every(isNumber));
  const start = rows.findIndex(
    (row, at) => at >= Number(counted) && !isComment(row, shape) && looksLikeKey(row),
  );
  if (start < 0 || counted) return start;
  if (!lists)
    return (
      start +
      Number(
        start + 1 < rows.length &&
          isNumberedHeader(rows[start], rows.slice(start + 1, start + ROWS_SAMPLED)),
      )
    );
  const listAt = rows[start].cells.findLastIndex(isList);
  const named = rows
    .slice(0, start)
    .findLastIndex(
      ({ cells }) =>
        cells.length === width &&
        /^\S+$/.test(cells[listAt] ?? "") &&
        namesEmbedding(cells[listAt]),
    );
  return named >= 0 ? named + 1 : start;
}

/** As when a tab follows each label and commas divide the numbers. */
function refuseMixedMarks(body: Row[]): void {
  const mixed = ({ cells, quoted }: Row): boolean =>
    !quoted && /[\t;,|]\s*[+-]?\d+\.\d+$/.test(cells[0]);
  if (!body.every(mixed)) return;
  throw new Error(`Row ${body[0].line} mixes separators: ${quote(body[0].cells[0])} is one cell.`);
}

export async function findLayout(source: Source): Promise<Layout> {
  const { delimiter, rows } = await firstRows(source);
  const found = shapeOf(rows);
  const { width } = found;
  const promised = countLine(rows, delimiter, width);
  const shape = { ...found, keyFirst: found.keyFirst && !(promised && promised.dim < width) };
  const start = firstKey(rows, shape, promised !== undefined);
  if (start < 0 || width < (shape.lists ? 1 : 2)) {
    throw new Error("No keys were found. Each row needs two or more numbers, one key a row.");
  }

  const [above, body] = [
    rows.slice(promised ? 1 : 0, start),
    rows.slice(start, start + ROWS_SAMPLED),
  ];
  const mayHead = (row: Row): boolean =>
    isHeader(row, width) &&
    (shape.lists || countOf(row.cells, (cell) => cell.trim() !== "") > 1) &&
    !(isRemark(row) && row.cells.some(isFraction));
  const header = above.findLast(mayHead);
  if (header?.cells.length !== width) refuseMixedMarks(body);
  const names = header && namesIn(header, body, width);
  return { ...shape, delimiter, firstLine: body[0].line, above, header, names, promised };
}
