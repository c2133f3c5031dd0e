/** Which mark divides a table's cells. Each is tried on whole rows, with their quotes honoured. */
import { isNumeric, kindOf } from "../cells.ts";
import { LONGEST_ROW } from "../limits.ts";
import { isJoined, isList } from "../lists.ts";
import { MARKS, splitRows, type Delimiter, type Row } from "../rows.ts";
import type { Source } from "../source.ts";
import { lineBlocks } from "../text.ts";

const ROWS_SAMPLED = 100;
const CHARACTERS_SAMPLED = 2 ** 19;
const CELLS_JUDGED = 256;
const FEWEST_ROWS = 4;
const QUOTED_CELL = /(^|[,;\t|]) *"[^"]*(?:""[^"]*)*"(?= *(?:[,;\t|]|$))/gm;

export const countOf = (cells: string[], test: (cell: string) => boolean): number =>
  cells.filter(test).length;
export const isFraction = (cell: string): boolean => kindOf(cell) === "fraction";
export const isNumber = (cell: string): boolean => isNumeric(cell) && kindOf(cell) !== "malformed";
export const isRemark = ({ cells }: Row): boolean => /^\s*#/.test(cells[0] ?? "");

/** The last rows that cannot be comments or, where labels such as #red leave none, the last rows. */
export function telling(rows: Row[]): Row[] {
  const plain = rows.filter((row) => !isRemark(row));
  return (plain.length > 1 ? plain : rows).slice(-ROWS_SAMPLED);
}

/** Of values that are equally common, the largest. */
export function commonest(values: number[]): number {
  const times = (value: number): number => values.filter((other) => other === value).length;
  return [...values].sort((a, b) => times(b) - times(a) || b - a)[0] ?? 0;
}

/** Before the width is known, a row is whole if it is numbers and little else. */
function isMostlyNumbers(cells: string[]): boolean {
  return countOf(cells, isNumeric) >= Math.max(2, cells.length - 2);
}

/** Enough lines for a hundred rows, or for a few that are very wide. */
async function firstLines(source: Source): Promise<{ lines: string[]; more: boolean }> {
  let [lines, length]: [string[], number] = [[], 0];
  for await (const block of lineBlocks(source)) {
    lines = lines.concat(block);
    length += block.reduce((sum, line) => sum + line.length, 0);
    const plain = lines.filter((line) => !/^\s*(#|$)/.test(line)).length;
    if (length > LONGEST_ROW || (length > CHARACTERS_SAMPLED && plain > FEWEST_ROWS))
      return { lines, more: true };
  }
  return { lines, more: false };
}

interface Trial {
  delimiter: Delimiter;
  rows: Row[];
  /** The share of rows that hold a vector and are equally wide. */
  fit: number;
  /** The decimals in a usual one, with a list counting as many. */
  decimals: number;
}

/**
 * Under the wrong mark, a row of numbers looks like a list without brackets. It is then the only
 * cell, or starts with the number that ends a label, which only a header can rule out.
 */
function isFalseList({ cells, quoted }: Row, first: Row): boolean {
  const list = quoted ? undefined : cells.slice(0, CELLS_JUDGED).find(isJoined);
  if (list === undefined) return false;
  const headed = first.cells.length === cells.length && !first.cells.some(isJoined);
  const alone = countOf(cells, (cell) => cell.trim() !== "") === 1;
  return alone || (!headed && /^\s*\d+[\s,;|]/.test(list));
}

function judge(delimiter: Delimiter, rows: Row[]): Trial {
  // Split at its commas, "0,5 1,5" leaves "5 1".
  const torn = (cell: string): boolean => delimiter === "," && /^\d+ +[+-]?\d+$/.test(cell);
  const sample = telling(rows).map((row) => ({
    width: row.cells.length,
    cells: isFalseList(row, rows[0]) ? [] : row.cells.slice(0, CELLS_JUDGED),
  }));
  const holding = sample.filter(
    ({ cells }) =>
      cells.some(isList) || (countOf(cells, isNumber) > 1 && !cells.slice(1).some(torn)),
  );
  const width = commonest(holding.map((row) => row.width));
  const fitting = holding.filter((row) => row.width === width);
  const decimals = fitting
    .slice(-FEWEST_ROWS)
    .map(({ cells }) => (cells.some(isList) ? Infinity : countOf(cells, isFraction)));
  return {
    delimiter,
    rows,
    fit: fitting.length / (sample.length || 1),
    decimals: Math.min(...decimals),
  };
}

/** The delimiter, and the first rows under it. */
export async function chooseDelimiter(source: Source): Promise<Pick<Trial, "delimiter" | "rows">> {
  const trials: Trial[] = [];
  let failure: Error | undefined;
  const { lines, more } = await firstLines(source);
  const text = lines.join("\n");
  const bare = text.replace(QUOTED_CELL, "$1");
  const marks = [...MARKS, " " as const];
  // One absent mark is tried too, for a table whose only column is a list.
  const absent = marks.find((mark) => !text.includes(mark));
  for (const delimiter of marks.filter((mark) => bare.includes(mark) || mark === absent)) {
    try {
      const { rows } = splitRows(lines, delimiter, { more, isWhole: isMostlyNumbers });
      const last = rows.filter((row) => !isRemark(row)).at(ROWS_SAMPLED - 1);
      trials.push(judge(delimiter, last ? rows.slice(0, rows.indexOf(last) + 1) : rows));
    } catch (error) {
      // A long text may have too many words for a row, and still be one cell.
      failure ??= error as Error;
    }
  }
  const best = Math.max(0, ...trials.map(({ fit }) => fit));
  if (best === 0 && failure) throw failure;
  if (best === 0) {
    const splitting = trials.find(({ rows }) => (telling(rows).at(-1)?.cells.length ?? 0) > 1);
    return splitting ?? { delimiter: " ", rows: [] };
  }
  // Spaces also split a row of tabs, so the first mark to do nearly best wins, unless it only
  // divides some text and a later one divides the decimals.
  const [first, ...others] = trials.filter(({ fit }) => fit > best / 2);
  const better = others.find(
    ({ delimiter, decimals }) => delimiter !== " " && decimals > 2 * first.decimals + 1,
  );
  return better ?? first;
}
