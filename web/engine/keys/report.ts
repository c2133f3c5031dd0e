/** Keys as the rows of a matrix: `data` holds `dim` numbers for each. */
export interface Keys {
  data: Float32Array;
  dim: number;
}

/** How keys are prepared and read. They are scaled to unit length last. */
export interface AnalysisSettings {
  /** Subtract the mean key. */
  centre?: boolean;
  /** Give every direction the same energy. It does not imply `centre`. */
  whiten?: boolean;
  /** For softmax and the truncated exponentials. The default is √dim. */
  sharpness?: number;
  /** Picks the subsets behind each curve and, above 4,096 keys, the queries. The default is 0. */
  seed?: number;
}

/** The ratio of a random subset of the keys. */
export interface CurvePoint {
  memories: number;
  ratio: number;
  /** What theory expects of as many random keys. */
  randomRatio: number | null;
}

export interface StoreReport {
  store: string;
  /** Interference over signal with all the keys stored. */
  ratio: number;
  /** Where the ratio reaches 1. Null means more than `count`, with no estimate: see the notes. */
  capacity: number | null;
  /** Whether `capacity` exceeds `count`, so that no measurement reached it. */
  extrapolated: boolean;
  /** The capacity for random keys of the same dim. */
  randomCapacity: number | null;
  curve: CurvePoint[];
}

/** The share of pairs of different keys whose similarity lies between `from` and `to`. */
export interface HistogramBin {
  from: number;
  to: number;
  share: number;
  randomShare: number;
}

export interface ClosePair {
  /** Rows of the input, counted from 0; `first` is the smaller. */
  first: number;
  second: number;
  similarity: number;
  /** This pair's share of softmax's squared interference. */
  share: number;
}

/** How well a set of keys can be told apart. */
export interface Report {
  /** Keys measured: the input's rows, less any that have no direction. */
  count: number;
  dim: number;
  /** Keys used as queries: all of them, or a sample of 1,024 above 4,096. */
  queries: number;
  sharpness: number;
  centred: boolean;
  /** False if whitening was not asked for, or was skipped for want of keys. */
  whitened: boolean;
  /** 1 / the mean squared similarity of different keys. Null if all are perpendicular. */
  effectiveDim: number | null;
  /** Each principal direction's share of the unit keys' energy, largest first; `dim` entries. */
  spectrum: number[];
  /** 200 bins from −1 to 1. */
  histogram: HistogramBin[];
  /** Up to ten, closest first. */
  closestPairs: ClosePair[];
  stores: StoreReport[];
  /** Rows that repeat an earlier row exactly. They are kept in everything above. */
  duplicates: number;
  /** The same analysis with one copy of each row. Null without duplicates, or with too few left. */
  withoutDuplicates: Pick<Report, "count" | "effectiveDim" | "stores"> | null;
  /** Whole sentences on whatever was left out, sampled or skipped. */
  notes: string[];
}

/** The same keys as given, centred, and centred then whitened. */
export interface Treatments {
  raw: Report;
  centred: Report;
  whitened: Report;
}
