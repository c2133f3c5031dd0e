import { svg, type SVGTemplateResult } from "lit-html";
import { label, trace } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import { decimal, significant } from "../text/format.ts";
import type { Slot } from "./layout.ts";

type Rows = readonly (readonly number[])[];

export interface Grid {
  left: number;
  top: number;
  cellWidth: number;
  cellHeight: number;
}

/** At most five characters, up to a thousand. */
export function entry(value: number): string {
  const size = Math.abs(value);
  if (size >= 9999.5) return significant(value, 1).replace(/[\s,]/g, "").replace(/0{3}$/, "k");
  return decimal(value, size < 9.995 ? 2 : size < 99.95 ? 1 : 0).replace(",", "");
}

export function asColumn(vector: readonly number[]): Rows {
  return vector.map((value) => [value]);
}

/** Entries as numbers, each on a tint that deepens up to a size of `full`. */
export function numberGrid(rows: Rows, grid: Grid, paint: string, full = 1): SVGTemplateResult {
  const { left, top, cellWidth, cellHeight } = grid;
  const cells = rows.flatMap((row, i) =>
    row.map((value, j) => {
      const [x, y] = [left + j * cellWidth, top + i * cellHeight];
      const depth = 0.03 + 0.2 * Math.min(1, Math.abs(value) / full);
      return svg`<rect x=${x + 1} y=${y + 1} width=${cellWidth - 2} height=${cellHeight - 2} rx="3"
          fill=${paint} opacity=${depth.toFixed(2)}></rect>
        ${label(x + cellWidth / 2, y + cellHeight / 2, entry(value))}`;
    }),
  );
  return svg`<g text-anchor="middle" font-size=${cellWidth < 40 ? 11 : cellWidth < 48 ? 12 : 14}>${cells}</g>`;
}

/** A matrix centred in `slot`, with its name above. Also gives its cells and its lower edge. */
export function namedMatrix(
  { x, top, width }: Slot,
  name: string,
  rows: Rows,
  { paint = colour.ink, cellHeight = 30 }: { paint?: string; cellHeight?: number } = {},
): { marks: SVGTemplateResult; grid: Grid; bottom: number } {
  const columns = rows[0]?.length ?? 1;
  const cellWidth = Math.min(54, Math.floor(width / columns));
  const grid = { left: x - (columns * cellWidth) / 2, top: top + 19, cellWidth, cellHeight };
  const marks = svg`${label(x, top + 7, name, { anchor: "middle", fill: colour.muted, size: 12 })}
    ${numberGrid(rows, grid, paint)}`;
  return { marks, grid, bottom: grid.top + rows.length * cellHeight };
}

/** Entries as squares whose area grows up to a size of `full`: solid if positive, else hollow. */
export function squareGrid(
  rows: Rows,
  { left, top, cell }: { left: number; top: number; cell: number },
  paint: string,
  full: number,
): SVGTemplateResult {
  let [solid, hollow] = ["", ""];
  rows.forEach((row, i) => {
    row.forEach((value, j) => {
      const outer = (cell - 2) * Math.sqrt(Math.min(1, Math.abs(value) / full));
      // An outline straddles its path.
      const side = value < 0 ? outer - 1.25 : outer;
      if (side < 0.5) return;
      const corner = (from: number, index: number): string =>
        (from + (index + 0.5) * cell - side / 2).toFixed(1);
      const edge = side.toFixed(1);
      const path = `M${corner(left, j)},${corner(top, i)}h${edge}v${edge}h-${edge}z`;
      if (value < 0) hollow += path;
      else solid += path;
    });
  });
  return svg`<rect x=${left} y=${top} width=${(rows[0]?.length ?? 0) * cell} height=${rows.length * cell}
      rx="2" fill=${paint} opacity="0.1"></rect>
    <path d=${solid} fill=${paint}></path>${trace(hollow, { stroke: paint, width: 1.25 })}`;
}

export function largestEntry(rows: Rows): number {
  return Math.max(...rows.flat().map(Math.abs));
}
