import type { Database, Term } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label, type Position } from "../../kit/draw/marks.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import { cells, inset } from "../../kit/facts/cells.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import type { FactTensor } from "./data.ts";

const SIGN_ROOM = 30;
const SLICE_GAP = 7;
const SMALLEST_PITCH = 12;
const LARGEST_PITCH = 26;

function pitchFor({ facts: { database }, terms }: FactTensor, box: Box): number {
  const room = (box.right - box.left) / terms.length - SIGN_ROOM;
  const across =
    (room - SLICE_GAP * (database.predicates - 1)) / (database.predicates * database.objects);
  return Math.min(LARGEST_PITCH, across, (box.bottom - box.top - 80) / database.subjects);
}

/** Whether the database is small enough for every term to be drawn as a tensor of its own. */
export function sumFits(data: FactTensor, box: Box): boolean {
  return pitchFor(data, box) >= SMALLEST_PITCH;
}

function termTensor(
  term: Term,
  database: Database,
  [left, top]: Position,
  pitch: number,
  paint: string,
): SVGTemplateResult {
  const entries = { zero: [] as Position[], plus: [] as Position[], minus: [] as Position[] };
  for (let pair = 0; pair < database.answers.length; pair++) {
    const [subject, predicate] = [
      Math.floor(pair / database.predicates),
      pair % database.predicates,
    ];
    const covered = term.subjects.includes(subject) && term.predicates.includes(predicate);
    for (let object = 0; object < database.objects; object++) {
      const sign = object === term.object ? "plus" : object === term.insteadOf ? "minus" : "zero";
      entries[covered ? sign : "zero"].push([
        left + predicate * SLICE_GAP + (predicate * database.objects + object + 0.5) * pitch,
        top + (subject + 0.5) * pitch,
      ]);
    }
  }
  const side = inset(pitch);
  return svg`${cells(entries.zero, colour.wash, side)}${cells(entries.plus, paint, side)}
    ${cells(entries.minus, colour.faint, side)}
    ${entries.minus.map((at) => label(...at, pitch > 18 ? "−1" : "−", { anchor: "middle", size: 12, bold: true }))}`;
}

/** "= first term + second term + …", centred on the height `middle`. */
export function termSum(
  data: FactTensor,
  chosen: number,
  box: Box,
  middle: number,
  frame: Frame,
): SVGTemplateResult {
  const { database } = data.facts;
  const pitch = pitchFor(data, box);
  const width = database.predicates * (database.objects * pitch + SLICE_GAP) - SLICE_GAP;
  const height = database.subjects * pitch;
  const top = Math.max(box.top + 24, middle - height / 2);
  const marks = data.terms.map((term, index) => {
    const left = box.left + SIGN_ROOM + index * (width + SIGN_ROOM);
    const [x, y] = [left + width / 2, top + height / 2];
    const isChosen = index === chosen;
    frame.reading({ x, y, text: `Term ${index + 1}`, choose: { term: index + 1 } });
    const ring = svg`<rect x=${left - 3} y=${top - 3} width=${width + 6} height=${height + 6} rx="3"
      fill="none" stroke=${colour.accent} stroke-width="2"></rect>`;
    return svg`${label(left - SIGN_ROOM / 2, y, index === 0 ? "=" : "+", { anchor: "middle", size: 20 })}
      ${label(x, top - 15, `term ${index + 1}`, { anchor: "middle", size: 12, fill: colour.muted })}
      ${termTensor(term, database, [left, top], pitch, isChosen ? colour.value : tint(colour.value, 0.38))}
      ${isChosen ? ring : nothing}`;
  });
  return svg`${marks}`;
}
