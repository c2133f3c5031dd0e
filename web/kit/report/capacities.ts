import type { StoreReport } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Treatments } from "../../engine/keys/report.ts";
import { decades, xAxis, type Box } from "../draw/axes.ts";
import { label, segment, textWidth } from "../draw/marks.ts";
import { scaleLog } from "../draw/scales.ts";
import { colour, storeColour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { storeLabel } from "../stores/params.ts";
import { roughly, significant, whole } from "../text/format.ts";

export type Treatment = keyof Treatments;

export const TREATMENTS: readonly { value: Treatment; label: string }[] = [
  { value: "raw", label: "Raw" },
  { value: "centred", label: "Centred" },
  { value: "whitened", label: "Whitened" },
];

type Capacity = Omit<StoreReport, "curve">;

export interface Capacities {
  count: number;
  stores: readonly Capacity[];
}

export interface CapacityChartOptions {
  /** Whose numbers are written out beside the plot. Its marks are solid. */
  treatment: Treatment;
  /** One row each. The default is every store. */
  stores?: readonly string[];
  /** A row to set in bold. */
  chosen?: string;
}

const NAMES_WIDTH = 94;
const COLUMN_WIDTH = 66;
/** Below this width, ratios are left to the readings. */
const WIDTH_FOR_RATIOS = 440;

/** What was measured comes first, and an extrapolation after it. */
export function capacityInWords(
  { ratio, capacity, extrapolated }: Capacity,
  count: number,
): string {
  const size = ratio === null ? "infinite" : significant(ratio);
  if (capacity !== null && !extrapolated) return `${whole(capacity)} (ratio ${size})`;
  const estimate = capacity === null ? "" : `; about ${roughly(capacity)} by extrapolation`;
  return `more than ${whole(count)} (ratio ${size}${estimate})`;
}

function mark(
  treatment: Treatment,
  x: number,
  y: number,
  paint: string,
  solid: boolean,
): SVGTemplateResult {
  const shape = {
    raw: "m-3.4,-3.4h6.8v6.8h-6.8z",
    centred: "m-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0",
    whitened: "m0,-5l5,5l-5,5l-5,-5z",
  }[treatment];
  return svg`<path d="M${x.toFixed(1)},${y.toFixed(1)}${shape}" fill=${solid ? paint : colour.paper} stroke=${paint} stroke-width="1.4"></path>`;
}

function randomMark(x: number, y: number): SVGTemplateResult {
  return segment(x, y - 9, x, y + 9, { stroke: colour.ink, width: 1.5 });
}

function legend(
  shown: typeof TREATMENTS,
  solid: Treatment,
  left: number,
  y: number,
): SVGTemplateResult {
  let x = left + 5;
  const entries = shown.map(({ value, label: name }) => {
    const entry = svg`${mark(value, x, y, colour.muted, value === solid)}${label(x + 9, y, name.toLowerCase(), { size: 12 })}`;
    x += textWidth(name, 12) + 20;
    return entry;
  });
  return svg`${entries}${randomMark(x, y)}${label(x + 6, y, "random", { size: 12 })}`;
}

/**
 * Each store's capacity under each treatment that `reports` holds, beside that of random keys.
 * Everything stays inside `box`, which needs 84 px and about 22 more for each store.
 */
export function capacityChart(
  reports: Partial<Record<Treatment, Capacities>>,
  { treatment, stores, chosen }: CapacityChartOptions,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const shown = TREATMENTS.filter(({ value }) => reports[value]);
  const main = reports[treatment];
  if (!main) return svg``;
  const rows = main.stores.filter(({ store }) => stores?.includes(store) ?? true);
  const withRatios = box.right - box.left >= WIDTH_FOR_RATIOS;
  const beyond = `> ${whole(main.count)}`;
  const lastColumn = Math.max(COLUMN_WIDTH - 10, textWidth(beyond) + 10);
  const plot = {
    left: box.left + NAMES_WIDTH,
    right: box.right - lastColumn - (withRatios ? COLUMN_WIDTH : 0),
    top: box.top + 42,
    bottom: box.bottom - 42,
  };

  const findings = rows.map(({ store }) =>
    shown.flatMap(({ value, label: name }) => {
      const found = reports[value]?.stores.find((other) => other.store === store);
      return found ? { ...found, value, name, count: reports[value]?.count ?? 0 } : [];
    }),
  );
  const known = findings
    .flat()
    .flatMap((found) => [found.capacity ?? 1, found.randomCapacity ?? 1]);
  const highest = Math.min(3 * Math.max(main.count, ...known), Number.MAX_VALUE);
  const x = scaleLog([1, highest], [plot.left, plot.right]);
  const pitch = (plot.bottom - plot.top) / rows.length;

  const drawRow = (row: Capacity, index: number): SVGTemplateResult => {
    const y = plot.top + (index + 0.5) * pitch;
    const paint = storeColour(row.store);
    const bold = row.store === chosen;
    // The solid mark goes on top.
    const marks = findings[index]
      .flatMap(({ value, capacity }) => (capacity === null ? [] : { value, at: x(capacity) }))
      .sort((a, b) => Number(a.value === treatment) - Number(b.value === treatment));
    const places = marks.map(({ at }) => at);
    const lines = findings[index].map(
      (found) => `${found.name}: ${capacityInWords(found, found.count)}`,
    );
    const random =
      row.randomCapacity === null ? [] : [`Random keys: ${roughly(row.randomCapacity)}`];
    frame.reading({
      x: x(row.capacity ?? main.count),
      y,
      text: [storeLabel(row.store), ...lines, ...random].join("\n"),
    });
    const written = row.capacity === null || row.extrapolated ? beyond : whole(row.capacity);
    const ratio =
      row.ratio === null
        ? "infinite"
        : row.ratio > 0 && row.ratio < 1e-3
          ? "< 0.001"
          : significant(row.ratio);
    return svg`${label(box.left, y, storeLabel(row.store), { fill: paint, bold })}
      ${segment(plot.left, y, plot.right, y, { stroke: colour.faint })}
      ${places.length > 1 ? segment(Math.min(...places), y, Math.max(...places), y, { stroke: paint, width: 2 }) : nothing}
      ${row.randomCapacity === null ? nothing : randomMark(x(row.randomCapacity), y)}
      ${marks.map(({ value, at }) => mark(value, at, y, paint, value === treatment))}
      ${withRatios ? label(box.right - lastColumn - 4, y, ratio, { anchor: "end", bold }) : nothing}
      ${label(box.right, y, written, { anchor: "end", bold })}`;
  };

  const edge = x(main.count);
  const small = { anchor: "end", fill: colour.muted, size: 12 } as const;
  const ticks = decades(1, highest, Math.max(2, Math.floor((plot.right - plot.left) / 42)));
  return svg`${legend(shown, treatment, box.left, box.top + 8)}
    <rect x=${edge} y=${plot.top} width=${plot.right - edge} height=${plot.bottom - plot.top} fill=${colour.wash}></rect>
    ${label(plot.right, plot.top - 9, "extrapolated", small)}
    ${withRatios ? label(box.right - lastColumn - 4, plot.top - 9, "ratio", small) : nothing}
    ${label(box.right, plot.top - 9, "holds", small)}
    ${rows.map(drawRow)}
    ${xAxis(plot, { scale: x, ticks, title: "Capacity, in memories" })}`;
}
