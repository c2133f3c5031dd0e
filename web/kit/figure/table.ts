import { snakeCase, type Cell, type Table } from "../../formats/csv.ts";

/** A row by its fields, or as the cells of the table's first columns. */
export type Row = object;

/** A point takes `_x` and `_y`, other lists count from 1, and an object lends its fields' names. */
function cellsOf(fields: object, start = "", cells = new Map<string, Cell>()): Map<string, Cell> {
  const listed = Array.isArray(fields);
  const isPoint =
    listed && fields.length === 2 && !/\d_$/.test(start) && typeof fields[0] === "number";
  Object.entries(fields).forEach(([key, value]: [string, unknown], i) => {
    const name = start + (isPoint ? "xy"[i] : listed ? i + 1 : snakeCase(key));
    if (value && typeof value === "object") cellsOf(value, `${name}_`, cells);
    else if (value !== undefined) cells.set(name, value as Cell);
  });
  return cells;
}

/**
 * A figure's table. Scripts rely on the `first` columns, so any others follow them. With several
 * kinds of row, `record` says which each is. `common` is on every row.
 */
export function tableOf(
  first: string,
  kinds: Record<string, readonly Row[] | false | null | undefined>,
  common: object = {},
): Table {
  const names = first.split(",");
  const several = Object.keys(kinds).length > 1;
  const columns = new Set(several ? [...names, "record"] : names);
  const shared = cellsOf(common);
  const rows = Object.entries(kinds).flatMap(([kind, some]) =>
    (some || []).map((row) => {
      const cells = Array.isArray(row)
        ? new Map(row.map((cell: Cell, i) => [names[i], cell]))
        : cellsOf(row);
      for (const name of cells.keys()) columns.add(name);
      return cells.set("record", kind);
    }),
  );
  const all = [...new Set([...columns, ...shared.keys()])];
  return {
    columns: all,
    rows: rows.map((row) => all.map((name) => row.get(name) ?? shared.get(name))),
  };
}
