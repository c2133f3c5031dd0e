import { analyzeKeys, reportOf } from "../../../web/engine/keys/analyze.ts";
import type { Stage } from "../../../web/engine/keys/plan.ts";
import { prepare } from "../../../web/engine/keys/prepare.ts";
import type { Keys } from "../../../web/engine/keys/report.ts";
import { checkQuestions } from "../../../web/engine/keys/retrieval/questions.ts";
import { rankAnswers } from "../../../web/engine/keys/retrieval/ranks.ts";
import { trialOf } from "../../../web/engine/keys/retrieval/trial.ts";
import { survey } from "../../../web/engine/keys/survey.ts";
import { openEngine } from "../../../web/engine/runtime/pool.ts";
import { scoringFor } from "../../../web/engine/scoring/pool.ts";
import { gaussianKeys } from "../../unit/gaussian-keys.ts";

/** As in numpy_search.py. About two queries in three then find their key first. */
const NOISE = 4;

let [keys, queries]: Keys[] = [];

export function draw(count: number, asked: number, dim: number): void {
  keys = gaussianKeys(count, dim);
  queries = gaussianKeys(asked, dim, () => NOISE, 2026);
  queries.data.forEach((noise, at) => (queries.data[at] = noise + keys.data[at]));
}

async function resultOf<Result>(stage: Stage<Result>): Promise<Result> {
  for (;;) {
    const step = await stage.next();
    if (step.done) return step.value;
  }
}

/** `analyze` from the raw numbers to the scores, without the sweep, the stores and the pairs. */
export async function search(): Promise<number> {
  const engine = openEngine({ workers: 1 });
  const scoring = scoringFor(engine);
  const { dim, data } = keys;
  const settings = await engine.call("settleAnalysis", { settings: {}, dim, numbers: data.length });
  const asked = await checkQuestions(engine, keys, { queries });
  const { rows } = await resultOf(survey(engine, keys));
  const unit = await resultOf(prepare(engine, keys, rows, settings));
  const trial = await resultOf(trialOf(engine, unit, asked));
  const [blocks] = await resultOf(rankAnswers(scoring, trial, [dim]));
  await scoring.call("worstConfusions", { blocks, most: settings.pairs });
  return (await scoring.call("scoreSearch", { blocks })).top1;
}

export async function wholeReport(): Promise<void> {
  await reportOf(analyzeKeys(openEngine({ workers: 1 }), keys, { queries }));
}
