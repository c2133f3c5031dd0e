import type { Row } from "../rows.ts";
import { blobSource, type Source } from "../source.ts";
import { readText } from "../text.ts";
import { counted, listed, quote } from "../wording.ts";
import { PARTS } from "./headings.ts";
import { chosenLayout, findTable, type FactLayout, type FactTable } from "./layout.ts";
import { factRows, filled, type FactRow } from "./rows.ts";

export interface Fact {
  subject: string;
  predicate: string;
  object: string;
  /** The row of the text that states it, from 1. */
  line: number;
}

export interface Facts {
  facts: Fact[];
  /** What was skipped or assumed, in sentences for the reader. */
  notes: string[];
}

/** The most facts, and the most distinct words in each place, that the caller can use. */
export type FactLimits = Partial<Record<"facts" | "subjects" | "predicates" | "objects", number>>;

const MOST_BYTES = 2 ** 20;
const TOO_LONG = "A table of facts may be at most 1 MB.";

/** The text of a dropped file, to put where the reader can edit it. */
export const readFactText = (file: Blob): Promise<string> => readTableText(blobSource(file));

export async function readTableText(source: Source): Promise<string> {
  const text = await readText(source, MOST_BYTES);
  if (text.length > MOST_BYTES) throw new Error(TOO_LONG);
  return text;
}

/** Facts from text with one a row, or with a column for each predicate. Throws an error that names the row at fault. */
export function parseFacts(text: string, limits: FactLimits = {}): Facts {
  if (text.length > MOST_BYTES) throw new Error(TOO_LONG);
  const notes: string[] = [];
  const table = findTable(factRows(text), chosenLayout(text), notes);
  const { layout, body, columns, width } = table;
  notes.push(...headerNotes(table));
  const stated = body.flatMap((row) =>
    layout === "wide"
      ? wideFacts(row, table)
      : // A typed row has none of a wider table's other columns.
        toFact(row, row.ownMark && width > 3 ? [0, 1, 2] : columns, width),
  );
  const facts = distinctFacts(stated, notes);
  if (facts.length === 0) {
    throw new Error("There are no facts here. Write one a row: subject, predicate, object.");
  }
  checkLimit(facts.length, "fact", limits.facts);
  for (const part of PARTS) {
    checkLimit(new Set(facts.map((fact) => fact[part])).size, part, limits[`${part}s`]);
  }
  return { facts, notes };
}

/** How `parseFacts` reads a text, even one that it refuses. */
export function layoutOf(text: string): FactLayout {
  try {
    return (
      chosenLayout(text) ?? findTable(factRows(text.slice(0, MOST_BYTES)), undefined, []).layout
    );
  } catch {
    return "plain";
  }
}

function checkLimit(count: number, noun: string, limit = Infinity): void {
  if (count <= limit) return;
  throw new Error(`There are ${counted(count, noun)}; the limit is ${limit.toLocaleString("en")}.`);
}

/** A row of a wide table states one fact for each cell that is filled. */
function wideFacts(row: FactRow, { header, columns: [at], width }: FactTable): Fact[] {
  if (row.ownMark) return [toFact(row, [0, 1, 2], 3)];
  const { line, cells } = row;
  const names = header?.cells ?? [];
  checkQuotes(row);
  if (cells.join() === names.join()) return [];
  if (!cells[at]) throw new Error(`Row ${line} has no subject: ${quote(cells.join(", "))}.`);
  return cells.flatMap((object, column) => {
    if (column <= at || object === "") return [];
    if (column < width && names[column])
      return { subject: cells[at], predicate: names[column], object, line };
    throw new Error(
      `Row ${line} has ${quote(object)} in column ${column + 1}, which the header gives no predicate.`,
    );
  });
}

/** How the header was used, and the columns that it leaves out. */
function headerNotes({ layout, header, columns, width }: FactTable): string[] {
  if (!header) return [];
  const { line, cells } = header;
  if (layout === "wide") {
    return [
      `Row ${line} names the predicates: ${listed(cells.slice(columns[0] + 1, width).map((name) => quote(name)))}.`,
    ];
  }
  const shift = Math.max(0, width - cells.length);
  const unused = cells
    .filter((name, at) => name !== "" && !columns.includes(at + shift))
    .map((name) => quote(name));
  return [
    `Row ${line} is a header.`,
    ...(unused.length > 0 ? [`Left out: ${unused.join(", ")}.`] : []),
  ];
}

function checkQuotes({ line, cells, strayQuote }: Row): void {
  if (strayQuote && cells.some((cell) => /^"[^"]*$/.test(cell))) {
    throw new Error(`Row ${line} opens a quote that never closes.`);
  }
}

function toFact(row: Row, columns: number[], width: number): Fact {
  const { line, cells } = row;
  checkQuotes(row);
  if (filled(cells.slice(width)) > 0) {
    throw new Error(
      `Row ${line} has ${filled(cells)} parts, but a fact is a subject, a predicate and an ` +
        "object. Put commas between them, and quotes around a part that holds a comma.",
    );
  }
  const [subject = "", predicate = "", object = ""] = columns.map((column) => cells[column]);
  const missing = [subject, predicate, object].indexOf("");
  if (missing >= 0) {
    throw new Error(`Row ${line} has no ${PARTS[missing] ?? "part"}: ${quote(cells.join(", "))}.`);
  }
  return { subject, predicate, object, line };
}

function distinctFacts(stated: Fact[], notes: string[]): Fact[] {
  const byPair = new Map<string, Fact>();
  const repeats: number[] = [];
  const clashes: string[] = [];
  for (const fact of stated) {
    const pair = JSON.stringify([fact.subject, fact.predicate]);
    const earlier = byPair.get(pair);
    if (!earlier) byPair.set(pair, fact);
    else if (earlier.object === fact.object) repeats.push(fact.line);
    else {
      clashes.push(
        `Rows ${earlier.line} and ${fact.line} give ${quote(fact.subject)}, ` +
          `${quote(fact.predicate)} two objects: ${quote(earlier.object)} and ${quote(fact.object)}.`,
      );
    }
  }
  if (clashes.length > 0) {
    const more = clashes.length > 3 ? ` So do ${counted(clashes.length - 3, "more row")}.` : "";
    throw new Error(`${clashes.slice(0, 3).join(" ")}${more} Keep one object for each pair.`);
  }
  if (repeats.length > 0) {
    const rows = `${repeats.length === 1 ? "row" : "rows"} ${listed(repeats)}`;
    notes.push(`Skipped ${counted(repeats.length, "repeated fact")}: ${rows}.`);
  }
  return [...byPair.values()];
}
