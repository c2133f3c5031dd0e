import type { ClosePair } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { type Box, heading } from "../draw/axes.ts";
import { label, segment, textWidth } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { decimal, shorten, significant } from "../text/format.ts";

/** What a key stands for. All of it is drawn as plain text. */
export interface KeyLabel {
  text: string;
  /** For a token, the text on either side. */
  before?: string;
  after?: string;
  /** A few characters at the right, such as a position. */
  place?: string;
}

const SIZE = 12;
const LINE = 15;
const PAIR_HEIGHT = 38;
const NUMBERS_WIDTH = 48;

/** SVG would collapse ordinary spaces, and XML has no way to hold most control characters. */
function literal(text: string): string {
  return text
    .replace(/\n+/g, " ¶ ")
    .replace(/\p{Cc}/gu, "�")
    .replace(/ /g, "\u00a0");
}

/** Wide scripts take about two Latin characters' room. */
function fit(text: string, room: number): string {
  const wide = /[\u2e80-\u{10ffff}]/u.test(text);
  return shorten(text, Math.max(1, Math.floor(wide ? room / 2 : room)));
}

/** The whole words among the first `room` characters. */
function opening(text: string, room: number): string {
  return text.length <= room ? text : text.slice(0, Math.max(0, room + 1)).replace(/\S+$/, "");
}

/** The whole words among the last `room` characters. */
function closing(text: string, room: number): string {
  return text.length <= room ? text : text.slice(-room - 1).replace(/^\S+/, "");
}

/** Close keys' labels often start alike. Where that would be all that fits, it gives way. */
function apart([first, second]: string[], room: number): string[] {
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  if (first === second || shared < room / 2 || Math.max(first.length, second.length) <= room)
    return [first, second];
  const word = first.lastIndexOf(" ", shared - 4) + 1;
  const from = shared - word < room / 2 ? word : shared - Math.floor(room / 4);
  // A cut must not fall within a character.
  return [first, second].map((text) => `…${text.slice(from).replace(/^[\udc00-\udfff]/, "")}`);
}

function keyLine(key: KeyLabel, left: number, right: number, y: number): SVGTemplateResult {
  const end = right - (key.place === undefined ? 0 : textWidth("0,0000", SIZE));
  const character = textWidth("n", SIZE);
  // Tokens line up in one column, as in a concordance.
  const start = key.before === undefined ? left : left + 0.42 * (end - left);
  const room = Math.floor((end - start) / character);
  const text = fit(literal(key.text), room);
  const after = opening(literal(key.after ?? ""), room - text.length);
  const before = closing(literal(key.before ?? ""), Math.floor((start - left) / character));
  const muted = { fill: colour.muted, size: SIZE, anchor: "end" } as const;
  const line = svg`<tspan fill=${colour.key} font-weight="600">${text}</tspan><tspan fill=${colour.muted}>${after}</tspan>`;
  return svg`${before ? label(start, y, before, muted) : nothing}${label(start, y, line, { size: SIZE })}
    ${key.place === undefined ? nothing : label(right, y, key.place, muted)}`;
}

/** As many of the pairs as fit in `box`: 22 px for the heading and 38 for each pair. */
export function closestPairsChart(
  pairs: readonly ClosePair[],
  labelOf: (row: number) => KeyLabel,
  box: Box,
  frame: Frame,
  aside = "",
): SVGTemplateResult {
  const top = box.top + 22;
  const rows = pairs.slice(0, Math.floor((box.bottom - top) / PAIR_HEIGHT)).map((pair, index) => {
    const y = top + (index + 0.5) * PAIR_HEIGHT;
    const keys = [labelOf(pair.first), labelOf(pair.second)];
    const texts = apart(
      keys.map(({ text }) => text),
      (box.right - box.left - NUMBERS_WIDTH) / textWidth("n", SIZE),
    );
    const names = texts.map((text) => `“${shorten(literal(text).trim(), 80)}”`).join(" and ");
    frame.reading({
      x: box.left + NUMBERS_WIDTH - 8,
      y,
      text: `${names}\nSimilarity ${decimal(pair.similarity, 5)}\n${significant(100 * pair.share)}% of softmax’s squared interference`,
    });
    const rule = y - PAIR_HEIGHT / 2;
    return svg`${segment(box.left, rule, box.right, rule, { stroke: colour.faint })}
      ${label(box.left, y, decimal(pair.similarity, 3), { size: SIZE })}
      ${keys.map((key, line) => keyLine({ ...key, text: texts[line] }, box.left + NUMBERS_WIDTH, box.right, y + (line - 0.5) * LINE))}`;
  });
  return svg`${heading(box, "Closest pairs", aside)}${rows}`;
}
