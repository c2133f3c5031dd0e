/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { params } from "./settings.ts";

import { runFill, type Run } from "./run.ts";
import { VALUES } from "./values.ts";

export default function record(model: LanguageModel): Promise<Run> {
  return finished(runFill(model, VALUES, params.sentence.initial));
}
