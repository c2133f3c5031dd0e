/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { loadWorld } from "../../kit/world/world.ts";
import { countOf, requestOf, type Count } from "./run.ts";

export default async function record(model: LanguageModel): Promise<Count> {
  return countOf(await model.run("census", requestOf(await loadWorld())));
}
