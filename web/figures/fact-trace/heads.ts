/** One layer's heads at the last token: where each looks, and what each restores alone. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { type Box, heading } from "../../kit/draw/axes.ts";
import { label, trace } from "../../kit/draw/marks.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { quotedWord } from "../../kit/model/following.ts";
import { chance, percent } from "../../kit/text/format.ts";
import { hidesAnswer, shareRestored, subjectOf, type Run } from "./run.ts";

const NAMES = 20;
const NUMBER = 46;
const SMALL = { size: 12, fill: colour.muted };

export function headBars(run: Run, layer: number, box: Box, frame: Frame): SVGTemplateResult {
  const { heads, answer } = run;
  const title = heading(box, `The heads of layer ${layer}`, "at the last token");
  if (!heads)
    return svg`${title}${label(box.left, box.top + 32, "They are measured after the map.", SMALL)}`;
  const top = box.top + 42;
  const pitch = (box.bottom - top) / heads.restored[layer].length;
  // With many heads, the numbers would collide. Each row still has its reading.
  const crowded = pitch < 12;
  const half = (box.right - box.left - NAMES) / 2;
  const [first, second] = [box.left + NAMES + 14, box.left + NAMES + half + 14];
  const room = half - NUMBER - 14;
  const bar = (x: number, y: number, share: number, stroke: string, text: string): unknown => {
    const width = Math.min(12, Math.max(pitch - 5, pitch / 2));
    return svg`${trace(`M${x},${y}h${room}`, { stroke: colour.wash, width })}
      ${share > 0.004 ? trace(`M${x},${y}h${(Math.min(1, share) * room).toFixed(1)}`, { stroke, width }) : nothing}
      ${crowded ? nothing : label(x + room + 5, y, text, share > 0.05 ? { size: 12 } : SMALL)}`;
  };
  // Weight on a subject that is only the first token cannot be told from resting.
  const rests = subjectOf(run)[1] === 0;
  const rows = heads.restored[layer].map((restored, head) => {
    const y = top + (head + 0.5) * pitch;
    const weight = (rests ? heads.resting : heads.onSubject)[layer][head];
    const where = rests
      ? "on the first token, which is the subject, but also where idle heads rest"
      : `on the subject, and ${percent(heads.resting[layer][head])} resting on the first token`;
    frame.reading({
      x: first + weight * room,
      y,
      area: { ...box, top: y - pitch / 2, bottom: y + pitch / 2 },
      text: `Layer ${layer}, head ${head}: ${percent(weight)} ${where}\nRestored alone, ${quotedWord(answer)} gets ${chance(restored)}`,
    });
    return svg`${head % Math.ceil(12 / pitch) > 0 ? nothing : label(box.left + 14, y, String(head), { ...SMALL, anchor: "middle" })}
      ${bar(first, y, weight, rests ? colour.rule : storeColour("softmax"), percent(weight))}
      ${bar(second, y, hidesAnswer(run) ? shareRestored(run, restored) : 0, colour.target, chance(restored))}`;
  });
  const y = box.top + 32;
  return svg`${title}${label(box.left, y, "Head", SMALL)}${label(first + 2, y, rests ? "Resting on token 0" : "Weight on subject", SMALL)}
    ${label(second, y, "Restores alone", SMALL)}${rows}`;
}
