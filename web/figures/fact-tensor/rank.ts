import type { Term } from "#generated/bindings.ts";
import { NO_OBJECT } from "#generated/catalogue.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label, segment } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { NamedFacts } from "../../kit/facts/facts.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { whole } from "../../kit/text/format.ts";
import { fitted, wordWidth } from "../../kit/text/words.ts";
import { rankInWords, type FactTensor } from "./data.ts";

const ROW = 20;

/** The count of facts, and what is known of the rank, as bars on one scale. */
export function rankBars(data: FactTensor, box: Box): SVGTemplateResult {
  const { bounds, terms } = data;
  const rows = [
    ["Facts", bounds.facts, colour.rule],
    ["Upper bound", bounds.upper, colour.muted],
    ["Terms found", terms.length, colour.value],
    ["Lower bound", bounds.lower, colour.muted],
  ] as const;
  const start = box.left + 82;
  const scale = (box.right - start - 38) / bounds.facts;
  const bars = rows.map(([name, value, paint], i) => {
    const y = box.top + 30 + i * ROW;
    return svg`${label(box.left, y, name, { size: 12 })}
      ${segment(start, y, start + value * scale, y, { stroke: paint, width: 11 })}
      ${label(start + value * scale + 5, y, whole(value), { size: 12, bold: true })}`;
  });
  return svg`${label(box.left, box.top + 8, `The rank is ${rankInWords(data)}`, { bold: true })}${bars}`;
}

/** A term's three factors, naming at most `most` subjects or predicates, each within `room`. */
function factors(term: Term, facts: NamedFacts, most: number, room: number): string[] {
  const sum = (ids: Int32Array, names: string[], noun: string): string => {
    const named = [...ids.subarray(0, Math.max(1, most))].map((id) => fitted(names[id], room));
    if (ids.length === 1) return named[0];
    if (most === 0) return `${ids.length} ${noun}`;
    return `(${[...named, ...(ids.length > most ? [`${ids.length - most} more`] : [])].join(" + ")})`;
  };
  const object = fitted(facts.objects[term.object], room);
  return [
    sum(term.subjects, facts.subjects, "subjects"),
    sum(term.predicates, facts.predicates, "predicates"),
    term.insteadOf === NO_OBJECT
      ? object
      : `(${object} − ${fitted(facts.objects[term.insteadOf], room)})`,
  ];
}

/** The fullest wording of a term that fits `width`. */
export function termFactors(term: Term, facts: NamedFacts, width: number): string[] {
  const wordings = [...[8, 6, 5, 4, 3, 2, 1, 0].map((most) => [most, 110]), [0, 60], [0, 36]].map(
    ([most, room]) => factors(term, facts, most, room),
  );
  const fits = (parts: string[]): boolean => wordWidth(parts.join(" ⊗ ")) <= width;
  return wordings.find(fits) ?? wordings[wordings.length - 1];
}

/** The page of terms that holds the chosen one. */
export function termList(
  data: FactTensor,
  chosen: number,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { terms, facts } = data;
  const page = Math.floor((box.bottom - box.top - 20) / ROW);
  const first = chosen - (chosen % page);
  const shown = terms.slice(first, first + page);
  const indent = 9 + 7 * String(first + shown.length).length;
  const lines = shown.map((term, i) => {
    const y = box.top + 30 + i * ROW;
    const number = first + i + 1;
    const [subjects, predicates, object] = termFactors(
      term,
      facts,
      box.right - box.left - indent - 4,
    );
    const text = `${term.insteadOf === NO_OBJECT ? "Rule" : "Exception"}: ${termFactors(term, facts, 700).join(" ⊗ ")}`;
    for (let x = box.left + 8; x < box.right - 30; x += 80)
      frame.reading({ x, y, text, choose: { term: number } });
    const formula = svg`<tspan fill=${colour.key}>${subjects}</tspan> ⊗ <tspan fill=${colour.query}>${predicates}</tspan> ⊗ <tspan fill=${colour.value}>${object}</tspan>`;
    return svg`${number === chosen + 1 ? segment(box.left, y, box.left + indent - 1, y, { stroke: colour.accentText, width: 16 }) : nothing}
      ${label(box.left + (indent - 1) / 2, y, String(number), { anchor: "middle", size: 12, fill: number === chosen + 1 ? colour.paper : colour.muted })}
      ${label(box.left + indent + 4, y, formula, { size: 12 })}`;
  });
  const heading =
    terms.length === 1 ? "One term gives it" : `${whole(terms.length)} terms sum to it`;
  const paged = terms.length > page;
  if (paged) {
    const next = first + page < terms.length ? first + page + 1 : 1;
    frame.reading({
      x: box.right - 16,
      y: box.top + 8,
      text: "Show the next terms",
      choose: { term: next },
    });
  }
  return svg`${label(box.left, box.top + 8, heading, { bold: true })}${lines}
    ${paged ? label(box.right, box.top + 8, "Next ›", { anchor: "end", size: 12, fill: colour.accent }) : nothing}`;
}
