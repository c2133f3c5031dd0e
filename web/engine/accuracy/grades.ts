/** Runs the batches of a plan, which cpp/accuracy/plan.hpp makes. */
import type { Matrix } from "#generated/bindings.ts";
import type { Asking, Grade, Marks, Quiz, QuizPlan } from "#generated/scoring/bindings.ts";
import { BATCH_QUERIES } from "#generated/scoring/catalogue.ts";
import type { Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import type { Scoring } from "../scoring/pool.ts";
import { RunningSums } from "../sweep/running-sums.ts";

type Probes = Matrix<Float32Array>;

/** Least squares weighs each key in the light of all the others, so it takes a pass beforehand. */
async function solve(engine: Engine, scoring: Scoring, quiz: Quiz, trial: number): Promise<Probes> {
  const options = { ...quiz.setup, stores: ["least-squares"] as const, memories: [quiz.memories] };
  const plan = await engine.call("planSweep", options);
  const sums = new RunningSums(engine, plan, trial);
  const steps = inOrder(engine, plan.steps, (step) =>
    sums.take(step, step.targets.length > 0 ? plan.targets : []),
  );
  let runs: Float64Array = new Float64Array();
  for await (const taken of steps) runs = taken.at(0) ?? runs;
  const long = plan.steps.some(({ slow }) => slow);
  return await scoring.call("leastSquaresProbes", { quiz, trial, runs }, { long });
}

function rowsOfBatch({ data, dim }: Probes, batch: number): Probes {
  const size = BATCH_QUERIES * dim;
  return { data: data.slice(batch * size, (batch + 1) * size), dim };
}

interface Batch {
  place: number;
  trial: number;
  batch: number;
  /** Its share of all the work. */
  share: number;
  solved: Promise<Probes> | undefined;
}

function* listBatches(engine: Engine, scoring: Scoring, plan: QuizPlan): Generator<Batch> {
  const total = plan.quizzes.reduce((sum, { multiplyAdds }) => sum + multiplyAdds, 0);
  for (const [place, { quiz, batches, multiplyAdds }] of plan.quizzes.entries()) {
    const share = multiplyAdds / total / batches / plan.trials;
    for (let trial = 0; batches > 0 && trial < plan.trials; trial++) {
      const solved =
        quiz.scheme === "least-squares" ? solve(engine, scoring, quiz, trial) : undefined;
      for (let batch = 0; batch < batches; batch++) yield { place, trial, batch, share, solved };
    }
  }
}

/**
 * After each quiz, gives the grades so far at their places in the plan. `onProgress` hears more
 * often, since one batch may be long.
 */
export async function* gradeQuizzes(
  engine: Engine,
  scoring: Scoring,
  plan: QuizPlan,
  onProgress?: (progress: number) => void,
): AsyncGenerator<(Grade | undefined)[]> {
  let progress = 0;
  async function ask({ place, trial, batch, share, solved }: Batch): Promise<[number, Marks]> {
    const where = { quiz: plan.quizzes[place].quiz, trial, batch };
    let from: { solved?: Probes; asking?: Asking } = solved
      ? { solved: rowsOfBatch(await solved, batch) }
      : {};
    for (let done = 0; ;) {
      const step = await scoring.call("askBatch", { ...where, ...from });
      progress = Math.min(1, progress + share * (step.progress - done));
      onProgress?.(progress);
      if (step.marks) return [place, step.marks];
      [from, done] = [{ asking: step.asking as Asking }, step.progress];
    }
  }

  const grades = plan.quizzes.map((): Grade | undefined => undefined);
  let marks: Marks[] = [];
  for await (const [place, more] of inOrder(scoring, listBatches(engine, scoring, plan), ask)) {
    const { quiz, batches } = plan.quizzes[place];
    if (marks.push(more) < batches * plan.trials) continue;
    grades[place] = await scoring.call("gradeQuiz", { quiz, marks });
    marks = [];
    yield [...grades];
  }
}
