import type { Capacity } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { label, segment, textWidth } from "../../kit/draw/marks.ts";
import { scaleLog } from "../../kit/draw/scales.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { clamp } from "../../kit/figure/params.ts";
import { doublings, MOST_MEMORIES, storeLabel } from "../../kit/stores/params.ts";
import { roughly, tally } from "../../kit/text/format.ts";

export const RULER_HEIGHT = 76;
export const FEWEST_MEMORIES = 2;
const INSET = 12;

/** Two significant digits read better under a moving finger than 1,873. */
function tidy(memories: number): number {
  return clamp(Math.round(Number(memories.toPrecision(2))), FEWEST_MEMORIES, MOST_MEMORIES);
}

/** A slider for the memories along the bottom, marked where each store is full. */
export function ruler(
  memories: number,
  reached: number,
  limits: readonly Capacity[],
  frame: Frame,
): SVGTemplateResult {
  const { width, narrow } = frame;
  const y = frame.height - RULER_HEIGHT + 36;
  const x = scaleLog([FEWEST_MEMORIES, MOST_MEMORIES], [INSET, width - INSET], { clamp: true });
  const valueAt = (at: number): number => tidy(x.invert(at));
  frame.handle({ param: "memories", x: x(memories), y, sideways: true, valueAt });
  for (const stop of doublings(FEWEST_MEMORIES, MOST_MEMORIES, 1).map(tidy)) {
    frame.reading({ x: x(stop), y, text: `Store ${tally(stop)}`, choose: { memories: stop } });
  }

  const size = narrow ? 15 : 17;
  const count = reached < memories ? `${tally(reached)} so far…` : `${tally(memories)} memories`;
  const half = textWidth(count, size) / 2;
  const full = limits.flatMap(({ store, capacity }) =>
    capacity === null ? [] : { store, capacity },
  );
  const marks = full.map(({ store, capacity }) => {
    const at = x(capacity);
    // The first two are close together, and the last is near the end.
    const anchor = store === "outer-product" || store === "softmax" ? "end" : "start";
    const textX = at + (anchor === "end" ? 4 : -4);
    const fill = storeColour(store);
    return svg`<path d="M${at.toFixed(1)},${y + 5}l4.5,8h-9z" fill=${fill}></path>
      ${label(textX, y + 23, narrow ? roughly(capacity) : `${storeLabel(store)} ${roughly(capacity)}`, { anchor, fill })}`;
  });

  const bar = (to: number, fill: string): SVGTemplateResult =>
    svg`<rect x=${INSET} y=${y - 2} width=${to - INSET} height="4" rx="2" fill=${fill}></rect>`;
  return svg`${bar(width - INSET, colour.faint)}${bar(x(reached), colour.accent)}
    ${full.length > 0 ? label(0, y + 23, narrow ? "Full at" : "Full at:", { fill: colour.muted, italic: true }) : nothing}${marks}
    <circle cx=${x(memories)} cy=${y} r="9.5" fill=${colour.accent}></circle>
    ${segment(x(memories) - 2, y - 4, x(memories) - 2, y + 4, { stroke: colour.paper })}
    ${segment(x(memories) + 2, y - 4, x(memories) + 2, y + 4, { stroke: colour.paper })}
    ${label(clamp(x(memories), half, width - half), y - 23, count, { anchor: "middle", size, bold: true })}`;
}
