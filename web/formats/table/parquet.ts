/** Parquet as a table. This file and its libraries load on demand. */
import { parquetMetadataAsync, parquetSchema, type FileMetaData, type SchemaTree } from "hyparquet";
import { explaining, type Source } from "../source.ts";
import { columnCells } from "./parquet-pages.ts";
import type { Cell, Table, TableRow } from "./records.ts";

const BLOCK_ROWS = 256;

/** Each way from the root down to a column of values. */
function leavesOf(node: SchemaTree): SchemaTree[][] {
  if (node.children.length === 0) return [[node]];
  return node.children.flatMap(leavesOf).map((path) => [node, ...path]);
}

/** A list is stored as name.list.element, of which the reader knows only the name. */
function nameOf(path: SchemaTree[]): string {
  const isList = (node?: SchemaTree): boolean =>
    node?.element.converted_type === "LIST" || node?.element.logical_type?.type === "LIST";
  return path
    .filter((_, at) => at > 0 && !isList(path[at - 1]) && !isList(path[at - 2]))
    .map(({ element }) => element.name)
    .join(".");
}

/** For a column that cannot be read, which is a fault only if it turns out to be needed. */
function standIn(path: SchemaTree[]): Cell {
  const { type, logical_type: logical } = path[path.length - 1].element;
  if (type !== "FLOAT" && type !== "DOUBLE" && logical?.type !== "FLOAT16") return "{…}";
  return path.some(({ element }) => element.repetition_type === "REPEATED") ? [-0.5, 0.5] : -0.5;
}

async function* rowsIn(
  source: Source,
  metadata: FileMetaData,
  leaves: SchemaTree[][],
  needed?: readonly number[],
): AsyncGenerator<TableRow[]> {
  const wanted = needed ?? [...leaves.keys()];
  let line = 1;
  for (const group of metadata.row_groups) {
    const columns = wanted.map((at) => columnCells(source, group.columns[at], leaves[at]));
    for (let left = Number(group.num_rows); left > 0; left -= BLOCK_ROWS) {
      const length = Math.min(left, BLOCK_ROWS);
      const rows = Array.from({ length }, () => ({
        line: line++,
        cells: new Array<Cell>(leaves.length),
      }));
      for (const [place, take] of columns.entries()) {
        const cells = await take(length).catch((cause: unknown) => {
          if (needed) throw cause;
          return rows.map(() => standIn(leaves[wanted[place]]));
        });
        cells.forEach((cell, row) => (rows[row].cells[wanted[place]] = cell));
      }
      yield rows;
    }
  }
}

export async function parquetTable(given: Source): Promise<Table> {
  const { source, explain } = explaining(given, "Parquet file is truncated, damaged or encrypted");
  const slice = async (start: number, end = source.size): Promise<ArrayBuffer> =>
    (await source.read(start, end)).slice().buffer;
  const open = async (): Promise<[FileMetaData, SchemaTree[][]]> => {
    const metadata = await parquetMetadataAsync({ byteLength: source.size, slice });
    // A count that the groups do not bear out would be sampled before a row was read.
    const rows = metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n);
    if (rows !== metadata.num_rows) throw new Error("its counts of rows disagree");
    return [metadata, leavesOf(parquetSchema(metadata))];
  };
  const [metadata, leaves] = await open().catch(explain);
  return {
    format: "Parquet",
    names: leaves.map(nameOf),
    count: Number(metadata.num_rows),
    valuesIn: (at) =>
      metadata.row_groups.reduce(
        (sum, { columns }) => sum + Number(columns[at].meta_data?.num_values),
        0,
      ),
    async *rows(wanted) {
      try {
        yield* rowsIn(source, metadata, leaves, wanted);
      } catch (cause) {
        explain(cause);
      }
    },
    notes: () => [],
  };
}
