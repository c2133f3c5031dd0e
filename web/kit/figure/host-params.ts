/** The two parameters that the host knows by name. */
import { type Param, choice } from "./params.ts";

/** How far a figure's long work has been taken. A number is the step at which it is paused. */
export type RunSetting = "off" | "on" | "reset" | number;

const WORDS = ["off", "on", "reset"] as const;
const LABELS = { off: "not asked for", on: "complete", reset: "not begun" };

/** The parameter of every figure that has a run button, so that links and phrases carry the run. */
export const RUN_PARAM: Param<RunSetting> = {
  label: "Run",
  about: "on runs to the end, reset shows the start, and a number pauses at that step",
  initial: "off",
  place: "none",
  drawOnly: true,
  when: ({ run }) => run !== "off",
  control: {
    kind: "buttons",
    options: WORDS.map((value) => ({ value, label: LABELS[value] })),
    multiple: false,
  },
  accepts: "off, on, reset or a step",
  parse(text) {
    const asked = text.trim().toLowerCase();
    const value = /^\d{1,9}$/.test(asked) ? Number(asked) : WORDS.find((word) => word === asked);
    return { value: value ?? "off", exact: value !== undefined };
  },
  format: String,
};

/**
 * Lets a page draw one idea of a figure that has several. The parameter is always named `show`.
 * Its parts have no labels: what tells a reader which is drawn is the figure's `wordsFor`.
 */
export function show<const T extends string>(settings: {
  about: string;
  parts: readonly T[];
}): Param<T | "all"> {
  return choice<T | "all">({
    ...settings,
    label: "Showing",
    initial: "all",
    place: "none",
    drawOnly: true,
    when: (values) => values.show !== "all",
    options: ["all" as const, ...settings.parts].map((value) => ({ value, label: "" })),
  });
}
