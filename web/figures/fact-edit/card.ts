/** The report card: each question, its answer before and after, and whether that is right. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { ReviewRow } from "../../engine/model/facts.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label, trace } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame, Reading } from "../../kit/figure/frame.ts";
import { filled } from "../../kit/model/sentence.ts";
import { brief, ending, fitted, wordWidth } from "../../kit/text/words.ts";
import { rowsFor, type Settings } from "./settings.ts";
import { alsoLine, factsOf, linesIn, without, type Plan } from "./plan.ts";

const KINDS: Record<ReviewRow["kind"], string> = {
  asked: "As taught",
  reworded: "Reworded",
  neighbour: "Other subject",
  "other-fact": "Other fact",
  unrelated: "Unrelated",
  yours: "Yours",
};
const HEADING = 22;
const SMALL = { size: 12, fill: colour.muted };

const oneLine = (text: string): string => text.replace(/\n/g, "↵").trim() || "␣";

/** Where there are too many, the reader's own rows stay, then the wrong ones, then the latest. */
function shownRows(card: readonly ReviewRow[], room: number): ReviewRow[] {
  const asked = card.filter(({ kind }) => kind === "asked");
  const surplus = new Set(
    asked.toSorted((a, b) => Number(a.right) - Number(b.right)).slice(room / 2),
  );
  const rank = (row: ReviewRow): number =>
    row.kind === "yours" ? 0 : surplus.has(row) ? 3 : row.right && row.kind !== "asked" ? 2 : 1;
  const kept = new Set(
    card
      .toReversed()
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, room),
  );
  const place = ({ kind }: ReviewRow): number => Object.keys(KINDS).indexOf(kind);
  return card.filter((row) => kept.has(row)).sort((a, b) => place(a) - place(b));
}

/** What pressing a row does, and the words for it. */
function actionOf(
  row: ReviewRow,
  plan: Plan,
  settings: Settings,
): { name: string; says: string; choose: Partial<Settings> } | undefined {
  const { prompt, right, fact } = row;
  const { also, spare, questions } = settings;
  const removed = {
    also: without(prompt, also),
    spare: without(prompt, spare),
    questions: without(prompt, questions),
  };
  if (plan.mended.includes(prompt))
    return { name: "Undo", says: "Press to undo the mending.", choose: removed };
  if (right) {
    const own = linesIn(questions).includes(prompt);
    return own ? { name: "Remove", says: "Press to remove it.", choose: removed } : undefined;
  }
  const taught = factsOf(plan).some(
    ({ template, subject }) => filled(template, subject) === prompt,
  );
  if (taught || prompt.includes("\n")) return undefined;
  const added = (lines: string, line: string): string => [...linesIn(lines), line].join("\n");
  const choose =
    fact === null
      ? { spare: added(spare, prompt) }
      : { also: added(also, alsoLine(plan, prompt, fact)) };
  return { name: "Mend", says: "Press to mend it.", choose };
}

export function rowInWords({ prompt, before, after, wanted, right }: ReviewRow): string {
  const [was, is] = [before, after].map((text) => `“${brief(oneLine(text))}”`);
  const change = before === after ? `still gives ${is}` : `gave ${was}, and now ${is}`;
  return `“${fitted(oneLine(prompt), 600)}” ${change}.\n${right ? "Right." : `Wrong: it should give “${brief(oneLine(wanted))}”.`}`;
}

function mark(x: number, y: number, right: boolean): SVGTemplateResult {
  const path = right ? `M${x},${y}l4,4.5l7.5,-9.5` : `M${x + 1},${y - 4.5}l9,9m0,-9l-9,9`;
  return trace(path, { stroke: right ? colour.value : colour.target, width: 2 });
}

export function reportCard(
  card: readonly ReviewRow[],
  plan: Plan,
  settings: Settings,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { narrow, width } = frame;
  const room = rowsFor(settings);
  const top = box.top + (narrow ? 0 : HEADING);
  const pitch = (box.bottom - top) / room;
  const column = Math.min(170, 0.17 * width);
  const afterX = width - 58 - column;
  const beforeX = afterX - column;
  const rows = shownRows(card, room).map((row, i, all) => {
    const { prompt, before, after, right } = row;
    const area: Reading["area"] = {
      left: 0,
      right: width,
      top: top + i * pitch,
      bottom: top + (i + 1) * pitch,
    };
    const y = area.top + pitch / 2;
    const action = actionOf(row, plan, settings);
    const text = `${rowInWords(row)} ${action?.says ?? ""}`.trim();
    frame.reading({
      x: narrow ? 6 : afterX - 16,
      y,
      text,
      area,
      ...(action && { choose: action.choose }),
    });
    const kindOf = (one: ReviewRow): string =>
      plan.mended.includes(one.prompt) ? "Mended" : KINDS[one.kind];
    const starts = i === 0 || kindOf(all[i - 1]) !== kindOf(row);
    const rule = starts
      ? trace(`M0,${area.top}H${width}`, { stroke: colour.faint, width: 1 })
      : nothing;
    const now = { bold: before !== after, fill: right ? colour.ink : colour.target };
    const press = (at: number): unknown =>
      action
        ? label(width, at, action.name, {
            anchor: "end",
            size: 13,
            fill: colour.accentText,
            bold: !right,
          })
        : nothing;
    if (!narrow) {
      return svg`${rule}${starts ? label(0, y, kindOf(row), SMALL) : nothing}
        ${label(92, y, ending(oneLine(prompt), 1.1 * (beforeX - 104), 14), { size: 14 })}
        ${label(beforeX, y, fitted(oneLine(before), column - 28, 14), { size: 14, fill: colour.muted })}
        ${mark(afterX - 22, y, right)}${label(afterX, y, fitted(oneLine(after), column, 14), { size: 14, ...now })}${press(y)}`;
    }
    const space = width - 22 - 76;
    const change = before === after ? "Still " : `${fitted(oneLine(before), space / 2 - 8, 13)} → `;
    const words = svg`<tspan fill=${colour.muted}>${change}</tspan><tspan font-weight=${now.bold ? 600 : 400}>${fitted(oneLine(after), space - wordWidth(change, 13), 13)}</tspan>`;
    return svg`${rule}${mark(0, y, right)}${label(22, y - 9, ending(oneLine(prompt), 1.1 * (width - 22), 13), { size: 13 })}
      ${label(22, y + 10, words, { size: 13, fill: now.fill })}
      ${action ? press(y + 10) : label(width, y + 10, kindOf(row), { ...SMALL, size: 11, anchor: "end" })}`;
  });
  const heads = [
    [92, "Question"],
    [beforeX, "Before"],
    [afterX, "After"],
  ] as const;
  return svg`${narrow ? nothing : heads.map(([x, name]) => label(x, box.top + 8, name, SMALL))}${rows}`;
}
