/** A table's columns, each with the kind of thing that it holds. */
import { quote } from "../wording.ts";
import type { Table } from "./records.ts";
import type { Tally } from "./survey.ts";

export interface Column {
  /** Its place, from 0. */
  at: number;
  /** Undefined in a table with no header. */
  name: string | undefined;
  kind: "number" | "list" | "text" | "blank";
  /** The numbers in one of its cells. */
  width: number;
  tally: Tally;
}

export const isDecimal = ({ tally }: Column): boolean => tally.withRemainder > 0;
export const hasBothSigns = ({ tally }: Column): boolean =>
  tally.positive > 0 && tally.negative > 0;
/** 0, 1, 2 and so on, or the same from 1. */
export const countsRows = ({ tally }: Column): boolean => tally.next !== undefined;

export function mostly<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  const passing = items.filter(test).length;
  return passing > 0 && 2 * passing >= items.length;
}

function usualLength({ lengths = new Map<number, number>() }: Tally): number {
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 1;
}

export function describeColumns(tallies: Tally[], { names, fixed }: Table): Column[] {
  const share = (kind: "fraction" | "whole"): number =>
    tallies.reduce((sum, tally) => sum + tally[kind] / tally.seen, 0);
  const decimal = share("fraction") > 0 && share("fraction") >= share("whole");

  function kindOf(tally: Tally, at: number): Column["kind"] {
    const { seen, empty, list, word, whole, fraction, malformed } = tally;
    if (fixed) return fixed === "labelled" && at === 0 ? "text" : "number";
    if (empty === seen) return "blank";
    if (2 * list > seen - empty) return "list";
    if (2 * (word + list) > seen - empty) return "text";
    // One stray word does not make labels of a column that otherwise looks like the rest.
    const likeTheRest = fraction + malformed + (decimal ? 0 : whole);
    const atTheEdge = at === 0 || at === tallies.length - 1;
    return word > 0 && atTheEdge && 2 * likeTheRest < seen ? "text" : "number";
  }

  return tallies.map((tally, at) => {
    const kind = kindOf(tally, at);
    const width = kind === "list" ? usualLength(tally) : 1;
    return { at, name: names && (names[at] ?? ""), kind, width, tally };
  });
}

/** Splits columns wherever `together` fails for two neighbours. */
export function stretches(
  columns: readonly Column[],
  together: (left: Column, right: Column) => boolean = () => true,
): Column[][] {
  const all: Column[][] = [];
  for (const column of columns) {
    const left = all.at(-1)?.at(-1);
    if (left?.at === column.at - 1 && together(left, column)) all.at(-1)?.push(column);
    else all.push([column]);
  }
  return all;
}

/** 'column 2 ("score")', or 'columns 3 to 18 ("e0" to "e15")' for neighbours. */
export function nameOf(stretch: readonly Column[]): string {
  const ends = [...new Set([stretch[0], stretch[stretch.length - 1]])];
  const names = ends.flatMap(({ name }) => (name ? quote(name, 80) : []));
  const places = ends.map(({ at }) => at + 1).join(" to ");
  const named = names.length === ends.length ? ` (${names.join(" to ")})` : "";
  return `column${ends.length > 1 ? "s" : ""} ${places}${named}`;
}

export const sentence = (text: string): string => text[0].toUpperCase() + text.slice(1);
