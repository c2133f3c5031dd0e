import type { Box } from "../../kit/draw/axes.ts";

/** Both charts take these margins, so that their axes line up. */
export function plotIn({ left, right, top, bottom }: Box): Box {
  return { left: left + 42, right: right - 8, top: top + 48, bottom: bottom - 44 };
}
