import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Recall } from "#generated/bindings.ts";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label, segment } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import { decimal, roughly, significant, tally } from "../../kit/text/format.ts";

/** The gauge ends at twice the signal; an arrowhead says when the ratio is past that. */
const FULL_SCALE = 2;
const BAR = 12;

export function showRatio(ratio: number | null): string {
  if (ratio === null) return "–";
  if (ratio >= 10) return roughly(ratio);
  return ratio < 0.1 ? significant(ratio) : decimal(ratio);
}

export function verdict(ratio: number | null): string {
  if (ratio === 0) return "Recall is exact";
  return ratio !== null && ratio < 1 ? "Signal wins" : "Interference wins";
}

/** Interference beside the signal, and what that means. */
export function gauge(
  recall: Recall,
  memories: number,
  paint: string,
  box: Box,
  narrow: boolean,
): SVGTemplateResult {
  const { ratio, expectedRatio, capacity, reached } = recall;
  const { left, right, top } = box;
  const x = scaleLinear([0, FULL_SCALE], [narrow ? left + 80 : left, right - 8], { clamp: true });
  const [signalY, noiseY] = narrow ? [top + 32, top + 52] : [top + 126, top + 172];
  const size = ratio ?? FULL_SCALE;
  const tone = size >= 1 ? colour.target : colour.ink;
  const bar = (y: number, name: string, length: number, fill: string): SVGTemplateResult => svg`
    ${label(left, narrow ? y + BAR / 2 : y - 11, name, { fill: colour.muted })}
    <rect x=${x(0)} y=${y} width=${x(FULL_SCALE) - x(0)} height=${BAR} fill=${colour.wash}></rect>
    <rect x=${x(0)} y=${y} width=${x(length) - x(0)} height=${BAR} fill=${fill}></rect>
    ${length > FULL_SCALE ? svg`<path d="M${x(length) - 0.5},${y - 3}l8,${BAR / 2 + 3}l-8,${BAR / 2 + 3}z" fill=${fill}></path>` : nothing}`;

  const notes =
    reached < memories
      ? [`So far: the first ${tally(reached)}`]
      : [
          `Theory: ${showRatio(expectedRatio)}`,
          ...(capacity === null ? [] : [`Full at ${counted(capacity, "memory", tally)}`]),
        ];
  const words = narrow
    ? svg`${label(left, top + 14, svg`Interference ÷ signal <tspan font-size="16" font-weight="600">${showRatio(ratio)}</tspan>`)}
      ${label(right, top + 14, verdict(ratio), { anchor: "end", fill: tone, bold: true, size: 13 })}
      ${label(left, top + 82, notes.join(". ") + ".", { fill: colour.muted })}`
    : svg`${label(left, top + 8, "Interference ÷ signal")}
      ${label(left - 1, top + 46, showRatio(ratio), { size: 38, fill: tone })}
      ${label(left, top + 79, verdict(ratio), { fill: tone, bold: true, size: 15 })}
      ${notes.map((note, i) => label(left, top + 214 + 19 * i, note, { fill: colour.muted }))}`;

  return svg`${words}
    ${bar(signalY, "Signal", 1, colour.target)}${bar(noiseY, "Interference", size, paint)}
    ${segment(x(1), signalY - 4, x(1), noiseY + BAR + 4, { stroke: colour.ink, dashed: true })}`;
}
