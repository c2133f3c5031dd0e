import { choice } from "./params.ts";
import type { Param } from "./params.ts";

/**
 * Lets a page draw one idea of a figure that has several. The parameter is always named `show`,
 * and comes last, so that the columns of earlier exports keep their places.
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
    options: ["all" as const, ...settings.parts].map((value) => ({ value, label: value })),
  });
}
