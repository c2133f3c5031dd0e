/** What blinding the best heads does to recall, beside what it does to prose. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label, trace } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { decimal, percent } from "../../kit/text/format.ts";
import type { Size, Trial } from "./run.ts";

export function blindingBars(size: Size, trial: Trial, box: Box, frame: Frame): SVGTemplateResult {
  const tests = [
    { name: "Recalls a pair", of: ({ right }: Trial) => ({ right, asked: size.asked, more: "" }) },
    {
      name: "Guesses the next token of a novel",
      of: ({ prose }: Trial) => ({ ...prose, more: `, at ${decimal(prose.bits)} bits a token` }),
    },
  ];
  const pitch = (box.bottom - box.top) / 6;
  const [left, room] = [box.left + 56, box.right - box.left - 56 - 40];
  return svg`${tests.map(({ name, of }, test) => {
    const y = (row: number): number =>
      Number((box.top + 8 + (3 * test + 0.85 * row) * pitch).toFixed(1));
    const bars = [size.trials[0], trial].map((one, i) => {
      const { right, asked, more } = of(one);
      const [words, stroke] = i === 0 ? ["Sighted", colour.rule] : ["Blinded", colour.target];
      const [length, height] = [(room * right) / asked, y(i + 1)];
      frame.reading({ x: left + length, y: height, text: `${words}: ${right} of ${asked}${more}` });
      return svg`${label(box.left, height, words, { size: 12, fill: colour.muted })}
        ${trace(`M${left},${height}h${room.toFixed(1)}`, { stroke: colour.wash, width: 13 })}
        ${trace(`M${left},${height}h${length.toFixed(1)}`, { stroke, width: 13 })}
        ${label(box.right, height, percent(right / asked), { anchor: "end", bold: i === 1 })}`;
    });
    return svg`${label(box.left, y(0), name, { bold: true })}${bars}`;
  })}`;
}
