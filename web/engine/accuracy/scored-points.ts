/** `measure` with a vocabulary or a write rule: the stores' sweep, and then the batches. */
import type { Point as RatioPoint } from "#generated/bindings.ts";
import type { Grade, SchemeName } from "#generated/scoring/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { scoringFor } from "../scoring/pool.ts";
import { streamPoints } from "../sweep/point-stream.ts";
import { gradeQuizzes } from "./grades.ts";
import { isStore, UNDECODED, type AccuracyOptions, type Point } from "./point.ts";

/** About the share of the time that the sweep takes. */
const SWEEP_SHARE = 0.15;

export async function scoredPoints(
  engine: Engine,
  { stores, vocabulary, valueDim, decay, ...sweep }: AccuracyOptions<SchemeName>,
  onProgress?: (progress: number) => void,
): Promise<Point<SchemeName>[]> {
  const scoring = scoringFor(engine);
  const plan = await scoring.call("planQuizzes", {
    stores,
    sweep: { ...sweep, stores: [] },
    decoding: { vocabulary, valueDim, decay },
  });

  const plain = { ...sweep, stores: stores.filter(isStore) };
  const swept = plain.stores.length > 0 ? SWEEP_SHARE : 0;
  let ratios: RatioPoint[] = [];
  for await (const { points, progress } of swept > 0 ? streamPoints(engine, plain) : []) {
    ratios = points;
    onProgress?.(swept * progress);
  }

  let grades: (Grade | undefined)[] = [];
  const heard = (progress: number): void => onProgress?.(swept + (0.99 - swept) * progress);
  for await (grades of gradeQuizzes(engine, scoring, plan, heard));
  onProgress?.(1);

  let next = 0;
  return plan.quizzes.map(({ quiz }, place) => ({
    ...(grades[place]?.point ?? ratios[next++]),
    store: quiz.scheme,
    ...(grades[place]?.decoded ?? UNDECODED),
  }));
}
