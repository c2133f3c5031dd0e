/** A stack of edits, and what it does. The figure and its recordings both come from here. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { editRequest, reviewRequest, writtenOf, type Review } from "../../engine/model/editing.ts";
import type { Method, ReviewRow, Verdict, Written } from "../../engine/model/facts.ts";
import type { Leak } from "#generated/model/bindings.ts";
import { Cache } from "../../engine/runtime/cache.ts";
import { finished } from "../../engine/runtime/flow.ts";
import type { Watch } from "../../kit/load/once.ts";
import { rounded, watching } from "../../kit/model/answer.ts";
import { placeAgain, type Towns } from "./towns.ts";
import { subjectsIn, TESTED, type Plan } from "./plan.ts";

const CONTINUED_TOKENS = 10;
/** Of one edit's. */
const REVIEW_WORK = 0.4;
const LEAK_WORK = 0.2;
const MAP_WORK = 1;

/** Its later parts are null until they are known. */
export interface Run {
  /** The edit under way, or once they are made, the latest. */
  edit: (Pick<Method, "layer" | "under"> & { number: number; search: number[] }) | null;
  outcome: (Verdict & Pick<Written, "tokens" | "token"> & { facts: number; missed: number }) | null;
  /** It grows row by row. */
  card: ReviewRow[];
  /** The edited subject comes first. */
  leak: Leak[] | null;
  asked: { before: string; after: string } | null;
  /** Measured only for the map. */
  towns: Towns | null;
}

export const NOTHING: Run = {
  edit: null,
  outcome: null,
  card: [],
  leak: null,
  asked: null,
  towns: null,
};

const made = new Cache<Written>();
const reviews = new Cache<Review>();
const leaks = new Cache<Leak[]>();

/** `progress` counts edits. */
export async function* makeEdits(
  model: LanguageModel,
  { recipes }: Plan,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run, Written[]> {
  const edits: Written[] = [];
  for (const [i, recipe] of recipes.entries()) {
    const key = [model.name, recipes.slice(0, i + 1)];
    const { layer, under } = recipe;
    const making = watching(model.states("edit", editRequest(recipe, edits), signal), (state) => {
      progress?.(i + state.progress);
      return {
        ...NOTHING,
        edit: { layer, under, number: i + 1, search: [...(state.result?.search ?? [])] },
      };
    });
    edits.push(made.get(key) ?? writtenOf(yield* making, recipe, model.config));
    made.set(key, edits[i]);
  }
  return edits;
}

async function ask(
  model: LanguageModel,
  prompt: string,
  edits: Written[],
  signal?: AbortSignal,
): Promise<Run["asked"]> {
  if (prompt === "") return null;
  const options = { tokens: CONTINUED_TOKENS, signal };
  const before = await finished(model.continuation(prompt, options));
  return { before, after: await finished(model.continuation(prompt, { ...options, edits })) };
}

export async function* runEdits(
  model: LanguageModel,
  plan: Plan,
  mapped: boolean,
  { signal, progress }: Watch = {},
): AsyncGenerator<Run> {
  const { recipes, mended, questions } = plan;
  const count = recipes.length;
  if (count === 0) {
    yield { ...NOTHING, asked: await ask(model, plan.ask, [], signal) };
    return;
  }
  const work = count + REVIEW_WORK + LEAK_WORK + (mapped ? MAP_WORK : 0);
  const report = (done: number): void => progress?.(done / work);
  const edits = yield* makeEdits(model, plan, { signal, progress: report });
  const [edit, { layer, under }] = [edits[count - 1], recipes[count - 1]];
  const { tokens, token, search, probability, learned, facts } = edit;
  const missed = facts.filter((fact) => !fact.learned).length;
  const run: Run = rounded({
    ...NOTHING,
    edit: { layer, under, number: count, search },
    outcome: { probability, learned, tokens, token, facts: facts.length, missed },
  });

  const prompts = [...new Set([...mended, ...questions])];
  const reviewing = watching(
    model.states("review", reviewRequest(edits, prompts), signal),
    (state) => {
      report(count + REVIEW_WORK * state.progress);
      return { ...run, card: (state.result?.rows ?? []) as ReviewRow[] };
    },
  );
  const review = reviews.get([model.name, recipes, prompts]) ?? ((yield* reviewing) as Review);
  reviews.set([model.name, recipes, prompts], review);
  run.card = review.rows;

  const fact = facts[facts.length - 1];
  const suited = review.kind === "country" ? subjectsIn(TESTED) : review.neighbours;
  const others = plan.tested.length > 0 ? plan.tested : suited;
  if (!leaks.get([model.name, recipes, others])) yield { ...run };
  run.leak = await leaks.obtain([model.name, recipes, others], async () => {
    const options = {
      ...fact,
      pattern: fact.template,
      underSubject: under === "subject",
      others,
      edits: edits.slice(0, -1),
      edit,
    };
    const progress = (share: number): void => report(count + REVIEW_WORK + LEAK_WORK * share);
    return rounded(await model.run("leak", options, { signal, progress }));
  });
  run.asked = await ask(model, plan.ask, edits, signal);
  yield { ...run };
  if (!mapped) return;
  const watch = {
    signal,
    progress: (share: number): void => report(work - MAP_WORK * (1 - share)),
  };
  for await (const towns of placeAgain(model, recipes, edits, watch)) yield { ...run, towns };
}

/** Of the other subjects, those whose likeliest token is not what it was. */
export function moved(leak: readonly Leak[]): Leak[] {
  return leak.slice(1).filter(({ before, after }) => before.id !== after.id);
}
