/** The first look at given keys: which rows are zero or repeat, and where the energy lies. */
import type { DominantCoordinate } from "#generated/bindings.ts";
import { type Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import { slices, WORK, type Stage } from "./plan.ts";
import type { Keys } from "./report.ts";
import { rowsBetween } from "./rows.ts";
import { Total } from "./total.ts";

export interface Survey {
  /** Rows that are not all zeros. */
  rows: Int32Array;
  /** Those that repeat no earlier row. */
  distinct: Int32Array;
  /** For each row, the first that equals it. */
  originals: Int32Array;
  dominant: DominantCoordinate | null;
}

/** A set of rows by content. A Map would stop at 2²⁴ entries, and cost ten times the memory. */
class RowSet {
  readonly #keys: Keys;
  /** Each holds a row plus 1, or 0 if free. At least half stay free. */
  readonly #slots: Int32Array;

  constructor(keys: Keys, count: number) {
    this.#keys = keys;
    this.#slots = new Int32Array(2 * count + 1);
  }

  /** Gives the equal row that is already there, or else this one. */
  add(row: number, hash: number): number {
    const slots = this.#slots;
    let slot = hash % slots.length;
    for (; slots[slot] !== 0; slot = (slot + 1) % slots.length) {
      if (this.#equal(row, slots[slot] - 1)) return slots[slot] - 1;
    }
    slots[slot] = row + 1;
    return row;
  }

  #equal(row: number, other: number): boolean {
    const { data, dim } = this.#keys;
    for (let i = 0; i < dim; i++) {
      if (data[row * dim + i] !== data[other * dim + i]) return false;
    }
    return true;
  }
}

/** Rejects at a NaN or an infinity. */
export async function* survey(engine: Engine, keys: Keys): Stage<Survey> {
  const { dim } = keys;
  const count = keys.data.length / dim;
  const seen = new RowSet(keys, count);
  const rows = new Int32Array(count);
  const distinct = new Int32Array(count);
  const originals = new Int32Array(count);
  let [row, rowCount, distinctCount] = [0, 0, 0];

  const total = new Total(engine);
  const parts = inOrder(engine, slices([count], WORK.visit(dim)), (slice) =>
    engine.call("surveyKeys", { rows: rowsBetween(keys, slice), first: slice.from }),
  );
  for await (const { hashes, energy } of parts) {
    await total.add(energy);
    for (const hash of hashes) {
      originals[row] = hash === 0 ? row : seen.add(row, hash);
      if (hash !== 0) {
        rows[rowCount++] = row;
        if (originals[row] === row) distinct[distinctCount++] = row;
      }
      row += 1;
    }
    yield 0;
  }
  const dominant =
    rowCount > 0 ? await engine.call("dominantCoordinate", { energy: await total.soFar() }) : null;
  return {
    rows: rows.subarray(0, rowCount),
    distinct: distinct.subarray(0, distinctCount),
    originals,
    dominant,
  };
}
