import { quote, unusable } from "./wording.ts";

/**
 * What a cell looks like. A "missing" or "malformed" cell was meant as a number, so it must raise
 * an error rather than turn its column into labels.
 */
export type CellKind = "empty" | "whole" | "fraction" | "missing" | "malformed" | "word";

const WHOLE = /^[+-]?\d+$/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+|\d*,\d+)(e[+-]?\d+)?$/i;
const MISSING = /^([+-]?(nan|inf|infinity|∞)|n\/?a|<na>|null|none|#(n\/a|[a-z]+(\/0)?[!?]))$/i;
const COMPLEX = /^\(?([+-]?[\d.]+(e[+-]?\d+)?[+-]|[+-])?\d[\d.]*(e[+-]?\d+)?[ij]\)?$/i;
/** Such as (0.5), 0.5-, 1,234.5 and 12%. */
const DRESSED = /^[($€£+-]*\d[\d.,'\s]*[)%€-]*$/;
/** The ends of a row copied from a program's output, such as "tensor([[0.5" and "0.5]". */
const BRACKETED = /\[\s*[+-]?\d*\.\d[\de+-]*$|^[+-]?\d*\.\d[\de+-]*\s*\]/;
const LONGEST_NUMBER = 400;

/** Word processors change the minus sign, and some keyboards type wide digits. */
const plain = (cell: string): string => cell.normalize("NFKC").replace(/−/g, "-").trim();

export function kindOf(cell: string): CellKind {
  const text = NUMBER.test(cell) ? cell : plain(cell);
  if (text === "") return "empty";
  if (text.length > LONGEST_NUMBER) return "word";
  if (WHOLE.test(text)) return "whole";
  if (NUMBER.test(text)) return "fraction";
  if (MISSING.test(text)) return "missing";
  return [COMPLEX, DRESSED, BRACKETED].some((form) => form.test(text)) ? "malformed" : "word";
}

export function isNumeric(cell: string): boolean {
  const kind = kindOf(cell);
  return kind !== "word" && kind !== "empty";
}

/** The number in a cell, with a decimal point or comma, or NaN. */
export function numberIn(cell: string): number {
  if (NUMBER.test(cell)) return Number(cell.replace(",", "."));
  const text = plain(cell);
  return NUMBER.test(text) ? Number(text.replace(",", ".")) : NaN;
}

/** The end of a sentence about a cell that cannot be a coordinate. */
export function faultOf(cell: string): string {
  const [kind, text] = [kindOf(cell), plain(cell)];
  if (kind === "empty") return "is empty.";
  if (kind === "whole" || kind === "fraction") return unusable(numberIn(cell));
  if (kind === "missing") return `is ${quote(text)}. Every coordinate must be a finite number.`;
  if (kind === "malformed" && COMPLEX.test(text)) {
    return `is the complex number ${quote(text)}, and keys must be real.`;
  }
  return `is ${quote(text)}, not a plain number such as -1234.5.`;
}

/** Watches a file's numbers for a comma that might separate thousands instead of decimals. */
export class DecimalMarks {
  private point?: string;
  private comma?: string;
  private commaIsDecimal = false;

  see(cell: string, line: number): void {
    if (this.point === undefined && cell.includes("."))
      this.point = `${quote(cell)} in row ${line}`;
    if (!cell.includes(",")) return;
    this.comma ??= `${quote(cell)} in row ${line}`;
    this.commaIsDecimal ||= !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell.trim());
  }

  check(): void {
    const fix = "Save the numbers with decimal points and no thousands separators.";
    if (this.comma === undefined) return;
    if (this.point !== undefined) {
      throw new Error(`${this.comma} has a comma, but ${this.point} has a point. ${fix}`);
    }
    if (!this.commaIsDecimal) {
      throw new Error(`The comma of ${this.comma} could mark decimals or thousands. ${fix}`);
    }
  }
}
