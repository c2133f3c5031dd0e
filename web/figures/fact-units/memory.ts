/** One unit as a memory: the texts that its key matches, and the tokens that its value favours. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Firing } from "#generated/model/bindings.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { quotedWord } from "../../kit/model/following.ts";
import { chip, chipWidth, spelled } from "../../kit/model/tokens.ts";
import { decimal, percent, whole } from "../../kit/text/format.ts";
import { ending, fitted } from "../../kit/text/words.ts";
import type { Run, StrongUnit } from "./run.ts";

const PITCH = 26;
const HEAD = 20;
const SMALL = { size: 12, fill: colour.muted };

/** The room that it needs, side by side and stacked. */
export const MEMORY_HEIGHT = { wide: HEAD + 3 * PITCH + 4, narrow: 2 * HEAD + 4 * PITCH + 24 };

function textRow(firing: Firing, unit: StrongUnit, area: Box, frame: Frame): SVGTemplateResult {
  const { before, token, after, activation } = firing;
  const size = frame.narrow ? 12 : 14;
  const y = (area.top + area.bottom) / 2;
  const name = token.trim() || spelled({ text: token });
  const width = chipWidth(name, size, 90);
  const left = area.left + 0.66 * (area.right - area.left) - width / 2;
  frame.reading({
    x: left + width / 2,
    y,
    area,
    text: `${before}[${token}]${after}\nIt fires at ${decimal(activation, 1)} here, and at ${decimal(unit.activation, 1)} in your sentence`,
  });
  return svg`${label(left - 3, y - 1, ending(before, left - area.left - 3, size), { size, anchor: "end" })}
    ${chip(name, { left, width, y }, { size, bold: true, fill: colour.key, ground: tint(colour.key, 0.14) })}
    ${label(left + width + 3, y - 1, fitted(after.trim(), area.right - left - width - 3, size), { size, fill: colour.muted })}`;
}

function matches({ sampled }: Run, unit: StrongUnit, box: Box, frame: Frame): unknown {
  const { fires } = unit;
  const top = box.top + HEAD;
  if (fires?.length)
    return fires.map((one, i) =>
      textRow(one, unit, { ...box, top: top + i * PITCH, bottom: top + (i + 1) * PITCH }, frame),
    );
  const why = fires
    ? "It fires nowhere in the sample."
    : `${percent(sampled)} of the sample has been read.`;
  return label(box.left, top + PITCH / 2, why, SMALL);
}

/** In as many chips as fit. */
function favours({ answer }: Run, unit: StrongUnit, box: Box): SVGTemplateResult {
  const bottom = box.bottom - 18;
  let [left, y] = [box.left, box.top + HEAD + PITCH / 2];
  const chips = unit.favours.map(spelled).flatMap((name) => {
    const width = chipWidth(name, 13);
    if (left + width > box.right) [left, y] = [box.left, y + PITCH + 2];
    left += width + 4;
    if (y + 12 > bottom) return [];
    return chip(
      name,
      { left: left - width - 4, width, y },
      { size: 13, fill: colour.value, bold: true },
    );
  });
  const place = `${quotedWord(answer)} is number ${whole(unit.rank)} on its list`;
  return svg`${chips}${label(box.left, box.bottom - 10, fitted(place, box.right - box.left), SMALL)}`;
}

export function memory(run: Run, pick: number, box: Box, frame: Frame): SVGTemplateResult {
  const unit = run.strongest[pick - 1];
  const split = box.right - Math.max(230, 0.3 * (box.right - box.left));
  const [key, value] = frame.narrow
    ? [box, { ...box, top: box.top + HEAD + 3 * PITCH + 4 }]
    : [
        { ...box, right: split - 28 },
        { ...box, left: split },
      ];
  const title = (at: Box, start: string, part: string, paint: string, end: string): unknown =>
    label(at.left, at.top + 8, svg`${start}<tspan fill=${paint}>${part}</tspan>${end}`, {
      bold: true,
    });
  return svg`${title(key, `Unit ${unit.unit} of layer ${unit.layer}: its `, "key", colour.key, " matches")}
    ${matches(run, unit, key, frame)}${title(value, "Its ", "value", colour.value, " favours")}${favours(run, unit, value)}`;
}
