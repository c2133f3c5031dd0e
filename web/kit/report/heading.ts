import { nothing, svg } from "lit-html";
import type { SVGTemplateResult } from "lit-html";
import type { Box } from "../draw/axes.ts";
import { label, textWidth } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";

/** A chart's title in the top 16 px of its box, with an aside at the right if there is room. */
export function heading(box: Box, title: string, aside = ""): SVGTemplateResult {
  const y = box.top + 8;
  const fits = aside !== "" && textWidth(title) + textWidth(aside, 12) < box.right - box.left;
  return svg`${label(box.left, y, title, { bold: true })}
    ${fits ? label(box.right, y, aside, { anchor: "end", fill: colour.muted, size: 12 }) : nothing}`;
}
