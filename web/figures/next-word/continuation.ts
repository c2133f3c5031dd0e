/** The end of the prompt and what the model makes of it, as running text. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import { lettered } from "../../kit/model/tokens.ts";
import { fitted, wordWidth } from "../../kit/text/words.ts";

/** Bold letters are wider. */
const BOLDNESS = 1.04;

function oneLine(text: string): string {
  return text.replace(/\n/g, "↵").replace(/[ \t]+/g, " ");
}

/** The last words of the prompt that fit `width`. */
function tail(prompt: string, width: number, size: number): string {
  const letters = [...oneLine(prompt.slice(-200))];
  const { length } = letters;
  while (wordWidth(letters.join(""), size) > width) letters.shift();
  const text = letters.join("");
  return letters.length < length ? `…${text.replace(/^\S* (?=.*\S)/, "")}` : text;
}

/** Fills lines from the first, so that a word which is added moves none before it. */
function linesOf(text: string, first: number, width: number, size: number): string[] {
  const lines = [""];
  const fits = (line: string): boolean =>
    BOLDNESS * wordWidth(line, size) <= (lines.length > 1 ? width : first);
  for (const word of text.match(/ ?[^ ↵]+↵*| ?↵+/g) ?? []) {
    const breaks =
      BOLDNESS * wordWidth(word, size) > width || (lines[0] === "" && !word.startsWith(" "));
    for (const piece of breaks ? word : [word]) {
      if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece.trimStart());
    }
  }
  return lines;
}

export function continuationText(
  prompt: string,
  continuation: string,
  box: Box,
  size: number,
): SVGTemplateResult[] {
  const width = box.right - box.left;
  const pitch = Math.round(1.4 * size);
  const most = Math.floor((box.bottom - box.top) / pitch);
  const before = tail(prompt, 0.4 * width, size);
  const lines = linesOf(oneLine(continuation), width - wordWidth(before, size), width, size);
  return lines.slice(0, most).map((line, i) => {
    const cut = i === most - 1 && lines.length > most ? "…" : "";
    const start = svg`<tspan fill=${colour.muted} font-weight="400">${i === 0 ? fitted(before, width, size) : ""}</tspan>`;
    return label(
      box.left,
      box.top + (i + 0.5) * pitch,
      svg`${start}${lettered(line + cut, width, size)}`,
      { size, bold: true },
    );
  });
}
