import type { Database } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label, type Position } from "../../kit/draw/marks.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import { cells, inset, picked, swatches } from "../../kit/facts/cells.ts";
import { listFacts } from "../../kit/facts/facts.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { percent, whole } from "../../kit/text/format.ts";
import { brief, fitted } from "../../kit/text/words.ts";
import { asked, verdictOn, type FactTraining, type Settings } from "./data.ts";

const NAME_ROOM = 64;

export const GRADES = {
  confident: colour.value,
  recalled: tint(colour.value, 0.55),
  missed: colour.faint,
};

/** Subjects run across and predicates down, wrapping into the bands that give the largest cells. */
function bands(
  { subjects, predicates }: Database,
  width: number,
  height: number,
): { columns: number; pitch: number } {
  const options = [1, 2, 3, 4, 5, 6, 8].map((count) => {
    const columns = Math.ceil(subjects / count);
    return {
      columns,
      pitch: Math.min(30, width / columns, height / (count * (predicates + 0.5) - 0.5)),
    };
  });
  return options.reduce((best, option) => (option.pitch > 1.2 * best.pitch ? option : best));
}

/** A cell for each fact, darker the better it is recalled. */
export function factGrid(
  data: FactTraining,
  values: Settings,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { database, subjects, predicates, objects } = data.facts;
  const top = box.top + 40;
  // A small table that is not crowded by other panels has room for its names.
  const named = values.show !== "all" && database.subjects <= 20 && database.predicates <= 3;
  const [left, bottom] = named
    ? [box.left + NAME_ROOM, box.bottom - NAME_ROOM]
    : [box.left, box.bottom];
  const across = (box.right - left - 4) / database.subjects;
  const { columns, pitch } = named
    ? {
        columns: database.subjects,
        pitch: Math.min(30, across, (bottom - top) / database.predicates),
      }
    : bands(database, box.right - left, bottom - top);
  const centre = (subject: number, predicate: number): Position => [
    left + ((subject % columns) + 0.5) * pitch,
    top + (Math.floor(subject / columns) * (database.predicates + 0.5) + predicate + 0.5) * pitch,
  ];
  const graded = {
    confident: [] as Position[],
    recalled: [] as Position[],
    missed: [] as Position[],
  };
  for (const { pair, subject, predicate, object, words } of listFacts(data.facts)) {
    const { guess, probability } = verdictOn(data, pair);
    const [x, y] = centre(subject, predicate);
    const grade =
      probability >= values.threshold ? "confident" : guess === object ? "recalled" : "missed";
    graded[grade].push([x, y]);
    const slip = guess === object ? "" : `; it says ${brief(objects[guess])}`;
    const text = `${words.map(brief).join(", ")}\nprobability ${percent(probability)}${slip}`;
    frame.reading({ x, y, text, choose: { subject: subject + 1, predicate: predicate + 1 } });
  }
  const question = asked(data, values);
  const standIn = values.facts !== data.facts.source;
  const hint = data.now.step === 0 ? "press Train" : standIn ? "none of yours yet" : "";
  const heading = `${whole(Math.round(data.now.recalled * data.bounds.facts))} of ${counted(data.bounds.facts, "fact")} recalled`;
  const name = (text: string, x: number, y: number, fill: string): SVGTemplateResult =>
    label(x, y, fitted(text, NAME_ROOM - 4), { anchor: "end", size: 11, fill });
  const names = named && [
    predicates.map((text, i) => name(text, left - 4, centre(0, i)[1], colour.query)),
    svg`<g transform="rotate(-90)">${subjects.map((text, i) => name(text, -top - pitch * predicates.length - 4, centre(i, 0)[0], colour.key))}</g>`,
  ];
  return svg`${names || nothing}${label(box.left, box.top + 8, heading, { bold: true })}
    ${label(box.right, box.top + 8, hint, { anchor: "end", size: 12, fill: colour.muted })}
    ${swatches(box.left, box.top + 27, [
      [GRADES.recalled, `${percent(data.now.recalled)} by argmax`],
      [GRADES.confident, `${percent(data.now.confident)} by threshold`],
    ])}
    ${Object.entries(graded).map(([grade, centres]) => cells(centres, GRADES[grade as keyof typeof GRADES], inset(pitch)))}
    ${picked(centre(question.subject, question.predicate), pitch)}`;
}
