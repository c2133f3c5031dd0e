/** What scripts/record.ts writes to recordings.json. */
import { REACH } from "../../engine/model/facts.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { unpacked } from "../../engine/runtime/arrays.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { knownFacts } from "../../kit/model/known-facts.ts";
import { filled } from "../../kit/model/sentence.ts";
import { handoverOf, keyOf, runTrace, spoilingOf, type Run, type View } from "./run.ts";
import { EXAMPLES } from "./settings.ts";

type Fact = Parameters<typeof spoilingOf>[0];

// These have no button, but the article or its published links name them.
export const EIFFEL = {
  sentence: "The {} stands in the city of",
  subject: "Eiffel Tower",
  other: "Kremlin",
};
const BRAZIL = { sentence: "The official language of {} is", subject: "Brazil", other: "Egypt" };
export const MESSI = {
  sentence: "{} plays the sport of",
  subject: "Lionel Messi",
  other: "Roger Federer",
};

/** These are traced with noise as well, and in GPT-2. */
export const COMPARED: Fact[] = [EXAMPLES.Kenya, EXAMPLES.Darwin];
export const NOISY = COMPARED.map((fact): Fact => ({ ...fact, spoil: "noise" }));

/** By `keyOf` their spoiling. The views share all but `restored`. */
export type Traces = Record<string, Omit<Run, "restored"> & { restored: Record<View, number[][]> }>;

export interface Recorded {
  traces: Traces;
  /** Where other facts are handed to the last token. */
  survey: { prompt: string; handover: number | null }[];
}

export async function tracesOf(model: LanguageModel, facts: Fact[]): Promise<Traces> {
  const traces: Traces = {};
  for (const spoiling of facts.map(spoilingOf)) {
    const restored = {} as Record<View, number[][]>;
    for (const view of Object.keys(REACH) as View[]) {
      const run = await finished(runTrace(model, spoiling, { view, answer: "" }));
      restored[view] = run.restored;
      traces[keyOf(spoiling)] = { ...run, restored };
    }
  }
  return traces;
}

export default async function record(model: LanguageModel): Promise<Recorded> {
  const traces = await tracesOf(model, [
    ...Object.values(EXAMPLES),
    EIFFEL,
    BRAZIL,
    MESSI,
    ...NOISY,
  ]);
  const survey: Recorded["survey"] = [];
  for (const { prompt, template, other } of knownFacts(3)) {
    const against = filled(template, other.subject);
    const trace = unpacked(await model.run("trace", { prompt, against }));
    survey.push({ prompt, handover: handoverOf(trace, model.config.layers) ?? null });
  }
  return { traces, survey };
}
