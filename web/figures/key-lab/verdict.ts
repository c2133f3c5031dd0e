/** What every drawing of the lab starts with. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Report } from "../../engine/keys/report.ts";
import { label, textWidth } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { tally, whole } from "../../kit/text/format.ts";

export const VERDICT_HEIGHT = 66;

/** The answer to the lab's question, in a line. */
export function verdictOf({ stores, count }: Report): string {
  const held = (name: string): string => {
    const { capacity, extrapolated } = stores.find(({ store }) => store === name) ?? stores[0];
    return capacity === null || extrapolated ? `more than ${whole(count)}` : tally(capacity);
  };
  const [linear, sharp] = ["outer-product", "softmax"].map(held);
  return linear === sharp
    ? `A matrix and attention hold ${sharp}`
    : `A matrix holds ${linear}; attention, ${sharp}`;
}

export function verdict(answer: string, details: string[], { width }: Frame): SVGTemplateResult {
  const size = Math.min(15, Math.floor(width / textWidth(answer, 1.05)));
  return svg`${label(0, 10, answer, { bold: true, size })}
    ${details.map((line, at) => label(0, 30 + 16 * at, line, { fill: colour.muted }))}`;
}
