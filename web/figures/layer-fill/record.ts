/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import prepared from "./prepared.json" with { type: "json" };
import { runFill, type Run } from "./run.ts";
import { params } from "./settings.ts";

export default function record(model: LanguageModel): Promise<Run> {
  return finished(runFill(model, prepared.parts, params.sentence.initial));
}
