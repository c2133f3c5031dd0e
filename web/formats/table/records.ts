/** A table's rows, as CSV, JSON and Parquet all give them. */
import { kindOf, numberIn, type CellKind } from "../cells.ts";
import { isList, itemsIn } from "../lists.ts";

/** Text is kept as it was written until it is known to be a number. */
export type Cell = string | number | readonly unknown[] | undefined;

export interface TableRow {
  /** The row's number in messages: its line in text, and otherwise its place from 1. */
  line: number;
  cells: readonly Cell[];
}

export interface Table {
  format: string;
  gzipped?: boolean;
  /** The header. In JSON it grows as rows bring new fields. */
  names?: string[] | undefined;
  /** The format itself says that the first column is labels, or that no column is. */
  fixed?: "labelled" | "unlabelled" | undefined;
  /** Arrays in JSON: no number is left out without asking, and text is never a number. */
  bare?: boolean;
  /** The number of rows, where the file states it. */
  count?: number;
  /** The same for the values in a column, with each item of a list as one. */
  valuesIn?: (column: number) => number;
  /** A block at a time. Columns that are not `wanted` may be missing. */
  rows(wanted?: readonly number[]): AsyncIterable<TableRow[]>;
  /** What the first pass over the rows skipped or assumed. It may throw. */
  notes(count: number): string[];
  /** Puts the labels right, once all are known. */
  tidyLabels?: (labels: string[]) => string[];
}

export function valueOf(item: unknown): number {
  if (typeof item === "number") return item;
  return typeof item === "string" ? numberIn(item) : typeof item === "bigint" ? Number(item) : NaN;
}

/** The items of a cell that is a list. */
export function listOf(cell: Cell): readonly unknown[] | undefined {
  return typeof cell === "string" ? itemsIn(cell) : typeof cell === "object" ? cell : undefined;
}

const isNumber = (item: unknown): boolean => typeof item === "number" || typeof item === "bigint";

/** Databases export numbers in quotes. Only decimals count, as a list of tokens may hold "1". */
export function isNumberList(items: readonly unknown[]): boolean {
  const start = items.slice(0, 4);
  const isQuoted = (item: unknown): boolean =>
    typeof item === "string" && /^[+-]?\d*\.\d/.test(item);
  return start.some(isNumber) || start.filter(isQuoted).length > start.length / 2;
}

export function kindOfCell(cell: Cell): CellKind | "list" {
  if (cell === undefined) return "empty";
  if (typeof cell === "number") {
    return Number.isInteger(cell) ? "whole" : Number.isFinite(cell) ? "fraction" : "missing";
  }
  if (typeof cell === "object") {
    return cell.length === 0 ? "empty" : isNumberList(cell) ? "list" : "word";
  }
  const kind = kindOf(cell);
  return (kind === "word" || kind === "malformed") && isList(cell) ? "list" : kind;
}

/** A cell as a label. A list shows only its start. */
export function textOf(cell: Cell): string {
  if (typeof cell !== "object") return String(cell ?? "");
  const items = cell
    .slice(0, 8)
    .map((item) => (item && typeof item === "object" ? "…" : String(item)));
  return `[${items.join(", ")}${cell.length > items.length ? ", …" : ""}]`;
}

/** A cell is a view of its whole block of text, which a kept one must not keep alive. */
export const detached = (text: string): string => JSON.parse(JSON.stringify(text)) as string;
