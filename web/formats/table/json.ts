/** JSON and JSON Lines as a table: arrays by place, and objects by their fields' names. */
import { refuseShardIndex } from "../checkpoints.ts";
import { MOST_CELLS, rowTooLong } from "../limits.ts";
import type { Source } from "../source.ts";
import { counted } from "../wording.ts";
import { recordsInDocument } from "./json-document.ts";
import { isObject, recordsIn, unbatched, type Fields } from "./json-records.ts";
import { jsonValues, type JsonValue } from "./json-values.ts";
import type { Cell, Table, TableRow } from "./records.ts";

const MOST_FIELDS = 2 ** 14;

function cellOf(value: unknown): Cell {
  if (typeof value === "number" || typeof value === "string") return value;
  if (Array.isArray(value)) return unbatched(value);
  return isObject(value) ? "{…}" : typeof value === "boolean" ? String(value) : undefined;
}

interface Wanted {
  tensor?: string | undefined;
  columns?: string | readonly unknown[] | undefined;
}

export function jsonTable(source: Source, head: string, { tensor, columns }: Wanted): Table {
  const wanted =
    columns === undefined ? undefined : String(typeof columns === "string" ? columns : columns[0]);
  const places = new Map<string, number>();
  const order = new Map<string, number>();
  const notes = new Set<string>();
  let first: { line: number; width?: number } | undefined;

  function checkKind(line: number, width?: number): void {
    first ??= { line, width };
    if (width === first.width) return;
    if (width === undefined || first.width === undefined) {
      throw new Error(`Rows ${first.line} and ${line} differ: one is an array and one an object.`);
    }
    throw new Error(
      `Row ${line} has ${counted(width, "number")}, but row ${first.line} has ${first.width}. ` +
        "Every key needs the same number of coordinates.",
    );
  }

  function fromArray(given: unknown[], line: number): TableRow {
    const items = unbatched(given);
    const width = (items[0] as unknown[] | null | undefined)?.length;
    if (items.length > MOST_CELLS) throw rowTooLong(line);
    if (items.length > 1 && items.every((item) => Array.isArray(item) && item.length === width)) {
      throw new Error(
        `Row ${line} is itself an array of arrays. Save keys with more than two axes as .npy.`,
      );
    }
    checkKind(line, items.length);
    table.bare = true;
    return { line, cells: items.map((item) => cellOf(item) ?? "null") };
  }

  function fromFields(fields: Fields, line: number): TableRow {
    checkKind(line);
    const names = (table.names ??= []);
    const cells: Cell[] = [];
    for (const [name, value] of fields) {
      if (!places.has(name)) places.set(name, names.push(name) - 1);
      cells[places.get(name) as number] = cellOf(value);
    }
    if (names.length > MOST_FIELDS) {
      throw new Error(
        `By row ${line} the objects have over 16,384 different fields, which is the limit.`,
      );
    }
    return { line, cells };
  }

  function rowsOf({ value, row, inArray }: JsonValue, alone: boolean): TableRow[] {
    if (!inArray && !alone) table.format = "JSON Lines";
    if (!isObject(value)) return [fromArray(value as unknown[], row)];
    if (alone && !inArray) {
      refuseShardIndex(value, tensor);
      const records = recordsInDocument(value, order, wanted);
      if (records.length === Object.keys(value).length && records[0]?.[1]?.[0] === "vector") {
        notes.add(
          "Each entry of the object was read as one key. If they are columns, transpose it.",
        );
      }
      return records.map((fields, at) => fromFields(fields, at + 1));
    }
    const records = recordsIn(value, wanted);
    if (records.length > 1)
      notes.add("Some rows hold several vectors, and each was read as a key.");
    return records.map((fields) => fromFields(fields, row));
  }

  const table: Table = {
    format: "JSON",
    async *rows() {
      // The first value waits, because it is read differently if it is the only one.
      let [waiting, alone]: [JsonValue[], boolean] = [[], true];
      for await (const values of jsonValues(source, head, order)) {
        waiting = waiting.concat(values);
        alone &&= waiting.length <= 1;
        if (!alone) yield waiting.splice(0).flatMap((value) => rowsOf(value, false));
      }
      yield waiting.flatMap((value) => rowsOf(value, true));
    },
    notes: () => [...notes],
  };
  return table;
}
