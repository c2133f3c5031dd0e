import type { Database } from "#generated/bindings.ts";
import { svg } from "lit-html";
import type { SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label } from "../../kit/draw/marks.ts";
import type { Position } from "../../kit/draw/marks.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import { cells, inset, picked, swatches } from "../../kit/facts/cells.ts";
import { listFacts } from "../../kit/facts/facts.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { percent, whole } from "../../kit/text/format.ts";
import { brief } from "../../kit/text/words.ts";
import { asked, verdictOn } from "./data.ts";
import type { FactTraining, Settings } from "./data.ts";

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
  const { database, objects } = data.facts;
  const top = box.top + 40;
  const { columns, pitch } = bands(database, box.right - box.left, box.bottom - top);
  const centre = (subject: number, predicate: number): Position => [
    box.left + ((subject % columns) + 0.5) * pitch,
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
  const hint = data.now.step === 0 ? "press Train" : data.standIn ? "none of yours yet" : "";
  const heading = `${whole(Math.round(data.now.recalled * data.bounds.facts))} of ${whole(data.bounds.facts)} facts recalled`;
  return svg`${label(box.left, box.top + 8, heading, { bold: true })}
    ${label(box.right, box.top + 8, hint, { anchor: "end", size: 12, fill: colour.muted })}
    ${swatches(box.left, box.top + 27, [
      [GRADES.recalled, `${percent(data.now.recalled)} by argmax`],
      [GRADES.confident, `${percent(data.now.confident)} by threshold`],
    ])}
    ${Object.entries(graded).map(([grade, centres]) => cells(centres, GRADES[grade as keyof typeof GRADES], inset(pitch)))}
    ${picked(centre(question.subject, question.predicate), pitch)}`;
}
