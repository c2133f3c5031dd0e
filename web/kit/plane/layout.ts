import { svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../draw/axes.ts";
import { label } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import type { Heights } from "../figure/figure.ts";
import type { Frame } from "../figure/frame.ts";

/** A column of text and numbers, by its middle. */
export interface Slot {
  x: number;
  top: number;
  width: number;
}

export interface TwoPlanes {
  keyBox: Box;
  valueBox: Box;
  matrix: Slot;
  readouts: Slot;
}

export const TWO_PLANES_HEIGHT: Heights = { wide: 376, narrow: 500 };
const TITLE_HEIGHT = 24;
const READOUT_HEIGHT = 42;

function square(left: number, top: number, side: number): Box {
  return { left, top, right: left + side, bottom: top + side };
}

/**
 * Wide: the key plane, a column with the matrix above `readouts` numbers, and the value plane.
 * Narrow: the matrix beside the key plane, and below them the numbers beside the value plane.
 */
export function twoPlanes(
  frame: Frame,
  readouts: number,
  { height = frame.height, hasMatrix = true } = {},
): TwoPlanes {
  const { width, narrow } = frame;
  if (narrow) {
    const row = height / 2;
    const side = Math.min(row - TITLE_HEIGHT - 4, width - 118);
    const column = Math.min(150, width - side - 8);
    const left = Math.floor((width - side - 8 - column) / 2);
    const x = left + side + 8 + column / 2;
    return {
      keyBox: square(left, TITLE_HEIGHT, side),
      valueBox: square(left, row + TITLE_HEIGHT, side),
      matrix: { x, top: TITLE_HEIGHT, width: column },
      readouts: {
        x,
        top: row + TITLE_HEIGHT + Math.max(0, side - readouts * READOUT_HEIGHT) / 2,
        width: column,
      },
    };
  }
  const side = Math.min(height - TITLE_HEIGHT - 2, Math.floor((width - 180) / 2));
  const column = Math.min(280, width - 2 * side);
  const left = Math.floor((width - 2 * side - column) / 2);
  const slot = { x: left + side + column / 2, width: Math.min(168, column - 24) };
  const lowest = height - readouts * READOUT_HEIGHT - 4;
  return {
    keyBox: square(left, TITLE_HEIGHT, side),
    valueBox: square(left + side + column, TITLE_HEIGHT, side),
    matrix: { ...slot, top: TITLE_HEIGHT },
    readouts: { ...slot, top: hasMatrix ? lowest : (TITLE_HEIGHT + lowest) / 2 },
  };
}

export type Readout = readonly [name: string | SVGTemplateResult, value: string, paint?: string];

export function drawReadouts({ x, top }: Slot, readouts: readonly Readout[]): SVGTemplateResult[] {
  return readouts.map(([name, value, paint = colour.ink], i) => {
    const y = top + i * READOUT_HEIGHT;
    return svg`${label(x, y + 8, name, { anchor: "middle", fill: colour.muted, size: 12 })}
      ${label(x, y + 26, value, { anchor: "middle", fill: paint, size: 16, bold: true })}`;
  });
}
