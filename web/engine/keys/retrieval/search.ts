/** What given queries add to an analysis. It loads on demand, with the scoring module. */
import type { Analysis } from "#generated/bindings.ts";
import type { Confusion } from "#generated/scoring/bindings.ts";
import type { Engine } from "../../runtime/engine.ts";
import { scoringFor } from "../../scoring/pool.ts";
import type { Asking, Measured } from "../measure-rows.ts";
import { sum } from "../plan.ts";
import { workPerKey } from "../prepare.ts";
import type { ConfusedQuery, NamedKeys, Questions } from "../report.ts";
import { rowsAt } from "../rows.ts";
import { byDimWork, scoresByDim } from "./by-dim.ts";
import { checkQuestions } from "./questions.ts";
import { rankAnswers, rankingWork } from "./ranks.ts";
import { searchNotes } from "./search-notes.ts";
import { queriedStores, storesWork } from "./stores.ts";
import { trialOf } from "./trial.ts";

const ROWS_FOR_LENGTH = 256;

export interface Search {
  /** Of `inFull` on the first count of keys, and of `storesAlone` on any second. */
  work(counts: number[], settings: Analysis): number;
  inFull(settings: Analysis): Asking;
  /** For the keys without duplicates, where a query seeks the original of its answer. */
  storesAlone(settings: Analysis, originals: Int32Array): Asking;
  notes(report: Measured): string[];
}

export async function openSearch(
  engine: Engine,
  keys: NamedKeys,
  given: Questions,
): Promise<Search> {
  const asked = await checkQuestions(engine, keys, given);
  const { queries, answers } = asked;
  const { dim } = keys;
  const scoring = scoringFor(engine);
  const engines = { engine, scoring };

  let relativeLength = 1;

  const labelled = (found: Confusion, query: number): ConfusedQuery => ({
    ...found,
    query,
    answer: answers[query],
    queryLabel: queries.labels?.[query] ?? null,
    answerLabel: keys.labels?.[answers[query]] ?? null,
    nearestLabel: keys.labels?.[found.nearest] ?? null,
  });

  return {
    work(counts, { whiten }) {
      const preparing = answers.length * workPerKey(dim, whiten);
      return (
        sum(counts.map((count) => preparing + storesWork(count, answers.length, dim))) +
        counts[0] * answers.length * rankingWork([dim]) +
        byDimWork(counts[0], answers.length, dim, whiten)
      );
    },

    inFull: ({ sharpness, pairs }) =>
      async function* (prepared) {
        const trial = { ...(yield* trialOf(engine, prepared, asked)), keys: prepared };
        if (prepared.mean) {
          relativeLength = await scoring.call("relativeLength", {
            queries: rowsAt(queries, trial.queries.rows.subarray(0, ROWS_FOR_LENGTH)),
            keys: rowsAt(keys, prepared.rows.subarray(0, ROWS_FOR_LENGTH)),
          });
        }
        const [blocks] = yield* rankAnswers(scoring, trial, [dim]);
        const scores = await scoring.call("scoreSearch", { blocks });
        const worst = await scoring.call("worstConfusions", { blocks, most: pairs });
        const retrieval = {
          queries: trial.places.length,
          ...scores,
          confused: worst.map((found) => labelled(found, trial.queries.rows[found.query])),
          byDim: yield* scoresByDim(engines, { keys, queries }, trial, scores),
        };
        return { retrieval, stores: yield* queriedStores(engines, trial, sharpness) };
      },

    storesAlone: ({ sharpness }, originals) =>
      async function* (prepared) {
        const merged = { queries, answers: answers.map((row) => originals[row]) };
        const trial = yield* trialOf(engine, prepared, merged);
        return { stores: yield* queriedStores(engines, trial, sharpness) };
      },

    notes: (report) => [
      ...searchNotes(report, {
        given: answers.length,
        keys: keys.data.length / dim,
        paired: !given.answers,
        relativeLength,
      }),
    ],
  };
}
