import type { AttentionLookup } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Unpacked } from "../../engine/runtime/arrays.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label, segment, trace } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { asColumn, largestEntry, squareGrid } from "../../kit/plane/matrix-grid.ts";
import { decimal, percent } from "../../kit/text/format.ts";

/** The size of a coordinate that fills its cell: the length of a token's vector. */
export const FULL_CELL = 2;

/** What the coordinates of a key or a query stand for. */
const FEATURES = ["person", "thing", "action", "pronoun"];

/** The height at which each row starts, or for text its middle. */
const ROWS = {
  wide: { words: 66, keys: 86, scores: 176, bars: 194, weights: 254, values: 272, cell: 18 },
  narrow: { words: 54, keys: 70, scores: 144, bars: 158, weights: 212, values: 228, cell: 15 },
};
type Rows = (typeof ROWS)["wide"];
type Columns = (index: number) => number;

/** From the word that asks to each word that it reads, as thick as the weight. */
function arcs({ weights }: Unpacked<AttentionLookup>, x: Columns, rows: Rows): SVGTemplateResult[] {
  const asker = weights.length - 1;
  const heaviest = Math.max(1, largestEntry([weights]));
  const foot = rows.words - 14;
  return weights.map((weight, i) => {
    const rise = (foot - 4) * (0.55 + (0.75 * (asker - i)) / 6);
    // A word's look at itself is a loop.
    const flare = i === asker ? 18 : 0;
    const path = `M${x(asker)},${foot}c${flare},${-rise} ${x(i) - x(asker) - flare},${-rise} ${x(i) - x(asker)},0`;
    const share = Math.abs(weight) / heaviest;
    return trace(path, {
      stroke: colour.query,
      width: 0.75 + 5 * share,
      opacity: 0.25 + 0.6 * share,
      dashed: weight < 0,
    });
  });
}

function weightBars(
  { weights, collapsed }: Unpacked<AttentionLookup>,
  x: Columns,
  rows: Rows,
): SVGTemplateResult {
  const y = scaleLinear(
    [Math.min(0, ...weights), Math.max(1, ...weights)],
    [rows.weights - 11, rows.bars],
  );
  const bars = weights.map(
    (
      weight,
      i,
    ) => svg`<rect x=${x(i) - rows.cell / 2} width=${rows.cell} y=${Math.min(y(0), y(weight))}
        height=${Math.abs(y(weight) - y(0))} fill=${colour.query} opacity=${weight < 0 ? 0.35 : 0.85}></rect>
      ${label(x(i), rows.weights, collapsed ? decimal(weight, 1) : percent(weight))}`,
  );
  return svg`${segment(x(-0.4), y(0), x(weights.length - 0.6), y(0))}${bars}`;
}

/** A column for each word: its key, score, weight and value. The query and output stand last. */
export function lookupTable(
  frame: Frame,
  box: Box,
  lookup: Unpacked<AttentionLookup>,
): SVGTemplateResult {
  const { words, query, keys, values, scores, output } = lookup;
  const { narrow } = frame;
  const rows = ROWS[narrow ? "narrow" : "wide"];
  const [gutter, margin] = narrow ? [40, 42] : [84, 50];
  const pitch = (box.right - box.left - gutter - margin) / words.length;
  const x: Columns = (index) => box.left + gutter + (index + 0.5) * pitch;
  const last = box.right - margin / 2;
  const { cell } = rows;
  const vector = (
    at: number,
    top: number,
    entries: readonly number[],
    paint: string,
    full = FULL_CELL,
  ): SVGTemplateResult =>
    squareGrid(asColumn(entries), { left: at - cell / 2, top, cell }, paint, full);

  const sentence = words.map((word, i) => {
    const asks = i === keys.length - 1;
    const read = i < keys.length;
    frame.reading({
      x: x(i),
      y: rows.words + 12,
      text: `Ask from “${word}”`,
      choose: { token: i + 1 },
    });
    return label(x(i), rows.words, word, {
      size: Math.min(19, Math.floor(0.46 * pitch)),
      bold: asks,
      fill: asks ? colour.query : read ? colour.ink : colour.muted,
      italic: !read,
    });
  });
  const vacant = (top: number): SVGTemplateResult[] =>
    words.slice(keys.length).map(
      (
        _,
        i,
      ) => svg`<rect x=${x(keys.length + i) - cell / 2} y=${top} width=${cell} height=${4 * cell}
        rx="2" fill="none" stroke=${colour.faint}></rect>`,
    );

  return svg`${arcs(lookup, x, rows)}
    ${label(box.left, rows.keys + 2 * cell, "key", { fill: colour.key, bold: true })}
    ${label(box.left, rows.scores, "score", { fill: colour.muted })}
    ${label(box.left, rows.weights, "weight", { fill: colour.muted })}
    ${label(box.left, rows.values + 2 * cell, "value", { fill: colour.value, bold: true })}
    ${label(box.left, rows.values + 4 * cell + 18, "Illustrative vectors, not learned", { fill: colour.muted, italic: true, size: 12 })}
    ${narrow ? nothing : FEATURES.map((name, i) => label(x(0) - cell / 2 - 8, rows.keys + (i + 0.5) * cell, name, { anchor: "end", fill: colour.muted, size: 11 }))}
    ${vacant(rows.keys)}${vacant(rows.values)}
    <g text-anchor="middle">
      ${sentence}
      ${keys.map((key, i) => vector(x(i), rows.keys, key, colour.key))}
      ${values.map((value, i) => vector(x(i), rows.values, value, colour.value))}
      <g font-size=${pitch < 34 ? 11 : nothing}>
        ${scores.map((score, i) => label(x(i), rows.scores, decimal(score, 1)))}${weightBars(lookup, x, rows)}
      </g>
      ${label(last, rows.words + 4, "query", { fill: colour.query, bold: true })}
      ${vector(last, rows.keys, query, colour.query, Math.max(FULL_CELL, largestEntry([query])))}
      ${label(last, rows.weights + 2, "output", { bold: true })}
      ${vector(last, rows.values, output, colour.ink, Math.max(FULL_CELL, largestEntry([output])))}
    </g>`;
}
