/** Labels from a second file: one a line, or a table such as TensorBoard's metadata.tsv. */
import { isNumeric } from "./cells.ts";
import { detectDelimiter, splitRows } from "./rows.ts";
import type { Source } from "./source.ts";
import { pickColumn, type ColumnPick } from "./table/picks.ts";
import { readText } from "./text.ts";
import { counted, quote } from "./wording.ts";

const MOST_CHARACTERS = 2 ** 27;
const HEADING =
  /^(labels?|words?|tokens?|texts?|names?|titles?|sentences?|metadata|class|ids?|index)$/i;

export interface LabelFile {
  /** Spaces are kept, since " the" and "the" are different tokens. */
  lines: readonly string[];
  column?: ColumnPick | undefined;
}

export async function readLabels(source: Source, column?: ColumnPick): Promise<LabelFile> {
  const text = await readText(source, MOST_CHARACTERS);
  if (text.length > MOST_CHARACTERS)
    throw new Error("This file is too long to be a list of labels.");
  return { lines: text.replace(/\n$/, "").split("\n"), column };
}

const isHeading = (cell: string): boolean => HEADING.test(cell.trim());

/** The file's rows, if it has several columns. Other marks than tabs count only under a header, as labels have them. */
export function labelTable(lines: readonly string[]): string[][] | undefined {
  const [first = ""] = lines;
  const isHeader = (cells: string[]): boolean => cells.length > 1 && cells.some(isHeading);
  const delimiter = first.includes("\t") ? "\t" : detectDelimiter([first], isHeader);
  if (!delimiter) return undefined;
  const width = first.split(delimiter).length;
  const body = lines.slice(0, lines.findLastIndex((line) => line !== "") + 1);
  // TensorBoard quotes nothing, and pandas quotes what it must.
  const plain = body.map((line) => line.split(delimiter));
  const parsed = splitRows(body, delimiter).rows.map(({ cells }) => cells);
  const square = [parsed, plain].filter((rows) => rows.every(({ length }) => length === width));
  return square.find(({ length }) => length === body.length) ?? square.at(-1);
}

/** A word above a column of numbers can only be its name. */
function hasNamedNumbers([first, ...rest]: string[][]): boolean {
  const numbers = (at: number): boolean => rest.every((cells) => isNumeric(cells[at]));
  return rest.length > 1 && first.some((name, at) => name && !isNumeric(name) && numbers(at));
}

/** One label for each of `count` keys. The count tells whether the first row is a header. */
export function matchLabels(
  { lines, column }: LabelFile,
  count: number,
): { labels: readonly string[]; notes: string[] } {
  const table = labelTable(lines);
  const rows = table ?? lines.map((line) => [line]);
  // A blank line may be a label, so only those beyond the last key are spare.
  const fits = (wanted: number): boolean =>
    rows.length >= wanted && rows.slice(wanted).every(([label]) => !table && !label.trim());
  const headed = table
    ? fits(count + 1) || hasNamedNumbers(table)
    : !fits(count) && fits(count + 1) && isHeading(lines[0]);
  if (!fits(count + Number(headed))) {
    throw new Error(
      `There are ${counted(count, "key")} but ${counted(rows.length - Number(headed), "label")}. ` +
        'Give one a line, under no header or under one such as "label".',
    );
  }

  const names = headed ? rows[0].map((name) => name.trim()) : undefined;
  const at = column === undefined ? 0 : pickColumn(column, { names, width: rows[0].length });
  const name = names?.[at] ? `, ${quote(names[at])},` : "";
  const notes = [
    ...(headed ? ["The first row of the labels was read as a header."] : []),
    ...(table ? [`Column ${at + 1}${name} of the labels' ${rows[0].length} was used.`] : []),
  ];
  return { labels: rows.slice(Number(headed)).map((cells) => cells[at]), notes };
}
