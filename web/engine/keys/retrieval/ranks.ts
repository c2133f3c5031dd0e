/** The search itself. A call holds one block of queries and one slice of keys, never all the pairs. */
import type { NumberedRows, Standings } from "#generated/scoring/bindings.ts";
import { inOrder } from "../../runtime/flow.ts";
import type { Scoring } from "../../scoring/pool.ts";
import { blocksOf, callOptions, slices, sum, type Stage } from "../plan.ts";
import type { UnitRows } from "../prepare.ts";
import { rowsBetween } from "../rows.ts";
import { answersTo, type Trial } from "./trial.ts";

const QUERIES_A_CALL = 1024;
/** Enough to repay sending and rounding the queries. */
const FEWEST_KEYS_A_CALL = 4096;

/** Of one query and one key. Products in 16 bits cost half. */
export const rankingWork = (dims: readonly number[]): number => sum(dims.map((dim) => dim / 2 + 4));

const numbered = ({ data, dim, rows }: UnitRows): NumberedRows => ({
  vectors: { data, dim },
  rows,
});

/** For each of `dims`, the standings of each block of the queries. */
export async function* rankAnswers(
  scoring: Scoring,
  trial: Trial,
  dims: readonly number[],
): Stage<Standings[][]> {
  const { keys } = trial;
  const byDim = dims.map((): Standings[] => []);
  for (const block of blocksOf(trial.places.length, QUERIES_A_CALL)) {
    const asked = {
      queries: rowsBetween(trial.queries, block),
      answers: numbered(answersTo(trial, block)),
      dims,
    };
    const each = (block.to - block.from) * rankingWork(dims);
    const parts = slices([keys.rows.length], each + 60 * keys.dim, FEWEST_KEYS_A_CALL);
    const results = inOrder(scoring, parts, async (part) => {
      const work = (part.to - part.from) * each;
      const some = numbered({
        ...rowsBetween(keys, part),
        rows: keys.rows.slice(part.from, part.to),
      });
      const args = { ...asked, keys: some };
      return { work, more: await scoring.call("rankAnswers", args, callOptions(work)) };
    });
    let total: Standings[] | undefined;
    for await (const { work, more } of results) {
      total = total ? await scoring.call("mergeStandings", { total, more }) : more;
      yield work;
    }
    total?.forEach((standings, at) => byDim[at].push(standings));
  }
  return byDim;
}
