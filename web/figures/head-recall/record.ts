/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { runHeads, type Run } from "./run.ts";
import { EXAMPLES } from "./settings.ts";

export type Recorded = Record<string, Run>;

export default async function record(model: LanguageModel): Promise<Recorded> {
  const runs: Recorded = {};
  for (const { sentence } of Object.values(EXAMPLES))
    runs[sentence] = await finished(runHeads(model, sentence));
  return runs;
}
