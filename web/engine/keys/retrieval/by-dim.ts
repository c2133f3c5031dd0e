/** Search with fewer dimensions, by PCA and by truncation. */
import type { SearchScores } from "#generated/scoring/bindings.ts";
import type { Engine } from "../../runtime/engine.ts";
import type { Scoring } from "../../scoring/pool.ts";
import { callOptions, WORK, type Stage } from "../plan.ts";
import { scatterOf, type Fit, type PreparedKeys } from "../prepare.ts";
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

type Given = Record<"keys" | "queries", Keys>;

async function* under(engine: Engine, given: Given, trial: Trial, fit: Fit): Stage<Trial> {
  const keys = yield* remapped(engine, given.keys, trial.keys.rows, fit);
  const queries = yield* remapped(engine, given.queries, trial.queries.rows, fit);
  return { ...trial, keys, queries };
}

/** The first `rows` rows of a matrix, and of each the first `dim` numbers. */
function corner<Numbers extends Float32Array | Float64Array>(
  whole: { data: Numbers; dim: number },
  dim: number,
  rows = whole.data.length / whole.dim,
): { data: Numbers; dim: number } {
  const data = whole.data.slice(0, rows * dim) as Numbers;
  for (let row = 1; row < rows; row++)
    data.set(whole.data.subarray(row * whole.dim, row * whole.dim + dim), row * dim);
  return { data, dim };
}

/**
 * The trial's own coordinates already serve one method: truncation or, once whitening has turned
 * them into principal directions, PCA. The other needs the `given` rows again.
 */
export async function* scoresByDim(
  { engine, scoring }: { engine: Engine; scoring: Scoring },
  given: Given,
  trial: Trial & { keys: PreparedKeys },
  whole: SearchScores,
): Stage<ScoresAtDim[]> {
  const { dim, rows, mean, map: whitening } = trial.keys;
  const dims = narrowerDims(dim);
  const own = yield* scoresOf(scoring, trial, dims);

  const scatter = trial.keys.scatter ?? (yield* scatterOf(engine, given.keys, rows, mean));
  const other: SearchScores[] = [];
  for (const size of whitening ? dims : [dim]) {
    const work = WORK.eigenvectors(size);
    const fitting = { scatter: corner(scatter, size, size) };
    const map = await (whitening
      ? engine.call("whiteningMap", fitting, callOptions(work))
      : scoring.call("principalMap", fitting, callOptions(work)));
    yield work;
    const cut = whitening
      ? { keys: corner(given.keys, size), queries: corner(given.queries, size) }
      : given;
    const mapped = yield* under(engine, cut, trial, { mean: mean?.slice(0, size), map });
    other.push(...(yield* scoresOf(scoring, mapped, whitening ? [size] : dims)));
  }

  const [pca, truncation] = whitening ? [own, other] : [other, own];
  return [...dims, dim].map((size, at) => ({
    dim: size,
    pca: pca[at] ?? whole,
    truncation: truncation[at] ?? whole,
  }));
}
