import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { MeasuredCurve } from "../../engine/sweep/sweep.ts";
import { label, segment } from "../../kit/draw/marks.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import { storeLabel } from "../../kit/stores/params.ts";
import type { RatioChart } from "../../kit/stores/ratio-chart.ts";
import { roughly } from "../../kit/text/format.ts";

export interface StoreRow extends MeasuredCurve {
  /** The capacity in theory with every dial at its ideal. */
  ideal: number;
}

/** The capacity, or as far as the measurement has come without finding it. */
function held({ capacity, points }: StoreRow): number {
  return capacity ?? points.at(-1)?.memories ?? 1;
}

export function capacityText(row: StoreRow): string {
  return `${row.capacity === null ? "over " : ""}${roughly(held(row))}`;
}

export function barPitch(narrow: boolean): number {
  return narrow ? 32 : 38;
}

/** A bar for each capacity, on the chart's own scale, with a thread down to its crossing. */
export function capacityBars(
  rows: readonly StoreRow[],
  { x, y, box }: RatioChart,
  narrow: boolean,
): SVGTemplateResult {
  const pitch = barPitch(narrow);
  const thickness = pitch - 23;
  const start = x(1);
  const bottom = (row: number): number => row * pitch + 17 + thickness;
  const threads = rows.map(({ store, capacity }, row) => {
    if (capacity === null) return nothing;
    const stroke = storeColour(store);
    // On a phone the thread would run through the names.
    const from = narrow ? box.top : bottom(row);
    return svg`${segment(x(capacity), from, x(capacity), y(1), { stroke, opacity: 0.35 })}
      <circle cx=${x(capacity)} cy=${y(1)} r="4.5" fill=${colour.paper} stroke=${stroke} stroke-width="2"></circle>`;
  });
  const bars = rows.map((measured, row) => {
    const { store, ideal } = measured;
    const paint = storeColour(store);
    const top = bottom(row) - thickness;
    // A span with its own fill must repeat the halo, which Firefox would garble.
    const text = svg`<tspan fill=${paint} stroke=${colour.paper} font-weight="600">${storeLabel(store)}</tspan><tspan dx="8" font-weight="600">${capacityText(measured)}</tspan><tspan dx="8" fill=${colour.muted} stroke=${colour.paper}>ideal ${roughly(ideal)}</tspan>`;
    return svg`${label(start, top - 9, text, { halo: true })}
      <rect x=${start} y=${top} width=${x(ideal) - start} height=${thickness} fill="none" stroke=${paint}></rect>
      <rect x=${start} y=${top} width=${x(held(measured)) - start} height=${thickness} fill=${paint}></rect>`;
  });
  return svg`${threads}${bars}`;
}
