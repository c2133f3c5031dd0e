import type { AttentionLookup } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import type { Rows, Unpacked } from "../../engine/runtime/arrays.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import { asColumn, largestEntry, numberGrid, squareGrid } from "../../kit/plane/matrix-grid.ts";
import { FULL_CELL } from "./table.ts";

const CONTENT_WIDTH = 256;

function heading(x: number, top: number, text: string, fill: string): SVGTemplateResult {
  return label(x, top - 10, text, { fill, size: 12 });
}

/** Every key and value so far, side by side as columns. */
function cache(
  left: number,
  middle: number,
  { words, keys, values }: Unpacked<AttentionLookup>,
): SVGTemplateResult {
  const cell = 17;
  const [width, top] = [words.length * cell, middle - 2 * cell];
  const block = (at: number, name: string, vectors: Rows, paint: string): SVGTemplateResult =>
    svg`${heading(at + width / 2, top, name, paint)}
      <rect x=${at} y=${top} width=${width} height=${4 * cell} rx="2" fill="none" stroke=${colour.faint}></rect>
      ${vectors.map((vector, i) => squareGrid(asColumn(vector), { left: at + i * cell, top, cell }, paint, FULL_CELL))}`;
  return svg`${block(left, "keys", keys, colour.key)}${block(left + CONTENT_WIDTH - width, "values", values, colour.value)}`;
}

/** The matrix times the query, beside the same output summed pair by pair. */
function product(
  left: number,
  middle: number,
  lookup: Unpacked<AttentionLookup>,
  { matrix, output }: { matrix: Rows; output: number[] },
): SVGTemplateResult {
  const cell = 19;
  const top = middle - 2 * cell;
  const numbers = (at: number, vector: number[]): SVGTemplateResult =>
    numberGrid(
      asColumn(vector),
      { left: left + at, top, cellWidth: 46, cellHeight: cell },
      colour.ink,
      Infinity,
    );
  return svg`${heading(left + 2 * cell, top, "matrix", colour.ink)}
    ${squareGrid(matrix, { left, top, cell }, colour.ink, largestEntry(matrix))}
    ${label(left + 86, middle, "×")}${heading(left + 105, top, "query", colour.query)}
    ${squareGrid(asColumn(lookup.query), { left: left + 96, top, cell }, colour.query, Math.max(FULL_CELL, largestEntry([lookup.query])))}
    ${label(left + 125, middle, "=")}${heading(left + 158, top, "read", colour.ink)}${numbers(135, output)}
    ${label(left + 192, middle, "=")}${heading(left + 226, top, "pair by pair", colour.ink)}${numbers(203, lookup.output)}`;
}

/** What the layer must keep for the next token. */
export function keptPanel(
  box: Box,
  lookup: Unpacked<AttentionLookup>,
  narrow: boolean,
): SVGTemplateResult {
  const { collapsed, storedNumbers } = lookup;
  const x = (box.left + box.right) / 2;
  const [left, middle] = [x - CONTENT_WIDTH / 2, (box.top + box.bottom) / 2 + 8];
  const inset = narrow ? 15 : 28;
  const growth = collapsed ? "however long the text" : "and more with every word";
  return svg`<rect x=${box.left} y=${box.top} width=${box.right - box.left} height=${box.bottom - box.top}
      rx="4" fill=${colour.wash} opacity="0.6"></rect>
    <g text-anchor="middle">
      ${label(x, box.top + inset, collapsed ? "The layer keeps one matrix" : "The layer keeps every pair", { bold: true })}
      ${collapsed ? product(left, middle, lookup, collapsed) : cache(left, middle, lookup)}
      ${label(x, box.bottom - inset, `${storedNumbers} numbers, ${growth}`)}
    </g>`;
}
