/** What the commands print: tables, JSON and CSV on stdout, progress on stderr. */
import cliProgress from "cli-progress";
import { snakeCase, toCsv, type Cell, type Table } from "../formats/csv.ts";
import { visible } from "../formats/wording.ts";

/** Aligned columns. A column of numbers is set flush right. Cells cannot control the terminal. */
export function formatTable(headers: string[], rows: string[][]): string {
  const lines = [headers, ...rows].map((cells) => cells.map(visible));
  const columns = headers.map((_, column) => ({
    width: lines.reduce((widest, cells) => Math.max(widest, cells[column].length), 0),
    numeric: rows.every((cells) => /^([-~<>≈] ?)?\d|^(-?|empty|skipped)$/.test(cells[column])),
  }));
  const align = (cell: string, column: number): string => {
    const { width, numeric } = columns[column];
    return numeric ? cell.padStart(width) : cell.padEnd(width);
  };
  return lines.map((cells) => cells.map(align).join("  ").trimEnd()).join("\n");
}

/** Four significant digits, or "-" for a value that is not defined. */
export function formatCell(value: number | null): string {
  if (value === null) return "-";
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-4 || size >= 1e9) return value.toExponential(3);
  return size >= 1000 ? Math.round(value).toLocaleString("en") : value.toPrecision(4);
}

/** Never rounded to a certainty either way. */
export function formatPercent(share: number | null): string {
  if (share === null) return "-";
  if (share > 0 && share < 0.0005) return "< 0.1%";
  return share < 1 && share >= 0.9995 ? "> 99.9%" : `${(100 * share).toFixed(1)}%`;
}

/** Cells keep their tabs and line breaks. Any other control character is spelled out. */
export function printCsv({ columns, rows }: Table): void {
  const safe = (cell: Cell): Cell =>
    typeof cell === "string" ? cell.replace(/[^\t\n]+/g, visible) : cell;
  process.stdout.write(toCsv({ columns, rows: rows.map((row) => row.map(safe)) }));
}

/** Flat records as CSV, with a column for each of `fields`. */
export function printRecords<Item extends object>(
  records: readonly Item[],
  fields = Object.keys(records[0]) as (keyof Item & string)[],
): void {
  printCsv({
    columns: fields.map(snakeCase),
    rows: records.map((record) => fields.map((field) => record[field] as Cell)),
  });
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** The same for a list that would not fit in one string. Each item is already JSON, from `jsonItem`. */
export function printJsonItems(items: Buffer[]): void {
  console.log("[");
  items.forEach((item, at) => console.log(item.toString() + (at + 1 < items.length ? "," : "")));
  console.log("]");
}

/** As bytes, it waits outside the JavaScript heap. */
export const jsonItem = (value: unknown): Buffer =>
  Buffer.from(JSON.stringify(value, null, 2).replace(/^/gm, "  "));

type Work<Result> = (onProgress: (fraction: number) => void) => Promise<Result>;

function startBar(task = ""): cliProgress.SingleBar {
  const bar = new cliProgress.SingleBar(
    // Left alone, the terminal has nothing to restore after Ctrl+C.
    {
      format: "{bar} {percentage}%  {duration_formatted}  {task}",
      clearOnComplete: true,
      linewrap: true,
    },
    cliProgress.Presets.shades_classic,
  );
  bar.start(1, 0, { task: visible(task) });
  return bar;
}

/** Runs `work` with a progress bar if stderr is a terminal. `work` reports fractions, 0 to 1. */
export async function withProgress<Result>(work: Work<Result>, task?: string): Promise<Result> {
  if (!process.stderr.isTTY) return await work(() => undefined);
  const bar = startBar(task);
  try {
    return await work((fraction) => bar.update(fraction));
  } finally {
    bar.stop();
  }
}

/**
 * For work that may take minutes. It prints nothing until the work has got somewhere, and then
 * `heading` and a bar, or in a log a line for each quarter.
 */
export async function withLongProgress<Result>(
  heading: string,
  work: Work<Result>,
): Promise<Result> {
  let bar: cliProgress.SingleBar | undefined;
  let quarters: number | undefined;
  try {
    return await work((fraction) => {
      if (fraction === 0) return;
      if (quarters === undefined) {
        console.error(visible(heading));
        if (process.stderr.isTTY) bar = startBar();
      }
      const reached = Math.floor(4 * fraction);
      if (bar) bar.update(fraction);
      else if (reached > (quarters ?? 0) && reached < 4) console.error(`${25 * reached}%`);
      quarters = reached;
    });
  } finally {
    bar?.stop();
  }
}
