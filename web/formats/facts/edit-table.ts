/** A table of facts to teach a language model: a template, a subject and an answer in each row. */
import { detectDelimiter, splitRows, type Row } from "../rows.ts";
import { slotted } from "../template.ts";
import { counted, quote, whole } from "../wording.ts";
import { ROWS_ABOVE_HEADER } from "./headings.ts";
import { filled, tableLines } from "./rows.ts";

const COLUMNS = ["template", "subject", "answer"];
const MOST_TAUGHT = 1000;

export interface TaughtRow {
  template: string;
  subject: string;
  answer: string;
  /** Its line in the text, from 1. */
  row: number;
}

function columnsOf(cells: string[]): number[] {
  const names = cells.map((cell) => cell.trim().toLowerCase());
  return COLUMNS.map((column) => names.indexOf(column));
}

const isHeader = (cells: string[]): boolean => !columnsOf(cells).includes(-1);

/** Without a header, only this says that the columns are in the usual order. */
const isFact = (cells: string[]): boolean =>
  filled(cells) === 3 && slotted(cells[0], cells[1].trim()) !== undefined;

function factOf({ line, cells }: Row, columns: number[], width: number): TaughtRow {
  if (filled(cells.slice(width)) > 0) {
    throw new RangeError(
      `Row ${line} has ${counted(cells.length, "cell")}, and the table has ${width} columns. Put quotes around a cell that holds the separator.`,
    );
  }
  const [sentence, subject, answer] = columns.map((column) => cells.at(column)?.trim() ?? "");
  const missing = [sentence, subject, answer].indexOf("");
  if (missing >= 0) throw new RangeError(`Row ${line} has no ${COLUMNS[missing]}.`);
  const template = slotted(sentence, subject);
  if (template !== undefined) return { template, subject, answer, row: line };
  throw new RangeError(
    `The template in row ${line} must hold {} or its subject, ${quote(subject)}.`,
  );
}

/** Gives undefined for text that is no such table. Throws an error that names a row at fault. */
export function parseEditTable(text: string): TaughtRow[] | undefined {
  const lines = tableLines(text);
  const head = lines.filter((line) => line.trim() !== "").slice(0, ROWS_ABOVE_HEADER);
  const delimiter = detectDelimiter(head, isHeader) ?? detectDelimiter(head, isFact);
  if (delimiter === undefined) return undefined;
  const { rows } = splitRows(lines, delimiter);
  const header = rows.find(({ cells }) => isHeader(cells));
  const above = header?.line ?? (filled(rows[0].cells) === 1 ? rows[0].line : 0);
  // Joined files repeat their header, and a sheet may have a margin or a title.
  const body = rows.filter(
    ({ line, cells }) => (line > above || isFact(cells)) && !isHeader(cells),
  );
  if (body.length > MOST_TAUGHT) {
    throw new RangeError(
      `There are ${counted(body.length, "fact")}, and the limit is ${whole(MOST_TAUGHT)}.`,
    );
  }
  if (body.length === 0) throw new RangeError("There are no facts under the header.");
  const columns = columnsOf(header?.cells ?? COLUMNS);
  return body.map((row) => factOf(row, columns, header?.cells.length ?? COLUMNS.length));
}
