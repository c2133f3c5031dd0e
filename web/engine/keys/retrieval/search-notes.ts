/** What a reader should know before trusting the scores of a search. */
import { whole } from "../../../formats/wording.ts";
import type { Measured } from "../measure-rows.ts";

interface Given {
  /** How many queries and keys there were, before any was left out. */
  given: number;
  keys: number;
  /** There were no answers, so query i sought key i. */
  paired: boolean;
  /** Of the queries against the keys, if they were centred. */
  relativeLength: number;
}

export function* searchNotes(
  report: Measured,
  { given, keys, paired, relativeLength }: Given,
): Generator<string> {
  const { retrieval, count } = report;
  if (!retrieval) return;
  if (paired && given < keys) {
    yield (
      `No answers were given, so the queries were taken to seek the first ${whole(given)} ` +
      `of the ${whole(keys)} keys, in order.`
    );
  }
  if (retrieval.queries < given) {
    yield (
      `Of the ${whole(given)} queries, ${whole(given - retrieval.queries)} had no direction, ` +
      "or sought a key with none, and went unscored."
    );
  }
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
