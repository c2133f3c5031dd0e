/** Parquet as a table. This file and its libraries load on demand. */
import { parquetMetadataAsync, parquetSchema, type FileMetaData, type SchemaTree } from "hyparquet";
import type { Source } from "../source.ts";
import { shorten } from "../wording.ts";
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

/** Runs the library, whose errors say little by themselves. A read that fails keeps its own. */
function guard(source: Source): { source: Source; explain: (cause: unknown) => never } {
  const failures = new Set<unknown>();
  const read: Source["read"] = (start, end) =>
    source.read(start, end).catch((cause: unknown) => {
      failures.add(cause);
      throw cause;
    });
  const explain = (cause: unknown): never => {
    if (failures.has(cause)) throw cause;
    const reason = shorten(cause instanceof Error ? cause.message : String(cause), 120);
    throw new Error(`This Parquet file is truncated, damaged or encrypted: ${reason}.`, { cause });
  };
  return { source: { size: source.size, read }, explain };
}

async function* rowsIn(
  source: Source,
  metadata: FileMetaData,
  leaves: SchemaTree[][],
  wanted: readonly number[],
): AsyncGenerator<TableRow[]> {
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
        (await take(length)).forEach((cell, row) => (rows[row].cells[wanted[place]] = cell));
      }
      yield rows;
    }
  }
}

export async function parquetTable(given: Source): Promise<Table> {
  const { source, explain } = guard(given);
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
    async *rows(wanted = [...leaves.keys()]) {
      try {
        yield* rowsIn(source, metadata, leaves, wanted);
      } catch (cause) {
        explain(cause);
      }
    },
    notes: () => [],
  };
}
