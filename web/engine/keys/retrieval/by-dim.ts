/** Search with fewer dimensions, by PCA and by truncation. */
import type { SearchScores } from "#generated/scoring/bindings.ts";
import type { Engine } from "../../runtime/engine.ts";
import type { Scoring } from "../../scoring/pool.ts";
import { callOptions, WORK, type Stage } from "../plan.ts";
import { scatterOf, type PreparedKeys } from "../prepare.ts";
import type { Keys, ScoresAtDim } from "../report.ts";
import { rankAnswers, rankingWork } from "./ranks.ts";
import { remapped, type Trial } from "./trial.ts";

/** Powers of two and, from 24 on, the widths halfway between: those that people cut to. */
function narrowerDims(dim: number): number[] {
  const dims = [];
  for (let size = 2; size < dim; size *= 2) dims.push(size, ...(size >= 16 ? [1.5 * size] : []));
  return dims.filter((size) => size < dim);
}

export function byDimWork(count: number, queries: number, dim: number, whiten: boolean): number {
  const fitting = whiten ? 0 : count * WORK.product(dim);
  const ranking = 2 * count * queries * rankingWork(narrowerDims(dim));
  return fitting + WORK.eigenvectors(dim) + (count + queries) * WORK.product(dim) + ranking;
}

async function* scoresOf(scoring: Scoring, trial: Trial, dims: number[]): Stage<SearchScores[]> {
  const standings = yield* rankAnswers(scoring, trial, dims);
  return await Promise.all(standings.map((blocks) => scoring.call("scoreSearch", { blocks })));
}

/**
 * The trial's own coordinates already serve one method: truncation or, once whitening has turned
 * them into principal directions, PCA. The other needs one more map of the `given` rows.
 */
export async function* scoresByDim(
  { engine, scoring }: { engine: Engine; scoring: Scoring },
  given: { keys: Keys; queries: Keys },
  trial: Trial & { keys: PreparedKeys },
  whole: SearchScores,
): Stage<ScoresAtDim[]> {
  const { dim, rows, mean, map: whitening } = trial.keys;
  const dims = narrowerDims(dim);
  const own = yield* scoresOf(scoring, trial, dims);

  const scatter = trial.keys.scatter ?? (yield* scatterOf(engine, given.keys, rows, mean));
  const work = WORK.eigenvectors(dim);
  const name = whitening ? "nestedWhiteningMap" : "principalMap";
  const fit = { mean, map: await scoring.call(name, { scatter }, callOptions(work)) };
  yield work;
  const keys = yield* remapped(engine, given.keys, rows, fit);
  const queries = yield* remapped(engine, given.queries, trial.queries.rows, fit);
  const other = yield* scoresOf(scoring, { ...trial, keys, queries }, dims);

  const [pca, truncation] = whitening ? [own, other] : [other, own];
  return [...dims, dim].map((size, at) => ({
    dim: size,
    pca: pca[at] ?? whole,
    truncation: truncation[at] ?? whole,
  }));
}
