/**
 * One column of a row group, a page at a time. hyparquet's own readers decode a whole group at
 * once, and pandas puts a million rows in one.
 */
import type { ColumnChunk, Compressors, DecodedArray, SchemaTree } from "hyparquet";
import {
  decompressBrotli,
  decompressGzip,
  decompressLz4,
  decompressLz4Raw,
  decompressZstd,
} from "hyparquet-compressors";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "hyparquet/src/schema.js";
import { MOST_CELLS } from "../limits.ts";
import { viewOf, type Source } from "../source.ts";
import type { Cell } from "./records.ts";

/** Snappy is built in. */
const compressors: Compressors = {
  BROTLI: decompressBrotli,
  GZIP: decompressGzip,
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
  ZSTD: (input) => decompressZstd(input),
};

/** Room for a page's header, with its statistics. */
const HEADER_BYTES = 2 ** 16;
const MOST_PAGE_BYTES = 2 ** 30;

type Page = ReturnType<typeof readPage>;

async function* pagesOf(
  source: Source,
  { meta_data: about }: ColumnChunk,
  schemaPath: SchemaTree[],
): AsyncGenerator<Page> {
  if (!about) throw new Error("a column has no description");
  const { element } = schemaPath[schemaPath.length - 1];
  const decoder = {
    ...about,
    pathInSchema: about.path_in_schema,
    element,
    schemaPath,
    parsers: DEFAULT_PARSERS,
    compressors,
  };
  let at = Number(about.dictionary_page_offset || about.data_page_offset);
  const end = at + Number(about.total_compressed_size);
  let dictionary: DecodedArray | undefined;
  while (at < end) {
    let bytes = await source.read(at, Math.min(end, at + HEADER_BYTES));
    const peek = { view: viewOf(bytes), offset: 0 };
    const header = parquetHeader(peek);
    const length = peek.offset + header.compressed_page_size;
    if (!(
      length >= peek.offset &&
      at + length <= end &&
      header.uncompressed_page_size <= MOST_PAGE_BYTES
    )) {
      throw new Error("a page does not fit in its column, or is over 1 GiB");
    }
    if (length > bytes.length) bytes = await source.read(at, at + length);
    at += length;
    const page = readPage(
      { view: viewOf(bytes), offset: peek.offset },
      header,
      decoder,
      dictionary,
      0,
    );
    if (header.type !== "DICTIONARY_PAGE") yield page;
    else dictionary = page.data && convert(page.data, decoder);
  }
}

function cellOf(value: unknown): Cell {
  if (typeof value === "number" || typeof value === "string") return value;
  // As text, a long id keeps all its digits.
  if (typeof value === "bigint" || typeof value === "boolean") return String(value);
  if (value instanceof Date) return value.toJSON() ?? undefined;
  return value === null || value === undefined ? undefined : "{…}";
}

/** Gives a function that takes the column's next `count` cells. */
export function columnCells(
  source: Source,
  chunk: ColumnChunk,
  path: SchemaTree[],
): (count: number) => Promise<Cell[]> {
  const pages = pagesOf(source, chunk, path);
  const [present, nesting] = [getMaxDefinitionLevel(path), getMaxRepetitionLevel(path)];
  // A list's item may itself be null, which is one level short of present.
  const item = present - Number(path[path.length - 1].element.repetition_type === "OPTIONAL");
  let page: Page = { skipped: 0 };
  let [entry, value, entries] = [0, 0, 0];

  return async (count) => {
    const cells: Cell[] = [];
    let list: unknown[] = [];
    for (;;) {
      const { data = [], definitionLevels: defined, repetitionLevels: repeated } = page;
      for (; entry < entries; entry++) {
        const starts = !repeated?.[entry];
        if (starts && cells.length === count) return cells;
        const level = defined?.length ? defined[entry] : present;
        const next: unknown = level === present ? data[value++] : null;
        if (nesting === 0) cells.push(cellOf(next));
        else if (starts) cells.push((list = level >= item ? [next] : []));
        // A list of lists is no vector, unless it is a batch of one. Nor is a sound or a picture.
        else if (repeated[entry] < nesting || list.length >= MOST_CELLS)
          cells[cells.length - 1] = "{…}";
        else list.push(next);
      }
      // Only the next page can tell whether a list has ended.
      if (nesting === 0 && cells.length === count) return cells;
      const next = await pages.next();
      if (next.done && cells.length === count) return cells;
      if (next.done) throw new Error("a column has too few rows");
      page = next.value;
      [entry, value, entries] = [0, 0, page.definitionLevels?.length || (page.data?.length ?? 0)];
    }
  };
}
