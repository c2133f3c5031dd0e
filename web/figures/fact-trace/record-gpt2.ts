import type { LanguageModel } from "../../engine/model/language-model.ts";
import { COMPARED, NOISY, tracesOf, type Recorded } from "./record.ts";

export default async function record(model: LanguageModel): Promise<Pick<Recorded, "traces">> {
  return { traces: await tracesOf(model, [...COMPARED, ...NOISY]) };
}
