/** The queries whose answers rank worst: cut to fit the drawing, and in full in the panel. */
import { html, nothing, svg, type SVGTemplateResult } from "lit-html";
import type { ConfusedQuery } from "../../../engine/keys/report.ts";
import { fullName } from "../../../formats/load-keys.ts";
import { type Box, heading } from "../../../kit/draw/axes.ts";
import { label, segment } from "../../../kit/draw/marks.ts";
import { colour } from "../../../kit/draw/theme.ts";
import { decimal, whole } from "../../../kit/text/format.ts";
import { fitted } from "../../../kit/text/words.ts";
import { fullList } from "../lists.ts";

const SIZE = 12;
const LINE = 15;
const ENTRY = 54;
const VERB_WIDTH = 38;
const RANK_WIDTH = 76;

const names = (one: ConfusedQuery): string[] => [
  fullName(one.queryLabel, `query ${one.query}`),
  fullName(one.answerLabel, `key ${one.answer}`),
  fullName(one.nearestLabel, `key ${one.nearest}`),
];

export function confusedChart(confused: readonly ConfusedQuery[], box: Box): SVGTemplateResult {
  const { left, right } = box;
  const top = box.top + 22;
  const muted = { size: SIZE, fill: colour.muted };
  const entries = confused.slice(0, Math.floor((box.bottom - top) / ENTRY)).map((one, at) => {
    const [query, answer, nearest] = names(one);
    const y = top + (at + 0.5) * ENTRY;
    const key = (verb: string, name: string, y: number): SVGTemplateResult =>
      svg`${label(left, y, verb, muted)}${label(
        left + VERB_WIDTH,
        y,
        fitted(name, right - left - VERB_WIDTH - RANK_WIDTH, SIZE),
        { size: SIZE, fill: colour.key, bold: true },
      )}`;
    return svg`${segment(left, y - ENTRY / 2, right, y - ENTRY / 2, { stroke: colour.faint })}
      ${label(left, y - LINE, fitted(query, right - left, SIZE), { size: SIZE, fill: colour.query })}
      ${key("seeks", answer, y)}${key("finds", nearest, y + LINE)}
      ${label(right, y, `rank ${whole(one.rank)}`, { ...muted, anchor: "end" })}`;
  });
  const none = label(left, top + 12, "None: every query finds its answer first.", muted);
  return svg`${heading(box, "Worst-confused queries")}${confused.length > 0 ? entries : none}`;
}

export function confusedList(confused: readonly ConfusedQuery[]): unknown {
  if (confused.length === 0) return nothing;
  const items = confused.map((one) => {
    const [query, answer, nearest] = names(one);
    return html`${query}<br /><span class="muted">seeks</span> <b>${answer}</b>
      <span class="muted">(cosine ${decimal(one.similarity, 3)}, rank ${whole(one.rank)})</span
      ><br /><span class="muted">finds</span> <b>${nearest}</b>
      <span class="muted">(${decimal(one.nearestSimilarity, 3)})</span>`;
  });
  return fullList("Worst-confused queries", items);
}
