/** What every drawing of the lab starts with. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Report } from "../../engine/keys/report.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import { tally, whole } from "../../kit/text/format.ts";

export const VERDICT_HEIGHT = 66;

/** The answer to the lab's question, in a line. */
export function verdictOf({ stores, count }: Report): string {
  const held = (name: string): string => {
    const { capacity, extrapolated } = stores.find(({ store }) => store === name) ?? stores[0];
    return capacity === null || extrapolated ? `all ${whole(count)}` : tally(capacity);
  };
  return `A matrix keeps ${held("outer-product")} apart; attention, ${held("softmax")}`;
}

export function verdict(answer: string, details: string[]): SVGTemplateResult {
  return svg`${label(0, 10, answer, { bold: true, size: 15 })}
    ${details.map((line, at) => label(0, 30 + 16 * at, line, { fill: colour.muted }))}`;
}
