/** The likeliest next tokens, as bars. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Candidate } from "../../engine/model/language-model.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { lettered, quotedToken, spelled } from "../../kit/model/tokens.ts";
import { chance } from "../../kit/text/format.ts";
import { wordWidth } from "../../kit/text/words.ts";

const NAMES = 112;
const NUMBERS = 50;

/** A bar's track stands for 100%, so that bars can be compared from one prompt to the next. */
export function candidateBars(
  next: readonly Candidate[],
  prompt: string,
  box: Box,
  frame: Frame,
): SVGTemplateResult[] {
  const pitch = (box.bottom - box.top) / next.length;
  const left = box.left + NAMES;
  const room = box.right - NUMBERS - left;
  return next.map((candidate, rank) => {
    const { text, bytes, probability } = candidate;
    const top = box.top + rank * pitch;
    const y = top + pitch / 2;
    const length = Math.max(1, probability * room);
    frame.reading({
      x: left + length,
      y,
      area: { ...box, top, bottom: top + pitch },
      text: `${quotedToken(candidate)}, ${chance(probability)}\n${bytes ? "Only part of a character" : "Press to add it"}`,
      ...(!bytes && { choose: { prompt: prompt + text } }),
    });
    const bar = (width: number, fill: string): SVGTemplateResult =>
      svg`<rect x=${left} y=${y - 6} width=${width.toFixed(1)} height="12" rx="2" fill=${fill}></rect>`;
    const bold = rank === 0;
    const name = spelled(candidate);
    const chip = Math.max(26, Math.min(NAMES - 16, wordWidth(name, 14)) + 10);
    return svg`<rect x=${box.left} y=${y - 11} width=${chip.toFixed(1)} height="22" rx="4" fill=${colour.wash}></rect>
      ${label(box.left + chip / 2, y - 1, lettered(name, NAMES - 16, 14), { anchor: "middle", size: 14, bold })}
      ${bar(room, colour.wash)}${bar(length, colour.accent)}
      ${label(box.right, y, chance(probability), { anchor: "end", bold, fill: bold ? colour.ink : colour.muted })}`;
  });
}
