import type { Database } from "#generated/bindings.ts";
import { NO_OBJECT } from "#generated/catalogue.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label, trace, type Position } from "../../kit/draw/marks.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import { cells, inset } from "../../kit/facts/cells.ts";
import { listFacts, type NamedFacts } from "../../kit/facts/facts.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { brief, fitted, wordWidth } from "../../kit/text/words.ts";
import { termOfEachPair, type FactTensor } from "./data.ts";
import { sumFits, termSum } from "./sum.ts";

const LARGEST_CELL = 58;
const TEXT = 11;
/** Below this pitch, neighbouring names would touch. */
const NAMED_PITCH = 11;
const LONGEST_NAME = 84;

interface Layout {
  left: number;
  top: number;
  /** The pitch of objects and of subjects. */
  across: number;
  down: number;
  /** From one slice to the next. */
  stride: number;
  /** The room for names; 0 where they do not fit. */
  subjectRoom: number;
  objectRoom: number;
  upright: boolean;
}

function widest(names: string[]): number {
  return Math.min(LONGEST_NAME, Math.max(...names.map((name) => wordWidth(name.slice(0, 30), 12))));
}

function layOut({ database, subjects, objects }: NamedFacts, box: Box): Layout {
  const gap = Math.min(28, (0.1 * (box.right - box.left)) / database.predicates);
  const acrossFrom = (left: number): number =>
    Math.min(
      LARGEST_CELL,
      ((box.right - left + gap) / database.predicates - gap) / database.objects,
    );
  const downFrom = (top: number): number =>
    Math.min(LARGEST_CELL, (box.bottom - top) / database.subjects);
  const axisTitle = 18;
  const nameRoom = widest(subjects);
  const subjectRoom = downFrom(box.top + 20 + axisTitle) >= NAMED_PITCH ? nameRoom : 0;
  const left = box.left + (subjectRoom ? subjectRoom + 7 : axisTitle);
  const across = acrossFrom(left);
  const upright = widest(objects) > across - 2;
  const spare = box.bottom - box.top - 24 - (subjectRoom ? NAMED_PITCH * database.subjects : 100);
  const wanted = upright ? Math.min(widest(objects), spare) : 14;
  const objectRoom = across >= NAMED_PITCH && (!upright || spare >= 30) ? wanted : 0;
  const top = box.top + 20;
  const down = downFrom(top + (objectRoom ? objectRoom + 4 : axisTitle));
  // Cells stay near square, unless a slice would shrink to a sliver.
  const kept = Math.min(across, Math.max(down, upright ? 16 : widest(objects) + 4));
  const stride = kept * database.objects + gap;
  const slack = box.right - left + gap - stride * database.predicates;
  const tall = Math.min(down, Math.max(kept, 18));
  return {
    left: left + slack / 2,
    top,
    across: kept,
    down: tall,
    stride,
    subjectRoom,
    objectRoom,
    upright,
  };
}

function centre(layout: Layout, subject: number, predicate: number, object: number): Position {
  return [
    layout.left + predicate * layout.stride + (object + 0.5) * layout.across,
    layout.top + (subject + 0.5) * layout.down,
  ];
}

function emptySlices(
  { subjects, predicates, objects }: Database,
  layout: Layout,
): SVGTemplateResult {
  const [width, height] = [objects * layout.across, subjects * layout.down];
  const lefts = Array.from({ length: predicates }, (_, p) => layout.left + p * layout.stride);
  const between = (count: number): number[] =>
    Math.min(layout.across, layout.down) < 6
      ? []
      : Array.from({ length: count - 1 }, (_, i) => i + 1);
  const lines = lefts.flatMap((left) => [
    ...between(objects).map(
      (i) => `M${(left + i * layout.across).toFixed(1)},${layout.top}v${height.toFixed(1)}`,
    ),
    ...between(subjects).map(
      (i) => `M${left.toFixed(1)},${(layout.top + i * layout.down).toFixed(1)}h${width.toFixed(1)}`,
    ),
  ]);
  const middles = lefts.map((left): Position => [left + width / 2, layout.top + height / 2]);
  const gutter = layout.across - inset(layout.across);
  return svg`${cells(middles, colour.wash, width, height)}${trace(lines.join(""), { stroke: colour.paper, width: gutter })}`;
}

