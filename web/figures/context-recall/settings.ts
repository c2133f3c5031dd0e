import { show } from "../../kit/figure/host-params.ts";
import { count, flag, type Values } from "../../kit/figure/params.ts";
import { text } from "../../kit/figure/text.ts";
import { oneOf } from "../../kit/model/shape.ts";

/** How many pairs the context holds at each test. */
export const SIZES = [16, 32, 64, 128, 256];

/** How many heads are blinded in each trial, and how many tokens they still see. */
export const BLINDED = [0, 1, 2, 3, 5];
export const WINDOW = 16;

/** The tasks that have a recording, by the name on their button. */
export const EXAMPLES = {
  "Anna’s cup": { line: "{name}'s {thing},", reminded: true },
  "Anna: cup": { line: "{name}: {thing},", reminded: true },
  "No reminder": { line: "{name}'s {thing},", reminded: false },
};

export const params = {
  line: text({
    label: "How each pair is written",
    about: "A line that holds {name} and then {thing}",
    labelled: true,
    initial: EXAMPLES["Anna’s cup"].line,
  }),
  pairs: count({
    label: "Pairs",
    about: `The size that is opened: ${SIZES.join(", ")}`,
    min: SIZES[0],
    max: SIZES[SIZES.length - 1],
    stops: SIZES,
    initial: 64,
    drawOnly: true,
  }),
  blind: count({
    label: "Heads blinded",
    about: `How many of those with most weight on the target see only the last ${WINDOW} tokens: ${BLINDED.join(", ")}`,
    min: 0,
    max: BLINDED[BLINDED.length - 1],
    stops: BLINDED,
    initial: 0,
    drawOnly: true,
  }),
  reminded: flag({
    label: "Repeat four pairs first",
    about: "Whether the question follows “Again:” and four other pairs",
    initial: true,
    place: "folded",
    drawn: true,
  }),
  layer: oneOf("layers", {
    label: "Layer",
    initial: 18,
    drawOnly: true,
    place: "folded",
    drawn: true,
  }),
  head: oneOf("heads", {
    label: "Head",
    initial: 7,
    drawOnly: true,
    place: "folded",
    drawn: true,
  }),
  show: show({ about: "basics leaves out the chart of the best ratio", parts: ["basics"] }),
};

export type Settings = Values<typeof params>;
