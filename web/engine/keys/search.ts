/** What given queries add to an analysis. */
import type {
  Analysis,
  AnalysisSettings,
  Retrieval as Scores,
} from "#generated/scoring/bindings.ts";
import { whole } from "../../formats/wording.ts";
import type { Engine } from "../runtime/engine.ts";
import type { State } from "../runtime/operation.ts";
import { SCORING } from "../runtime/scoring.ts";
import { lent, type NamedKeys, type Questions, type Report, type Retrieval } from "./report.ts";
import { searchNotes } from "./notes.ts";

/** As for `measure`. */
const MOST_MULTIPLY_ADDS = 2 ** 42;
const MOST_NUMBERS = 2 ** 26;

export interface Search {
  run(engine: Engine, settings: AnalysisSettings): AsyncGenerator<State<Analysis>, void>;
  labelled(scores: Scores): Retrieval;
  notes(report: Omit<Report, "notes">, relativeLength: number): Iterable<string>;
}

function checkedQueries(keys: NamedKeys, queries: NamedKeys | undefined): NamedKeys {
  if (!queries) throw new RangeError("answers were given without queries");
  if (queries.data?.[Symbol.toStringTag] !== "Float32Array") {
    throw new RangeError(
      "queries must be { data, dim }, with data a Float32Array of one row a query",
    );
  }
  const { data, dim } = queries;
  if (dim !== keys.dim) {
    throw new RangeError(
      `queries have dim ${JSON.stringify(dim)}, but the keys have dim ${keys.dim}`,
    );
  }
  if (data.length === 0 || data.length % dim !== 0 || data.length > MOST_NUMBERS) {
    throw new RangeError(
      `queries must hold whole rows of ${dim} numbers, from one row up to ${whole(MOST_NUMBERS)} ` +
        `numbers, not ${whole(data.length)} numbers`,
    );
  }
  const sampled = keys.rows ? "keys" : queries.rows && "queries";
  if (sampled) {
    throw new RangeError(
      `the ${sampled} are a sample of a file with over ${whole(MOST_NUMBERS)} numbers, so queries ` +
        `cannot be matched with their answers; save fewer ${sampled}`,
    );
  }
  if ((data.length / dim) * keys.data.length > MOST_MULTIPLY_ADDS) {
    const most = Math.floor(MOST_MULTIPLY_ADDS / keys.data.length);
    throw new RangeError(
      `${whole(data.length / dim)} queries against these keys need more than 2^42 multiply-adds; ` +
        `give at most ${whole(most)} queries`,
    );
  }
  return queries;
}

function checkedAnswers(given: Questions["answers"], queries: number, keys: number): Int32Array {
  if (given === undefined || given === null) {
    if (queries <= keys) return Int32Array.from({ length: queries }, (_, query) => query);
    throw new RangeError(
      `there are ${whole(queries)} queries but ${whole(keys)} keys; without answers, query i seeks key i`,
    );
  }
  if (typeof given !== "object" || typeof given.length !== "number") {
    throw new RangeError("answers must be a list of rows of the keys, one for each query");
  }
  if (given.length !== queries) {
    throw new RangeError(
      `answers must have one entry for each of the ${whole(queries)} queries, not ${whole(given.length)}`,
    );
  }
  return Int32Array.from(given, (row, query) => {
    if (Number.isInteger(row) && row >= 0 && row < keys) return row;
    const shown =
      typeof row === "string"
        ? JSON.stringify(row)
        : `${row}${typeof row === "bigint" ? "n, a BigInt" : ""}`;
    throw new RangeError(
      `answers[${query}] must be a row of the keys, from 0 to ${keys - 1}, not ${shown}`,
    );
  });
}

/** Throws a RangeError that names what does not fit. */
export function searchOf(keys: NamedKeys, given: Questions): Search {
  const queries = checkedQueries(keys, given.queries);
  const [count, keyCount] = [queries, keys].map(({ data, dim }) => data.length / dim);
  const answers = checkedAnswers(given.answers, count, keyCount);
  const asked = { keys: lent(keys), queries: lent(queries), answers };
  return {
    run: (engine, settings) => engine.using(SCORING).run("search", { ...asked, settings }),
    labelled: (scores) => ({
      ...scores,
      confused: scores.confused.map((found) => ({
        ...found,
        answer: answers[found.query],
        queryLabel: queries.labels?.[found.query] ?? null,
        answerLabel: keys.labels?.[answers[found.query]] ?? null,
        nearestLabel: keys.labels?.[found.nearest] ?? null,
      })),
    }),
    notes: (report, relativeLength) =>
      searchNotes(report, { given: count, keys: keyCount, paired: !given.answers, relativeLength }),
  };
}
