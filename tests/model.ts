/** The real model, for the tests that need it. `npm test` fetches it before they run. */
import { defaultFolder, wholeFiles } from "../web/cli/model-cache.ts";
import { MODELS } from "../web/kit/model/recorded-models.ts";

/** The packed default model in the user's cache, or why tests must skip. In CI they fail. */
export function realModel(): { folder: string } | { missing: string } {
  if (wholeFiles(defaultFolder())) return { folder: defaultFolder() };
  const why = process.env.MM_MODEL_MISSING ?? `Run "node dist/lib/cli.js model" to fetch it.`;
  if (process.env.CI) throw new Error(`CI needs the real model. ${why}`);
  return { missing: `Needs the real model. ${why}` };
}

/** The other real models, at the commits that their references were made from. */
export const GPT2 = MODELS.gpt2.source;
export const SMOLLM2_360M = MODELS["smollm2-360m"].source;
