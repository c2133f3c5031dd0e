import type { Analysis, Bindings, Confusion, Retrieval as Scores } from "#generated/bindings.ts";

export type { ScoresAtDim } from "#generated/bindings.ts";

/** Keys as the rows of a matrix: `data` holds `dim` numbers for each. */
export interface Keys {
  data: Float32Array;
  dim: number;
}

/** Lets the engine fetch rows as it needs them, which spares it a copy of them all. */
export function lent({ data, dim }: Keys): Bindings["analyze"]["args"]["keys"] {
  const rowOf = (row: number): Float32Array => data.subarray(row * dim, (row + 1) * dim);
  return {
    dim,
    numbers: data.length,
    copy: (rows, into) => rows.forEach((row, place) => into.set(rowOf(row), place * dim)),
    equal: (a, b) => rowOf(a).every((number, i) => number === data[b * dim + i]),
  };
}

/** Keys or queries, with what else `readKeys` may know of them. */
export interface NamedKeys extends Keys {
  labels?: readonly string[] | undefined;
  /** Queries are matched with keys by these, where both have them. */
  ids?: readonly string[] | undefined;
  /** Present if they are a sample of their file. */
  rows?: ArrayLike<number> | undefined;
}

export interface Graded {
  /** A row of the keys, or null for a document that is not among them. */
  key: number | null;
  /** How well it answers. At 0 or less it is no answer. The default is 1. */
  grade?: number | undefined;
}

export interface Questions {
  /** What the keys are searched with, and what each store is read with. */
  queries?: NamedKeys | undefined;
  /**
   * For each query, the row of the keys that it seeks, from 0, or a list of several, which may be
   * empty. Without them, a query seeks the key with its id or label, or else the one in its row.
   */
  answers?:
    readonly (number | readonly (number | Graded)[])[] | Int32Array | Float64Array | undefined;
}

/** Labels are null where the keys or queries have none. */
export interface ConfusedQuery extends Confusion {
  queryLabel: string | null;
  answerLabel: string | null;
  nearestLabel: string | null;
}

/** How well a search for the nearest key answers the given queries. */
export interface Retrieval extends Scores {
  /** The queries whose answers rank worst, worst first. */
  confused: ConfusedQuery[];
}

type Unreported = "zeroRows" | "vanishedRows" | "relativeLength" | "unusualQueries";

/** How well a set of keys can be told apart. */
export interface Report extends Omit<Analysis, "spectrum" | Unreported> {
  /** Null without given queries. With them, `stores` is measured with those too. */
  retrieval: Retrieval | null;
  /** Each principal direction's share of the unit keys' energy, largest first; `dim` entries. */
  spectrum: number[];
  /** Whole sentences on whatever was left out, sampled or skipped. `dominant` has the first. */
  notes: string[];
}

/** The same keys as given, centred, and centred then whitened. */
export interface Treatments {
  raw: Report;
  centred: Report;
  whitened: Report;
}
