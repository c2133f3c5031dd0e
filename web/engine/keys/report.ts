import type { DominantCoordinate, KeyReport } from "#generated/bindings.ts";
import type { Confusion, SearchScores } from "#generated/scoring/bindings.ts";

/** Keys as the rows of a matrix: `data` holds `dim` numbers for each. */
export interface Keys {
  data: Float32Array;
  dim: number;
}

/** Keys or queries, with what else `readKeys` may know of them. */
export interface NamedKeys extends Keys {
  labels?: readonly string[] | undefined;
  /** Present if they are a sample of their file. */
  rows?: ArrayLike<number> | undefined;
}

export interface Questions {
  /** What the keys are searched with, and what each store is read with. */
  queries?: NamedKeys | undefined;
  /** The row of the keys, from 0, that each query seeks. Without them, query i seeks key i. */
  answers?: readonly number[] | Int32Array | Float64Array | undefined;
}

/** Labels are null where the keys or queries have none. */
export interface ConfusedQuery extends Confusion {
  /** The row of the key that it seeks. */
  answer: number;
  queryLabel: string | null;
  answerLabel: string | null;
  nearestLabel: string | null;
}

/** Search with fewer dimensions. Any centring and whitening are those of the narrower keys. */
export interface ScoresAtDim {
  dim: number;
  /** Keeping the keys' strongest principal directions. */
  pca: SearchScores;
  /** Keeping the first coordinates. */
  truncation: SearchScores;
}

/** How well a search for the nearest key answers the given queries. */
export interface Retrieval extends SearchScores {
  /** The queries measured: those given, less any that has no direction or whose answer has none. */
  queries: number;
  /** The queries whose answers rank worst, worst first. */
  confused: ConfusedQuery[];
  /** By rising dim, up to the keys' own. */
  byDim: ScoresAtDim[];
}

/** How well a set of keys can be told apart. */
export interface Report extends KeyReport {
  /** Keys measured: the input's rows, less any that have no direction. */
  count: number;
  dim: number;
  /** Keys that were compared with all the others: every one, or a sample of 1,024. */
  queries: number;
  /** Whether that was every one. */
  exact: boolean;
  /** Null without given queries. With them, `stores` is measured with those too. */
  retrieval: Retrieval | null;
  sharpness: number;
  centred: boolean;
  /** False if whitening was not asked for, or was skipped for want of keys. */
  whitened: boolean;
  /** Each principal direction's share of the unit keys' energy, largest first; `dim` entries. */
  spectrum: number[];
  /** Rows that repeat an earlier row exactly. They are kept in everything above. */
  duplicates: number;
  /** The same analysis with one copy of each row. Null without duplicates, or with too few left. */
  withoutDuplicates: Pick<Report, "count" | "effectiveDim" | "stores"> | null;
  /** The coordinate, from 0, that holds most of the energy of the keys as given, if one does. */
  dominant: DominantCoordinate | null;
  /** Whole sentences on whatever was left out, sampled or skipped. `dominant` has the first. */
  notes: string[];
}

/** The same keys as given, centred, and centred then whitened. */
export interface Treatments {
  raw: Report;
  centred: Report;
  whitened: Report;
}
