import { finished } from "../../../web/engine/runtime/flow.ts";
import { startModel, type LanguageModel } from "../../../web/engine/model/language-model.ts";
import {
  editRequest,
  reviewRequest,
  writtenOf,
  depthsOf,
  siteOf,
} from "../../../web/engine/model/editing.ts";
import type { EditSite } from "../../../web/engine/model/facts.ts";
import { findModel } from "../../../web/engine/model/sources/find.ts";
import { runContext } from "../../../web/figures/context-recall/run.ts";
import { runFill } from "../../../web/figures/layer-fill/run.ts";
import { Counting } from "../../../web/figures/world-map/run.ts";
import { loadWorld } from "../../../web/kit/world/world.ts";
import prepared from "../../../web/figures/layer-fill/prepared.json" with { type: "json" };

export { millionKeyJob } from "../analyze/page.ts";

const TEMPLATE = "The capital of {} is the city of";
let model: LanguageModel;

export async function open(): Promise<void> {
  model = await startModel((await findModel({ source: `${location.origin}/model/` })).load, {
    threads: 1,
  });
}

/** The subject comes second, so nearly every cell must be run. */
export async function trace(): Promise<void> {
  const [prompt, against] = ["Mongolia", "France"].map(
    (subject) => `In ${subject}, the seat of the government is in`,
  );
  const { tokens } = await model.run("trace", { prompt, against, activation: "stream", reach: 0 });
  if (tokens.length !== 10) throw new Error(`The sentence has ${tokens.length} tokens`);
}

export async function edit(under: EditSite, subject: string): Promise<void> {
  const facts = [{ template: TEMPLATE, subject, answer: "Paris" }];
  const method = {
    ...siteOf(depthsOf(model), { under }),
    store: "least-squares" as const,
    keep: [],
    spare: [],
  };
  const recipe = { ...method, facts };
  const written = writtenOf(await model.run("edit", editRequest(recipe, [])), recipe, model.config);
  const { rows } = await model.run("review", reviewRequest([written], []));
  if (rows.length < 10 || rows[0].after !== " Paris")
    throw new Error(`${subject} was not moved to Paris`);
}

/** Gives the time to the first point, and the longest wait for any. */
export async function fill(): Promise<{ whole: number; first: number; longest: number }> {
  const times = [performance.now()];
  for await (const { points } of runFill(model, prepared.parts, "")) {
    if (points.length >= times.length) times.push(performance.now());
  }
  const waits = times.slice(1).map((time, i) => time - times[i]);
  return { whole: times.at(-1) - times[0], first: waits[0], longest: Math.max(...waits) };
}

/** Without a number of towns, it goes on through the invented names to the estimate. */
export async function census(towns = Infinity): Promise<void> {
  const counting = new Counting(model, await loadWorld());
  while (counting.count.said.length < towns && counting.state.progress < 1)
    await counting.advance();
  if (towns === Infinity && !counting.count.known) throw new Error("The census has no total");
  counting.drop();
}

export async function context(): Promise<void> {
  await finished(runContext(model, { line: "{name}'s {thing},", reminded: true }));
}
