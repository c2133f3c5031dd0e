/** What a reader should know before trusting a report. */
import type { Analysis, DominantCoordinate } from "#generated/bindings.ts";
import { whole } from "../../formats/wording.ts";
import type { Report } from "./report.ts";

/** Below this many keys a dimension, whitening fits the sample's own noise. */
const KEYS_A_DIM_TO_WHITEN = 4;

/** What the lab and the command say of a report that has no queries. */
export const NOT_SEARCH = "Each key was its own query, so this is not a measure of search quality.";

/** Among several slices, this error marks one as empty and stops none of the others. */
export function hasTooFewKeys(error: unknown): boolean {
  return error instanceof RangeError && /(at least|fewer than) 2 keys/.test(error.message);
}
export const EMPTY_SLICE =
  "A slice is empty if it has fewer than two keys that are not zero, or that differ when centred.";

/** What the notes need that the report does not hold. */
export interface History {
  zeroRows: number;
  /** Rows that centring or whitening made zero. */
  vanishedRows: number;
  askedToWhiten: boolean;
  /** The keys are a sample of their file. */
  partial: boolean;
}

type Facts = Omit<Report, "notes">;

function rowsWere(count: number): string {
  return count === 1 ? "1 row was" : `${whole(count)} rows were`;
}

/** `name` is what the file calls the coordinate. */
export function dominanceWarning({ coordinate, share }: DominantCoordinate, name?: string): string {
  return (
    `One coordinate, ${name ?? `number ${whole(coordinate + 1)} counting from 1`}, holds ` +
    `${Math.floor(100 * share)}% of the keys' energy. If it is an id, a class or a score, leave it ` +
    "out; if it belongs, it swamps the others."
  );
}

function* rowNotes(report: Facts, { zeroRows, vanishedRows }: History): Generator<string> {
  if (zeroRows > 0) yield `${rowsWere(zeroRows)} all zeros, and left out.`;
  if (vanishedRows > 0) {
    const cause = report.centred ? "centring" : "whitening";
    yield `${rowsWere(vanishedRows)} zero after ${cause}, and left out.`;
  }
  const { duplicates, count, queries } = report;
  if (duplicates > 0) {
    const rows = duplicates === 1 ? "1 row repeats" : `${whole(duplicates)} rows repeat`;
    yield `${rows} an earlier row. Duplicates are kept, and no store can tell them apart.`;
  }
  if (queries < count) {
    yield (
      `Close pairs were sought among all ${whole(count)} keys by hashing, and the far ones were ` +
      `sampled: ${whole(queries)} keys met all the rest. The "exact" option compares every pair.`
    );
  }
}

function* whiteningNotes(report: Facts, { askedToWhiten }: History): Generator<string> {
  const { count, dim } = report;
  if (!report.whitened) {
    if (askedToWhiten) {
      yield (
        `Whitening was skipped: it needs more than ${whole(dim + 1)} keys of ${whole(dim)} ` +
        "dimensions, and would spread any fewer perfectly, whatever they were."
      );
    }
    return;
  }
  if (count < KEYS_A_DIM_TO_WHITEN * dim) {
    yield (
      `Whitening flatters a set this small: trust it from ` +
      `${whole(KEYS_A_DIM_TO_WHITEN * dim)} keys, ${KEYS_A_DIM_TO_WHITEN} a dimension.`
    );
  }
  const unused = report.spectrum.filter((share) => share === 0).length;
  if (unused > 0) {
    yield `Whitening dropped ${whole(unused)} of the ${whole(dim)} directions as unused.`;
  }
}

function* resultNotes(report: Facts, { partial }: History): Generator<string> {
  const unknown = report.stores.filter(({ capacity }) => capacity === null);
  const gated = unknown.filter(({ store }) => store !== "least-squares").map(({ store }) => store);
  if (gated.length < unknown.length) {
    yield "The keys ran out before least squares' ratio reached 1, so it has no capacity here.";
  }
  if (gated.length > 0) {
    const cause = partial
      ? "A sample of the file cannot show how close its closest pairs are, so it gives no"
      : "There is too little interference to estimate a";
    yield `${cause} capacity for ${gated.join(", ")}.`;
  }
  const silent = report.stores.filter(({ ratio }) => ratio === null).map(({ store }) => store);
  if (silent.length > 0) {
    yield `The queries give their answers no weight under ${silent.join(", ")}, so the ratio is infinite.`;
  }
  if (report.effectiveDim === null) {
    yield "The keys are all perpendicular, so they have no effective dimension.";
  }

  // Among a handful of keys the closest pairs are most of the pairs, which is not worth a note.
  const { count, retrieval } = report;
  const closestPairs = report.closestPairs.slice(0, 10);
  const share = closestPairs.reduce((sum, pair) => sum + pair.share, 0);
  if (!retrieval && count > 2 * closestPairs.length && share > 0.5) {
    yield (
      `The ${closestPairs.length} closest pairs cause ${Math.floor(100 * share + 1e-3)}% ` +
      "of softmax's squared interference, so its capacity says more about them than about the rest."
    );
  }
}

export function writeNotes(report: Facts, history: History): string[] {
  const warning = report.dominant ? [dominanceWarning(report.dominant)] : [];
  return [
    ...warning,
    ...rowNotes(report, history),
    ...whiteningNotes(report, history),
    ...resultNotes(report, history),
  ];
}

/** `given` is how many queries there were, before any was left out. */
export function* searchNotes(found: Analysis, given: number): Generator<string> {
  const { retrieval, count, relativeLength } = found;
  if (!retrieval) return;
  const { unjudged, lost, unanswerable, ownKeys } = found.unusualQueries;
  const unusual = [
    [unjudged, "went unscored for want of any judgement"],
    [lost, "went unscored for want of a direction, or of an answer among the keys"],
    [unanswerable, "scored 0, having no key graded above 0"],
    [ownKeys, "passed over a key that is the query itself"],
  ] as const;
  const said = unusual.flatMap(([some, what]) => (some > 0 ? `${whole(some)} ${what}` : []));
  if (said.length > 0) yield `Of the ${whole(given)} queries, ${said.join("; ")}.`;
  if (relativeLength < 2 / 3 || relativeLength > 3 / 2) {
    yield (
      `The queries are ${relativeLength.toPrecision(2)} times as long as the keys, so subtracting ` +
      "the keys' mean distorts them. Scale both alike before centring."
    );
  }
  // Three standard errors above what guessing would score.
  const luck = 10 / count;
  if (
    luck < 0.5 &&
    retrieval.top10 < Math.min(0.5, luck + 3 * Math.sqrt(luck / retrieval.queries))
  ) {
    yield (
      "The search does little better than chance. Check that the answers count from 0 and follow " +
      "the queries' order, and that one model made both the keys and the queries."
    );
  }
}
