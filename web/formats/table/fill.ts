/** The second pass over a table, which reads the key's numbers. */
import { DecimalMarks, faultOf, kindOf } from "../cells.ts";
import { isEllipsis, SHORTENED } from "../lists.ts";
import { CHANGED } from "../source.ts";
import type { Destination, Filled } from "../tensor.ts";
import { counted, quote, unusable } from "../wording.ts";
import type { Column } from "./columns.ts";
import {
  detached,
  listOf,
  textOf,
  valueOf,
  type Cell,
  type Table,
  type TableRow,
} from "./records.ts";
import type { Roles } from "./roles.ts";

/** Labels together keep to this many characters, unless that would leave each too few. */
const LABEL_CHARACTERS = 2 ** 27;
const SHORTEST_CUT = 200;

/** A column, or one item of its list. */
export interface Coordinate {
  column: Column;
  item?: number;
}

export function coordinatesOf(key: Column[]): Coordinate[] {
  return key.flatMap((column) =>
    column.kind === "list"
      ? Array.from({ length: column.width }, (_, item) => ({ column, item }))
      : { column },
  );
}

function placeOf(line: number, { at, name }: Column, byName: boolean): string {
  return `Row ${line}, column ${at + 1}${byName && name ? ` (${quote(name)})` : ""}`;
}

function itemsAt({ line, cells }: TableRow, column: Column): readonly unknown[] {
  const cell = cells[column.at];
  const items = listOf(cell);
  if (items?.length === column.width) return items;
  const text = textOf(cell).trim();
  const fault = items?.some(isEllipsis)
    ? SHORTENED
    : items
      ? `has ${counted(items.length, "number")}, but other rows have ${column.width}. ` +
        "Every key needs the same number of coordinates."
      : `is ${text ? `${quote(text)}, not a list of numbers` : "empty"}. Every row needs a key.`;
  throw new Error(`${placeOf(line, column, true)} ${fault}`);
}

function refusal(line: number, { column, item }: Coordinate, cell: unknown, table: Table): Error {
  if (isEllipsis(cell)) return new Error(`${placeOf(line, column, true)} ${SHORTENED}`);
  const text = textOf(cell === null ? "null" : (cell as Cell));
  const quoted = table.bare && typeof cell === "string" && /whole|fraction/.test(kindOf(text));
  const fault = quoted
    ? `is the text ${quote(text)}. Save the numbers without quotes.`
    : typeof cell === "number"
      ? unusable(cell)
      : faultOf(text);
  if (item !== undefined)
    return new Error(`${placeOf(line, column, true)}, number ${item + 1} ${fault}`);
  const { whole, fraction, seen } = column.tally;
  const hint =
    2 * (whole + fraction) < seen ? " To leave a column out, choose the key's (--columns)." : "";
  return new Error(`${placeOf(line, column, false)} ${fault}${hint}`);
}

export async function fillFromTable(
  table: Table,
  { key, label, id }: Roles,
  destination: Destination,
): Promise<Filled> {
  const all = coordinatesOf(key);
  const wanted = Array.from(destination.columns, (at) => all[at]);
  const longest = Math.max(SHORTEST_CUT, Math.floor(LABEL_CHARACTERS / destination.rows.length));
  const marks = new DecimalMarks();
  const [labels, ids]: string[][] = [[], []];
  let [place, i, cut] = [0, 0, false];

  function take(row: TableRow): void {
    let [list, items]: [Column | undefined, readonly unknown[]] = [undefined, []];
    for (let j = 0; j < wanted.length; j++) {
      const { column, item } = wanted[j];
      if (item !== undefined && list !== column) [list, items] = [column, itemsAt(row, column)];
      const cell = item === undefined ? row.cells[column.at] : items[item];
      const isText = typeof cell === "string";
      if ((isText && table.bare) || !destination.put(i, j, valueOf(cell))) {
        throw refusal(row.line, wanted[j], cell, table);
      }
      if (isText) marks.see(cell, row.line);
    }
    if (id) ids.push(detached(textOf(row.cells[id.at]).slice(0, longest)));
    if (!label) return;
    const text = textOf(row.cells[label.at]);
    cut ||= text.length > longest;
    labels.push(detached(text.slice(0, longest)));
  }

  for await (const rows of table.rows(
    [...new Set([...key, label ?? [], id ?? []].flat())].map(({ at }) => at),
  )) {
    for (const row of rows) {
      if (place++ !== destination.rows[i]) continue;
      take(row);
      i++;
    }
  }
  if (i < destination.rows.length) throw new Error(CHANGED);
  marks.check();
  const named = wanted.every(({ column, item }) => column.name !== undefined && item === undefined);
  return {
    ...(label && { rowLabels: table.tidyLabels?.(labels) ?? labels }),
    ...(id && { rowIds: ids }),
    ...(named && { columnLabels: wanted.map(({ column }) => column.name ?? "") }),
    notes: cut ? [`Labels were cut to ${counted(longest, "character")}, to fit in memory.`] : [],
  };
}
