/** The start of a text table, split by the mark that shows the most numbers. */
import { kindOf } from "../cells.ts";
import { LONGEST_ROW, MOST_CELLS } from "../limits.ts";
import { isJoined, isList, itemsIn } from "../lists.ts";
import { detectDelimiter, MARKS, splitRows, type Delimiter, type Row } from "../rows.ts";
import type { Source } from "../source.ts";
import { lineBlocks } from "../text.ts";

const CHARACTERS_SAMPLED = 2 ** 19;
const FEWEST_ROWS = 4;
/** A decimal that was torn at its comma leaves whole numbers, so those count for less. */
const WORTH: Record<string, number> = { fraction: 2, missing: 1, whole: 1 };

/**
 * Under the wrong mark, a row of numbers looks like a list without brackets. It is then the only
 * cell, or starts with the number that ends a label, which only a header can rule out.
 */
function isFalseList({ cells, quoted }: Row, first: Row): boolean {
  const list = quoted ? undefined : cells.find(isJoined);
  if (list === undefined) return false;
  const headed = first.cells.length === cells.length && !first.cells.some(isJoined);
  const alone = cells.filter((cell) => cell.trim() !== "").length === 1;
  return alone || (!headed && /^\s*\d+[\s,;|]/.test(list));
}

function numbersShown(cells: string[], row: Row, first: Row): number {
  const items = cells.flatMap((cell) => (isList(cell) && itemsIn(cell)) || cell);
  const worths = items.flatMap((item) => WORTH[kindOf(item)] ?? []);
  return worths.length < 2 || isFalseList(row, first) ? 0 : worths.reduce((a, b) => a + b);
}

/** Before the width is known, a row is whole if it is numbers and little else. */
const isWhole = (cells: string[]): boolean =>
  cells.filter((cell) => kindOf(cell) in WORTH).length >= Math.max(2, cells.length - 2);

export async function firstRows(source: Source): Promise<{ delimiter: Delimiter; rows: Row[] }> {
  let [lines, length, more]: [string[], number, boolean] = [[], 0, false];
  for await (const block of lineBlocks(source)) {
    lines = lines.concat(block);
    length += block.reduce((sum, line) => sum + line.length, 0);
    const plain = lines.filter((line) => !/^\s*(#|$)/.test(line)).length;
    more =
      lines.length > MOST_CELLS ||
      length > LONGEST_ROW ||
      (length > CHARACTERS_SAMPLED && plain > FEWEST_ROWS);
    if (more) break;
  }
  // A long text may have too many words for a row, and still be one cell.
  const wordy = lines.some((line) => line.split(" ", MOST_CELLS).length === MOST_CELLS);
  const marks = wordy ? MARKS : [...MARKS, " " as const];
  const delimiter = detectDelimiter(lines, numbersShown, { marks, more, isWhole }) ?? " ";
  return { delimiter, rows: splitRows(lines, delimiter, { more, isWhole }).rows };
}
