import type { DominantCoordinate, KeyReport } from "#generated/bindings.ts";

/** Keys as the rows of a matrix: `data` holds `dim` numbers for each. */
export interface Keys {
  data: Float32Array;
  dim: number;
}

/** How well a set of keys can be told apart. */
export interface Report extends KeyReport {
  /** Keys measured: the input's rows, less any that have no direction. */
  count: number;
  dim: number;
  /** Keys used as queries: all of them, or a sample of 1,024 above 4,096. */
  queries: number;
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
