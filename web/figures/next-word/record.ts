/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { EXAMPLES } from "./settings.ts";
import { runPrompt, type Run } from "./run.ts";

const PRESSED = 3;

export default async function record(model: LanguageModel): Promise<Record<string, Run>> {
  const runs: Record<string, Run> = {};
  const add = async (prompt: string): Promise<Run> =>
    (runs[prompt] = await finished(runPrompt(model, prompt)));
  for (const prompt of Object.values(EXAMPLES)) {
    // The caption invites the reader to press these.
    for (const { text } of (await add(prompt)).next.slice(0, PRESSED)) await add(prompt + text);
  }
  return runs;
}
