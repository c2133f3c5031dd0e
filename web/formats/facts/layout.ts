/** Whether a table has one fact a row or a column for each predicate, and whether it has a header. */
import { isNumeric } from "../cells.ts";
import { quote } from "../wording.ts";
import { isHeader, namedColumns, namesAKind, ROWS_ABOVE_HEADER } from "./headings.ts";
import { filled, type FactRow } from "./rows.ts";

/** Every row a fact, the same under a header, or one subject a row. */
export type FactLayout = "plain" | "header" | "wide";

/** The reader's choice is a comment in the text, so it goes wherever the table does. */
const CHOICE = /^#\s*layout:\s*(plain|header|wide)[ \t]*(?:\r?\n|$)/m;

export const chosenLayout = (text: string): FactLayout | undefined =>
  CHOICE.exec(text)?.[1] as FactLayout | undefined;

export const withLayout = (text: string, layout: FactLayout): string =>
  `# layout: ${layout}\n${text.replace(CHOICE, "")}`;

export interface FactTable {
  layout: FactLayout;
  header?: FactRow;
  body: FactRow[];
  /** Of the subject, predicate and object. In a wide table, only the subject's. */
  columns: number[];
  width: number;
}

const RELATION = /^(is|are|was|has|have|can)\b|\b(of|in|at|on|by|to|for|from|with)$/i;

const usedWidth = ({ cells }: FactRow): number => cells.findLastIndex(Boolean) + 1;

/** `at` is the column of subjects. */
function guessLayout([first, ...rest]: FactRow[], at: number): FactLayout {
  const body = rest.filter(({ ownMark }) => !ownMark);
  const heads = first.cells.slice(at, usedWidth(first));
  const under = (column: number): string[] => body.map(({ cells }) => cells[at + column] ?? "");
  const canHead = (name: string, column: number): boolean =>
    name !== "" && !isNumeric(name) && !under(column).includes(name);
  if (body.length === 0 || !heads.every(canHead)) return "plain";

  const distinct = (column: number): boolean => new Set(under(column)).size === body.length;
  if (heads.length !== 3) {
    // One row of another width is a fact with a part too few or too many.
    const square = body.every(
      ({ cells }) =>
        cells.length >= usedWidth(first) && filled(cells.slice(usedWidth(first))) === 0,
    );
    return square && (body.length > 1 || namesAKind(heads[0])) ? "wide" : "plain";
  }
  const named = namedColumns(heads);
  if (named[1] === 1 && (named[0] === 0 || named[2] === 2)) return "header";
  if (named[0] === 0 && named[2] === 2 && !(distinct(0) && distinct(1) && namesAKind(heads[0])))
    return "header";
  const relations = under(1).filter((cell) => RELATION.test(cell)).length * 2 >= body.length;
  if (namesAKind(heads[0]) && !RELATION.test(heads[1]))
    return distinct(0) && !relations ? "wide" : "header";
  // Predicates repeat, and are seldom numbers or proper names.
  const values =
    under(1).every(isNumeric) ||
    (body.length >= 3 && distinct(1) && under(1).every((cell) => /^\p{Lu}/u.test(cell)));
  return distinct(0) && values && !relations && !RELATION.test(heads[1]) ? "wide" : "plain";
}

function namedTable(header: FactRow, rows: FactRow[]): FactTable {
  // Joined files repeat their header.
  const body = rows.filter(({ cells }) => cells.join() !== header.cells.join());
  // R writes no name above its row numbers.
  const numbered = ({ cells }: FactRow): boolean =>
    cells.length === header.cells.length + 1 && /^\d+$/.test(cells[0] ?? "");
  const shift = body.every((row) => row.ownMark ?? numbered(row)) ? 1 : 0;
  const columns = namedColumns(header.cells).map((column) => column + shift);
  return { layout: "header", header, body, columns, width: header.cells.length + shift };
}

/** A Markdown table or a sheet with a margin starts with an empty column, and pandas with numbers. */
function marginOf([first, ...rest]: FactRow[]): number {
  const own = rest.filter(({ ownMark }) => !ownMark);
  if (first.ownMark)
    return Number(own.length > 0 && own.every(({ cells }) => cells[0] === "" && cells.length > 3));
  const blank =
    first.cells[0] === "" && first.cells.length > 3 && own.every(({ cells }) => cells[0] === "");
  const numbered =
    /^(|id|index|#)$/i.test(first.cells[0]) &&
    first.cells.length > 2 &&
    own.length > 0 &&
    own.every(({ cells }) => /^\d+$/.test(cells[0]));
  return Number(blank || (numbered && own.some(({ cells }) => !isNumeric(cells[1] ?? ""))));
}

export function findTable(
  all: FactRow[],
  chosen: FactLayout | undefined,
  notes: string[],
): FactTable {
  const mayBeNamed = chosen === undefined || chosen === "header";
  const headerAt = mayBeNamed
    ? all.slice(0, ROWS_ABOVE_HEADER).findIndex(({ cells }) => isHeader(cells))
    : -1;
  // With no header to go by, only a lone cell is a title. Two cells are a fact that lacks a part.
  const start =
    headerAt >= 0
      ? headerAt
      : Math.max(
          0,
          all.findIndex(({ cells }) => filled(cells) > 1),
        );
  for (const { line, cells } of all.slice(0, Math.min(start, ROWS_ABOVE_HEADER))) {
    notes.push(`Skipped row ${line}, above the table: ${quote(cells.join(" ").trim())}.`);
  }
  const rows = all.slice(start);
  const [first] = rows;
  if (!first) return { layout: chosen ?? "plain", body: [], columns: [0, 1, 2], width: 3 };
  if (headerAt >= 0) return namedTable(first, rows);

  const at = marginOf(rows);
  const layout = chosen ?? guessLayout(rows, at);
  const places = {
    layout,
    columns: [at, at + 1, at + 2],
    width: layout === "wide" ? usedWidth(first) : at + 3,
  };
  return layout === "plain"
    ? { ...places, body: rows }
    : { ...places, header: first, body: rows.slice(1) };
}
