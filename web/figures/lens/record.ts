/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { runLens, type Run } from "./run.ts";
import { EXAMPLES, NIGERIA } from "./settings.ts";

export type Recorded = Record<string, Run>;

export default async function record(model: LanguageModel): Promise<Recorded> {
  const runs: Recorded = {};
  const prompts = [...Object.values(EXAMPLES), NIGERIA];
  for (const prompt of prompts) {
    runs[prompt] = await finished(runLens(model, prompt, ""));
    // A better wording is one press away.
    const { wording } = runs[prompt].answers;
    if (wording) prompts.push(prompt + wording.ending);
  }
  return runs;
}
