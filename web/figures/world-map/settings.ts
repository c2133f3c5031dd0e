import type { Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { modelParam } from "../../kit/model/recorded-models.ts";
import type { World } from "../../kit/world/world.ts";

/** Smaller towns are too many to multiply up: an error of one in a hundred would double the count. */
export const LEAST_COUNTED = 100_000;

export function countedIn({ bands }: World): number {
  return bands.reduce((sum, { least, towns }) => sum + (least >= LEAST_COUNTED ? towns : 0), 0);
}

export const params = {
  town: text({
    label: "Town",
    about: "A town to ask about, on the map or not",
    hint: "Type a town, or press a dot",
    labelled: true,
    initial: "Nairobi",
  }),
  model: modelParam(["gpt2", "smollm2-135m", "smollm2-360m"], "main"),
};

export type Settings = Values<typeof params>;
