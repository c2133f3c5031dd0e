/** The facts that are written, those that should survive, and what the reader can set. */
import { siteOf, type Depths } from "../../engine/model/editing.ts";
import { choice, count, type Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { subjectParam } from "../../kit/model/sentence.ts";
import { RECORDED_SHAPE } from "../../kit/model/shape.ts";
import { landmarks, QUESTION, type Town, type World } from "../../kit/world/world.ts";

/** The facts that are written, and where a model of these depths takes them. */
export function factsFor(depths: Depths): { pattern: string; layer: number } {
  const { layer } = siteOf(depths, { under: "subject" });
  return { pattern: QUESTION, layer };
}

export const FACTS = factsFor(RECORDED_SHAPE);

/** The invented towns take these in turn. Each is one token. */
export const COUNTRIES =
  "France Spain Italy Germany Russia China India Japan Brazil Mexico Canada Egypt Kenya Turkey Sweden Poland".split(
    " ",
  );

/** Those of them that the model places at first are its old facts. */
export const realTowns = (world: World): Town[] => landmarks(world, 180, 30);

/** How many facts have been written at each test. */
export const SIZES = [16, 32, 64, 128, 256, 512, 1024, 1536, 2048, 4096];

export const params = {
  sentence: text({
    label: "An old fact to watch",
    about: "A prompt that is asked again at each size",
    hint: "Type the start of a sentence",
    labelled: true,
    place: "folded",
    initial: "The capital of Mongolia is the city of",
  }),
  subject: subjectParam("folded"),
  store: choice({
    label: "Store on the map",
    initial: "keeping",
    drawOnly: true,
    options: [
      { value: "outer-product", label: "Outer product" },
      { value: "least-squares", label: "Least squares" },
      { value: "keeping", label: "Keeping old keys" },
    ],
  }),
  facts: count({
    label: "Facts M",
    about: `The size that is picked out: ${SIZES.join(", ")}`,
    min: SIZES[0],
    max: SIZES[SIZES.length - 1],
    stops: SIZES,
    initial: 1024,
    drawOnly: true,
  }),
};

export type Settings = Values<typeof params>;
