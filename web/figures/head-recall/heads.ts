/** Every head of one layer: how much it rests, and the token that it recalls most. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { heading, type Box } from "../../kit/draw/axes.ts";
import { label, trace } from "../../kit/draw/marks.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { lettered, quotedToken, spelled } from "../../kit/model/tokens.ts";
import { chance } from "../../kit/text/format.ts";
import { recalled, type Run } from "./run.ts";
import type { Settings } from "./settings.ts";

const SMALL = { size: 12, fill: colour.muted };
const LEAST_PITCH = 16;

export function headRows(
  { tokens, weights }: Run,
  open: Settings,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const all = weights[open.layer];
  const top = box.top + 40;
  // A model with more heads than fit shows those around the open one.
  const count = Math.min(all.length, Math.floor((box.bottom - top) / LEAST_PITCH));
  const from = Math.min(all.length - count, Math.max(0, open.head - Math.floor(count / 2)));
  const pitch = (box.bottom - top) / count;
  const [word, left, right] = [box.left + 26, box.left + 126, box.right - 4];
  const rows = all.slice(from, from + count).map((own, i) => {
    const head = from + i;
    const y = Number((top + (i + 0.5) * pitch).toFixed(1));
    const [best] = recalled(own);
    const chosen = head === open.head;
    const area = { ...box, top: y - pitch / 2, bottom: y + pitch / 2 };
    frame.reading({
      x: left,
      y,
      area,
      text: `Head ${head}: ${chance(own[best])} on ${quotedToken(tokens[best])}\nIt rests ${chance(own[0])} on the first token`,
      choose: { head },
    });
    const part = (start: number, end: number, stroke: string, opacity = 1): unknown =>
      trace(
        `M${(left + start * (right - left)).toFixed(1)},${y}H${(left + end * (right - left)).toFixed(1)}`,
        { stroke, width: 10, opacity },
      );
    return svg`${label(box.left + 14, y, String(head), { ...SMALL, anchor: "middle" })}
      ${label(word, y, lettered(spelled(tokens[best]), left - word - 4, 13), { size: 13, bold: own[best] >= 0.5, fill: own[best] < 0.1 ? colour.muted : colour.ink })}
      ${part(0, own[best], colour.target)}${part(own[best], 1 - own[0], storeColour("softmax"), 0.45)}${part(1 - own[0], 1, colour.faint)}
      ${chosen ? svg`<rect x=${box.left + 1} y=${area.top} width=${box.right - box.left - 2} height=${pitch} rx="4" fill="none" stroke=${colour.accent} stroke-width="1.5"></rect>` : nothing}`;
  });
  return svg`${heading(box, `The heads of layer ${open.layer}`)}${label(word, top - 10, "Recalls most", SMALL)}
    ${label(left, top - 10, "Its weight", { ...SMALL, fill: colour.target })}${label(right, top - 10, "Resting", { ...SMALL, anchor: "end" })}${rows}`;
}
