import type { Checkpoint, LayerAnswers, LayerSize, RankBounds } from "#generated/bindings.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import { layerRun, followRun } from "../../engine/training/training.ts";
import {
  loadFacts,
  type FactsInput,
  type FactSource,
  type LoadedFacts,
} from "../../kit/facts/facts.ts";
import type { ComputeContext } from "../../kit/figure/figure.ts";

export interface Settings {
  facts: FactSource;
  qkDim: number;
  voDim: number;
  heads: number;
  threshold: number;
  frozen: "nothing" | "attention" | "embeddings";
  seed: number;
  subject: number;
  predicate: number;
  show: "all" | "learning" | "answer" | "ranks";
}

export type Progress = Omit<Checkpoint, "state" | "parameters">;

export interface FactTraining {
  facts: LoadedFacts;
  bounds: RankBounds;
  size: LayerSize;
  steps: number;
  history: Progress[];
  now: Progress;
  answers: LayerAnswers;
}

const STEPS_A_FRAME = { watched: 8, unwatched: 20 };
/** A tensor with more entries can take a phone over a second, so it waits for the button. */
const MOST_ENTRIES_UNASKED = 50_000;

export async function* factTraining(
  engine: Engine,
  values: Settings,
  { input, running, reset, progress }: ComputeContext<FactsInput>,
): AsyncGenerator<FactTraining> {
  const { qkDim, voDim, heads, threshold, frozen, seed } = values;
  const settings = {
    ...{ qkDim, voDim, heads, threshold, seed },
    frozenAttention: frozen === "attention",
    frozenEmbeddings: frozen === "embeddings",
  };
  const facts = await loadFacts(engine, values.facts, seed, input);
  const { database } = facts;
  const [bounds, size] = await Promise.all([
    engine.call("rankBounds", { database }),
    engine.call("layerSize", { database, settings }),
  ]);
  const run = layerRun(database, settings);
  const { steps } = run;
  const entries = database.answers.length * database.objects;
  const waits = reset || (!running && entries > MOST_ENTRIES_UNASKED);
  const checkpoints = followRun(
    engine,
    run,
    running ? STEPS_A_FRAME.watched : STEPS_A_FRAME.unwatched,
  );

  let history: Progress[] = [];
  for await (const checkpoint of checkpoints) {
    const { state, step, loss, recalled, confident } = checkpoint;
    const now = { step, loss, recalled, confident };
    history = [...history, now];
    progress(step / steps);
    // Unwatched, it shows its first steps and then only a few, so that a drag gets an early answer.
    const shown = running || waits || step === steps || step % 200 === STEPS_A_FRAME.unwatched;
    if (!shown) continue;
    const answers = await engine.call("askLayer", { database, settings, state });
    yield { facts, bounds, size, steps, history, now, answers };
    if (waits) return;
  }
}

export interface Candidate {
  object: number;
  probability: number;
  /** The direct path, then each head. */
  parts: number[];
}

/** What the layer says for one pair, most likely first. */
export function candidatesFor({ answers }: FactTraining, pair: number): Candidate[] {
  const paths = answers.parts.length / answers.candidates.length;
  return Array.from({ length: answers.listed }, (_, place) => {
    const at = pair * answers.listed + place;
    return {
      object: answers.candidates[at],
      probability: answers.probabilities[at],
      parts: [...answers.parts.subarray(at * paths, (at + 1) * paths)],
    };
  });
}

/** The layer's best guess for a fact, and the probability that it gives the right object. */
export function verdictOn(
  { answers, facts }: FactTraining,
  pair: number,
): { guess: number; probability: number } {
  const first = pair * answers.listed;
  const right = answers.candidates.indexOf(facts.database.answers[pair], first);
  return { guess: answers.candidates[first], probability: answers.probabilities[right] };
}

export interface Question {
  subject: number;
  predicate: number;
  pair: number;
}

/** The pair that the reader asked about. Settings count from 1, and may outlast a larger table. */
export function asked({ facts: { database } }: FactTraining, values: Settings): Question {
  const subject = values.subject > database.subjects ? 0 : values.subject - 1;
  const predicate = values.predicate > database.predicates ? 0 : values.predicate - 1;
  return { subject, predicate, pair: subject * database.predicates + predicate };
}
