import { NO_OBJECT } from "#generated/catalogue.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label, segment } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { decimal, percent } from "../../kit/text/format.ts";
import { brief, fitted, wordWidth } from "../../kit/text/words.ts";
import { asked, candidatesFor, type FactTraining, type Settings } from "./data.ts";

const PROBABILITY_ROOM = 38;

function columnNames(heads: number, terse: boolean): string[] {
  const numbers = Array.from({ length: heads }, (_, head) => head + 1);
  return terse
    ? ["dir.", ...numbers.map((number) => `h${number}`), "sum"]
    : ["direct", ...numbers.map((number) => `+ head ${number}`), "= logit"];
}

/** For the pair asked, a row for each leading object: its parts side by side, then their sum. */
export function logitBars(
  data: FactTraining,
  values: Settings,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { facts } = data;
  const { subject, predicate, pair } = asked(data, values);
  const right = facts.database.answers[pair];
  const rows = candidatesFor(data, pair).map((candidate) => ({
    ...candidate,
    name: facts.objects[candidate.object],
    bars: [...candidate.parts, candidate.parts.reduce((sum, part) => sum + part)],
  }));
  const width = box.right - box.left;
  const nameRoom = Math.min(
    0.2 * width,
    4 + Math.max(...rows.map(({ name }) => wordWidth(name.slice(0, 30)))),
  );
  const left = box.left + nameRoom + 8;
  const stride = (box.right - PROBABILITY_ROOM - left) / (values.heads + 2);
  const everyBar = rows.flatMap(({ bars }) => bars);
  const [low, high] = [Math.min(0, ...everyBar), Math.max(0, ...everyBar)];
  const scale = (stride - 8) / (high - low || 1);
  const zero = (column: number): number => left + column * stride + 4 - low * scale;
  const roomy = stride >= 100;
  const top = box.top + (roomy ? 60 : 42);
  const pitch = Math.min(28, (box.bottom - top) / rows.length);
  const names = columnNames(values.heads, false);

  const columns = columnNames(values.heads, stride < 52).map((name, column) => {
    const isHead = column > 0 && column <= values.heads;
    const share = data.answers.attention[pair * values.heads + column - 1];
    const middle = left + (column + 0.5) * stride;
    return svg`${label(middle, box.top + (roomy ? 34 : 32), name, { anchor: "middle", size: 12 })}
      ${roomy && isHead ? label(middle, box.top + 50, `${percent(share)} on subject`, { anchor: "middle", size: 11, fill: colour.muted }) : nothing}
      ${segment(middle, top, middle, top + rows.length * pitch, { stroke: colour.wash, width: stride - 4 })}
      ${segment(zero(column), top, zero(column), top + rows.length * pitch)}`;
  });

  const lines = rows.map(({ object, name, probability, bars }, row) => {
    const y = top + (row + 0.5) * pitch;
    const bold = object === right;
    const fill = bold ? colour.target : colour.ink;
    const marks = bars.map((bar, column) => {
      const end = zero(column) + bar * scale;
      const text = `${brief(name)}, ${names[column].replace(/^[+=] /, "")}: ${decimal(bar, 1)}`;
      frame.reading({ x: end, y, text });
      const stroke = bold ? colour.target : column === bars.length - 1 ? colour.muted : colour.rule;
      return segment(zero(column), y, end, y, { stroke, width: 0.62 * pitch });
    });
    return svg`${label(left - 6, y, fitted(name, nameRoom), { anchor: "end", size: 12, fill, bold })}${marks}
      ${label(box.right, y, percent(probability), { anchor: "end", size: 12, fill, bold })}`;
  });

  const room = 0.24 * width;
  const ending =
    right === NO_OBJECT
      ? svg`no such fact`
      : svg`<tspan fill=${colour.target}>${fitted(facts.objects[right], room, 13)}</tspan>`;
  const heading = svg`Ask <tspan fill=${colour.key}>${fitted(facts.subjects[subject], room, 13)}</tspan>, <tspan fill=${colour.query}>${fitted(facts.predicates[predicate], room, 13)}</tspan>: ${ending}`;
  return svg`${label(box.left, box.top + 8, heading, { bold: true })}${columns}${lines}`;
}
