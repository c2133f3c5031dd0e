/** One head's weights, as bars that stand on the prompt's tokens. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label, trace } from "../../kit/draw/marks.ts";
import { colour, storeColour, tint } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { chip, chipWidth, quotedToken, spelled } from "../../kit/model/tokens.ts";
import { chance, percent } from "../../kit/text/format.ts";
import { keenest, recalled, type Run } from "./run.ts";

/** Chip, number and a bar that can still be seen. */
const LEAST_PITCH = 58;
/** More than ever fit. */
const MOST_SHOWN = 100;

/** One token, or a run of faint ones that there is no room for. */
interface Cell {
  first: number;
  /** Of a run. It is 0 for a token that is shown. */
  count: number;
  name: string;
  weight: number;
  width: number;
}

function cellsOf({ tokens }: Run, weights: number[], shown: Set<number>, size: number): Cell[] {
  const cells: Cell[] = [];
  for (let first = 1; first < tokens.length;) {
    let count = 1;
    if (!shown.has(first)) while (!shown.has(first + count)) count++;
    const name = shown.has(first) ? spelled(tokens[first]) : `+${count}`;
    const weight = weights.slice(first, first + count).reduce((sum, one) => sum + one);
    cells.push({
      first,
      count: shown.has(first) ? 0 : count,
      name,
      weight,
      width: Math.max(30, chipWidth(name, size)),
    });
    first += count;
  }
  return cells;
}

function linesOf(cells: Cell[], width: number): Cell[][] {
  const lines: Cell[][] = [];
  let used = Infinity;
  for (const cell of cells) {
    if (used + cell.width > width) {
      lines.push([]);
      used = 0;
    }
    lines[lines.length - 1].push(cell);
    used += cell.width + 3;
  }
  return lines;
}

/** A short prompt spreads out, up to twice its width. */
function stretched(lines: Cell[][], { left, right }: Box): Cell[][] {
  const longest = Math.max(
    ...lines.map((cells) => cells.reduce((sum, { width }) => sum + width + 3, 0)),
  );
  const stretch = Math.min(2, Math.max(1, (right - left) / longest));
  return lines.map((cells) => cells.map((cell) => ({ ...cell, width: stretch * cell.width })));
}

/** Leaves out the faintest tokens until the rest fit. The last, which asks, always stays. */
function layOut(run: Run, weights: number[], box: Box, size: number): Cell[][] {
  const order = recalled(weights).slice(0, MOST_SHOWN);
  const most = Math.max(1, Math.floor((box.bottom - box.top) / LEAST_PITCH));
  for (; ; order.pop()) {
    const shown = new Set([...order, weights.length - 1]);
    const lines = linesOf(cellsOf(run, weights, shown, size), box.right - box.left);
    if (lines.length <= most || order.length === 0) return stretched(lines, box);
  }
}

export function weightedWords(
  run: Run,
  weights: number[],
  panel: Box,
  frame: Frame,
): SVGTemplateResult {
  const size = frame.narrow ? 12 : 15;
  const resting = spelled(run.tokens[0]);
  const aside = Math.max(44, chipWidth(resting, size, 80));
  const box = { ...panel, left: panel.left + aside + 13 };
  const lines = layOut(run, weights, box, size);
  const pitch = (box.bottom - box.top) / lines.length;
  const [strongest] = recalled(weights);

  const column = (cell: Cell, left: number, line: number): unknown => {
    const { first, count, name, weight, width } = cell;
    const bottom = box.top + (line + 1) * pitch;
    const [x, foot] = [left + width / 2, bottom - 28];
    const top = foot - Math.max(1, weight * (pitch - 46));
    const target = first === strongest && count === 0;
    const paint = first === 0 ? colour.rule : target ? colour.target : storeColour("softmax");
    const what = count > 0 ? counted(count, "faint token") : quotedToken(run.tokens[first]);
    const pressable = first > 0 && count === 0;
    frame.reading({
      x,
      y: top,
      area: { left, right: left + width + 3, top: bottom - pitch, bottom },
      text: `${what}: ${chance(weight)} of the weight${pressable ? "\nPress for the head that recalls it most" : ""}`,
      ...(pressable && { choose: keenest(run, first) }),
    });
    const ground = first > 0 && weight > 0.02 ? tint(paint, 0.08 + 0.3 * weight) : colour.wash;
    const asks = first === weights.length - 1;
    return svg`${trace(`M${x.toFixed(1)},${foot.toFixed(1)}V${top.toFixed(1)}`, { stroke: paint, width: 12 })}
      ${weight < 0.02 ? nothing : label(x, top - 9, weight > 0.99 ? ">99%" : percent(weight), { anchor: "middle", size: 12, bold: target })}
      ${chip(name, { left, width, y: bottom - 13 }, { size, ground, bold: target, fill: first === 0 || count > 0 ? colour.muted : colour.ink })}
      ${asks ? svg`<rect x=${left.toFixed(1)} y=${bottom - 25} width=${width.toFixed(1)} height="24" rx="4" fill="none" stroke=${colour.query} stroke-width="1.5"></rect>` : nothing}`;
  };

  const first = column(
    { first: 0, count: 0, name: resting, weight: weights[0], width: aside },
    panel.left,
    0,
  );
  const rest = lines.map((cells, line) => {
    let left = box.left;
    return cells.map((cell) => column(cell, (left += cell.width + 3) - cell.width - 3, line));
  });
  const small = { size: 12, fill: colour.muted };
  return svg`${label(panel.left, panel.top - 10, "Resting", small)}${label(box.left, panel.top - 10, "Recalled by the ringed token", small)}
    ${trace(`M${box.left - 6.5},${panel.top - 18}V${panel.bottom}`, { dashed: true })}${first}${rest}`;
}
