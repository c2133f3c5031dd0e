/** What given queries add to an analysis. */
import type { Analysis, AnalysisSettings, Retrieval as Scores } from "#generated/bindings.ts";
import { whole } from "../../formats/wording.ts";
import type { Engine } from "../runtime/engine.ts";
import type { State } from "../runtime/operation.ts";
import { lent, type NamedKeys, type Questions, type Retrieval } from "./report.ts";
import { judgementsOf } from "./judgements.ts";
import { searchNotes } from "./notes.ts";

/** As for `measure`. */
const MOST_MULTIPLY_ADDS = 2 ** 42;
const MOST_NUMBERS = 2 ** 26;

export interface Search {
  run(engine: Engine, settings: AnalysisSettings): AsyncGenerator<State<Analysis>, void>;
  labelled(scores: Scores): Retrieval;
  notes(found: Analysis): string[];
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

/** Throws a RangeError that names what does not fit. */
export function searchOf(keys: NamedKeys, given: Questions): Search {
  const queries = checkedQueries(keys, given.queries);
  const assumed: string[] = [];
  const judgements = judgementsOf(keys, queries, given.answers, assumed);
  const asked = { keys: lent(keys), queries: lent(queries), judgements };
  return {
    run: (engine, settings) => engine.run("search", { ...asked, settings }),
    labelled: (scores) => ({
      ...scores,
      confused: scores.confused.map((found) => ({
        ...found,
        queryLabel: queries.labels?.[found.query] ?? null,
        answerLabel: keys.labels?.[found.answer] ?? null,
        nearestLabel: keys.labels?.[found.nearest] ?? null,
      })),
    }),
    notes: (found) => [...assumed, ...searchNotes(found, queries.data.length / queries.dim)],
  };
}
