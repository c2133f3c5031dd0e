/** What each column of a table holds, counted in one pass. */
import type { CellKind } from "../cells.ts";
import { MOST_CELLS, rowTooLong } from "../limits.ts";
import {
  detached,
  kindOfCell,
  listOf,
  textOf,
  valueOf,
  type Cell,
  type TableRow,
} from "./records.ts";

/** Past these rows, only the columns whose role may still change are watched. */
export const ROWS_WATCHED_IN_FULL = 200;
const OUTER_COLUMNS = 3;
const MOST_WATCHED_WITHIN = 64;
const PREVIEW_ROWS = 4;
const PREVIEW_CHARACTERS = 80;

export interface Tally extends Record<CellKind | "list", number> {
  seen: number;
  /** The first few cells. */
  samples: string[];
  varies: boolean;
  /** Of its numbers, or of those in its lists. "4.0" has no remainder, although it is a `fraction`. */
  positive: number;
  negative: number;
  withRemainder: number;
  largest: number;
  squares: number;
  /** The number in the next row, if each so far has been one more than the last. */
  next?: number;
  /** How many of its lists have each length. */
  lengths?: Map<number, number>;
}

function newTally(): Tally {
  const kinds = { empty: 0, whole: 0, fraction: 0, missing: 0, malformed: 0, word: 0, list: 0 };
  const numbers = { positive: 0, negative: 0, withRemainder: 0, largest: 0, squares: 0 };
  return { seen: 0, samples: [], varies: false, next: undefined, ...kinds, ...numbers };
}

function countNumber(tally: Tally, value: number): void {
  if (!Number.isFinite(value) || value === 0) return;
  tally[value > 0 ? "positive" : "negative"]++;
  if (!Number.isInteger(value)) tally.withRemainder++;
  tally.largest = Math.max(tally.largest, Math.abs(value));
  tally.squares += value * value;
}

export class Survey {
  rows = 0;
  readonly tallies: Tally[] = [];
  #watched: number[] | undefined;

  add(row: TableRow): void {
    const width = Math.max(row.cells.length, this.tallies.length);
    if (this.rows < ROWS_WATCHED_IN_FULL) {
      for (let at = 0; at < width; at++) this.#see(row, at);
    } else {
      // A field of JSON may first appear in any row.
      while (this.tallies.length < width) this.#see(row, this.tallies.length);
      for (const at of (this.#watched ??= this.#unsettled())) this.#see(row, at);
    }
    this.rows++;
  }

  /** Labels go at the edges, and a sorted class may not have changed yet. */
  #unsettled(): number[] {
    const all = [...this.tallies.keys()].filter((at) => this.tallies[at].list === 0);
    const whole = all.filter((at) => this.tallies[at].withRemainder === 0);
    const outer = [...all.slice(0, OUTER_COLUMNS), ...all.slice(-OUTER_COLUMNS)];
    return [...new Set([...outer, ...whole.slice(0, MOST_WATCHED_WITHIN)])];
  }

  #see({ cells, line }: TableRow, at: number): void {
    const cell: Cell = cells[at];
    const tally = (this.tallies[at] ??= newTally());
    const kind = kindOfCell(cell);
    tally[kind]++;
    if (!tally.varies || tally.seen < PREVIEW_ROWS) {
      const text = textOf(cell).slice(0, PREVIEW_CHARACTERS);
      if (tally.seen < PREVIEW_ROWS) tally.samples.push(detached(text));
      tally.varies ||= text !== tally.samples[0] || text.length === PREVIEW_CHARACTERS;
    }

    const value = kind === "whole" || kind === "fraction" ? valueOf(cell) : NaN;
    const counts = tally.seen++ === 0 ? value === 0 || value === 1 : value === tally.next;
    tally.next = counts ? value + 1 : undefined;
    countNumber(tally, value);
    if (kind !== "list") return;

    const items = listOf(cell) ?? [];
    if (items.length > MOST_CELLS) throw rowTooLong(line);
    tally.lengths ??= new Map();
    tally.lengths.set(items.length, (tally.lengths.get(items.length) ?? 0) + 1);
    for (const item of items) countNumber(tally, valueOf(item));
  }
}