function axisNames(facts: NamedFacts, layout: Layout): SVGTemplateResult {
  const { database } = facts;
  const { left, top, stride, across, down, subjectRoom, objectRoom, upright } = layout;
  const bottom = top + database.subjects * down;
  const size = Math.min(down, upright ? across : down) >= 14 ? 12 : TEXT;
  const subjects = subjectRoom
    ? facts.subjects.map((name, s) =>
        label(left - 6, top + (s + 0.5) * down, fitted(name, subjectRoom, size), {
          fill: colour.key,
          anchor: "end",
          size,
        }),
      )
    : label(left - 10, (top + bottom) / 2, counted(database.subjects, "subject"), {
        fill: colour.key,
        anchor: "middle",
        size: 12,
        rotate: -90,
      });
  const objects = objectRoom
    ? facts.predicates.flatMap((_, p) =>
        facts.objects.map((name, o) => {
          const [x] = centre(layout, 0, p, o);
          return upright
            ? label(x, bottom + 4, fitted(name, objectRoom, size), {
                fill: colour.value,
                anchor: "end",
                size,
                rotate: -90,
              })
            : label(x, bottom + 11, fitted(name, across, size), {
                fill: colour.value,
                anchor: "middle",
                size,
              });
        }),
      )
    : label(left, bottom + 11, `${counted(database.objects, "object")} across each slice`, {
        fill: colour.value,
        size: 12,
      });
  const predicates =
    stride < 26
      ? label(left, top - 12, counted(database.predicates, "predicate"), { fill: colour.query })
      : facts.predicates.map((name, p) =>
          label(
            left + p * stride + (database.objects * across) / 2,
            top - 12,
            fitted(name, Math.min(stride - 6, database.objects * across + 8), 13),
            { fill: colour.query, anchor: "middle", size: 13 },
          ),
        );
  return svg`${subjects}${objects}<g font-weight="600">${predicates}</g>`;
}

/** The tensor, with a slice for each predicate. The cells of the chosen term stand out. */
export function slices(
  data: FactTensor,
  chosen: number,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const sumBox = { ...box, left: box.left + 0.42 * (box.right - box.left), right: box.right - 4 };
  const withSum = !frame.narrow && sumFits(data, sumBox);
  const layout = layOut(data.facts, withSum ? { ...box, right: sumBox.left - 4 } : box);
  const middle = layout.top + (layout.down * data.facts.database.subjects) / 2;
  const owners = termOfEachPair(data);
  const facts = listFacts(data.facts).map((fact) => ({
    ...fact,
    term: owners[fact.pair],
    at: centre(layout, fact.subject, fact.predicate, fact.object),
  }));
  for (const { at, words, term } of facts) {
    const text = `${words.map(brief).join(", ")}\nterm ${term + 1}`;
    frame.reading({ x: at[0], y: at[1], text, choose: { term: term + 1 } });
  }
  // Where an exception takes back what a rule claimed, the tensor is 0 but two terms meet.
  const { subjects, predicates, object, insteadOf } = data.terms[chosen];
  const cancelled = [...subjects].flatMap((s) =>
    [...predicates].flatMap((p) => {
      const answer = data.facts.database.answers[s * data.facts.database.predicates + p];
      const taken = answer === object ? insteadOf : object;
      return taken === NO_OBJECT ? [] : [centre(layout, s, p, taken)];
    }),
  );
  const [width, height] = [layout.across, layout.down].map((pitch) => Math.max(1.5, inset(pitch)));
  const dashes = cancelled.map(
    ([x, y]) =>
      `M${x - width / 2 + 1},${y - height / 2 + 1}h${width - 2}v${height - 2}h${2 - width}z`,
  );
  const ones = facts.map(({ at, term }) =>
    label(...at, "1", {
      anchor: "middle",
      size: 15,
      fill: term === chosen ? colour.paper : colour.ink,
    }),
  );
  const of = (isChosen: boolean): Position[] =>
    facts.filter(({ term }) => (term === chosen) === isChosen).map(({ at }) => at);
  return svg`${emptySlices(data.facts.database, layout)}${axisNames(data.facts, layout)}
    ${cells(of(false), tint(colour.value, Math.min(width, height) < 6 ? 0.55 : 0.38), width, height)}
    ${cells(of(true), colour.value, width, height)}
    ${trace(dashes.join(""), { stroke: colour.value, width: 1.5, dashed: width > 12 })}
    ${Math.min(width, height) >= 22 ? ones : nothing}
    ${withSum ? termSum(data, chosen, sumBox, middle, frame) : nothing}`;
}
