/** What scripts/record.ts writes to recordings.json. */
import { unpacked } from "../../engine/runtime/arrays.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { knownFacts } from "../../kit/model/known-facts.ts";
import { filled } from "../../kit/model/sentence.ts";
import { EXAMPLES } from "./settings.ts";
import { REACH } from "../../engine/model/facts.ts";
import { handoverOf, runTrace, swapOf, type Run, type View } from "./run.ts";

export interface Recorded {
  /** By the two sentences, a line each. The views share all but `restored`. */
  swaps: Record<string, Omit<Run, "restored"> & { restored: Record<View, number[][]> }>;
  /** Where other facts are handed to the last token. */
  survey: { prompt: string; handover: number | null }[];
}

export default async function record(model: LanguageModel): Promise<Recorded> {
  const recorded: Recorded = { swaps: {}, survey: [] };
  for (const swap of Object.values(EXAMPLES).map(swapOf)) {
    const restored = {} as Record<View, number[][]>;
    for (const view of Object.keys(REACH) as View[]) {
      const run = await finished(runTrace(model, swap, view));
      restored[view] = run.restored;
      recorded.swaps[`${swap.prompt}\n${swap.against}`] = { ...run, restored };
    }
  }
  for (const { prompt, template, other } of knownFacts(3)) {
    const against = filled(template, other.subject);
    const trace = unpacked(await model.run("trace", { prompt, against }));
    recorded.survey.push({ prompt, handover: handoverOf(trace, model.config.layers) ?? null });
  }
  return recorded;
}
