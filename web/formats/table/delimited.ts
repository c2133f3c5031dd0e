/** CSV, TSV and space-separated text, as a table. */
import { isNumeric } from "../cells.ts";
import { rowBlocks, type Row } from "../rows.ts";
import type { Source } from "../source.ts";
import { counted, listed, quote } from "../wording.ts";
import { findLayout, isComment, standsAlone, type Layout } from "./layout.ts";
import type { Table } from "./records.ts";

const FORMATS = {
  "\t": "TSV",
  ";": "CSV with semicolons",
  ",": "CSV",
  "|": "text with bars",
  " ": "space-separated text",
};

/** A row with exactly the layout's cells. Throws if it is ragged. */
function squared(row: Row, { width, delimiter }: Layout): Row {
  const { line, cells } = row;
  const extra = cells.length - width;
  if (extra === 0) return row;
  if (extra > 0 && cells.slice(width).every((cell) => cell.trim() === "")) {
    return { line, cells: cells.slice(0, width) };
  }
  // A few of GloVe's words have spaces in them.
  if (extra > 0 && delimiter === " " && !cells.slice(1, extra + 1).some(isNumeric)) {
    return { line, cells: [cells.slice(0, extra + 1).join(" "), ...cells.slice(extra + 1)] };
  }
  if (row.strayQuote) {
    throw new Error(
      `Row ${line} has a quote that does not close at the end of a cell, or within 16 million ` +
        "characters. The file may be truncated, or a quote within text may need doubling.",
    );
  }
  throw new Error(
    `Row ${line} has ${counted(cells.length, "cell")}, but other rows have ${width}. ` +
      "Every key needs the same number of coordinates.",
  );
}

function skippedRows({ above, header }: Layout, comments: Set<number>): string[] {
  const text = ({ cells }: Row): string => quote(cells.slice(0, 20).join(" ").trim());
  const skipped = [...above.filter((row) => row !== header).map(({ line }) => line), ...comments];
  const rows = `${skipped.length === 1 ? "row" : "rows"} ${listed(skipped)}`;
  return [
    ...(skipped.length > 0 ? [`Skipped as titles or comments: ${rows}.`] : []),
    ...(header ? [`Row ${header.line} was read as a header: ${text(header)}.`] : []),
  ];
}

/** People keep the first rows of a long vocabulary, and its count line with them. */
function countNotes({ promised }: Layout, count: number): string[] {
  if (promised === undefined || promised.count === count) return [];
  const note = `The first row promises ${counted(promised.count, "key")}, but the file holds`;
  if (promised.count < count) throw new Error(`${note} ${count}.`);
  return [`${note} only ${count.toLocaleString("en")}: it has been cut short.`];
}

export async function delimitedTable(source: Source): Promise<Table> {
  const layout = await findLayout(source);
  const { delimiter, header, promised, width } = layout;
  const [remarks, comments] = [new Set<string>(), new Set<number>()];
  const isKey = (row: Row): boolean => {
    if (row.line < layout.firstLine) return false;
    if (header?.cells.every((name, at) => name === row.cells[at])) {
      remarks.add("Rows that repeat the header were skipped.");
      return false;
    }
    if (!isComment(row, layout)) return true;
    comments.add(row.line);
    return false;
  };
  return {
    format: FORMATS[delimiter],
    names: layout.names,
    fixed: promised && (promised.dim < width ? "labelled" : "unlabelled"),
    async *rows() {
      const isWhole = (cells: string[]): boolean => standsAlone(cells, layout);
      for await (const rows of rowBlocks(source, delimiter, isWhole)) {
        yield rows.filter(isKey).map((row) => squared(row, layout));
      }
    },
    notes: (count) => [...countNotes(layout, count), ...remarks, ...skippedRows(layout, comments)],
    // R quotes its row names even between spaces.
    tidyLabels: (labels) =>
      delimiter === " " && labels.every((text) => /^".+"$| /.test(text))
        ? labels.map((text) => text.replace(/^"(\S+)"$/, "$1"))
        : labels,
  };
}
