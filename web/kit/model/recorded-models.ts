/** The models that figures have recordings of. */
import { choice, type Param } from "../figure/params.ts";

/** The one that the page offers, and that the captions speak of. */
export const RECORDED_MODEL = "SmolLM2-135M";

/** Smallest first. The others are recorded from these commits. */
export const MODELS = {
  gpt2: { name: "GPT-2", source: "openai-community/gpt2@607a30d783dfa663caf39e06633721c8d4cfcd7e" },
  "smollm2-135m": { name: RECORDED_MODEL, source: undefined },
  "smollm2-360m": {
    name: "SmolLM2-360M",
    source: "HuggingFaceTB/SmolLM2-360M@f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
  },
};

export type ModelId = keyof typeof MODELS;

export const USUAL = "smollm2-135m";

export function modelParam<const Id extends ModelId>(
  ids: readonly Id[],
  place: "main" | "folded",
): Param<Id> {
  return choice<Id>({
    label: "Model",
    about: "Whose recording is shown. Only the default gives way to the page’s live model.",
    initial: USUAL as Id,
    place,
    options: ids.map((value) => ({ value, label: MODELS[value].name })),
  });
}
