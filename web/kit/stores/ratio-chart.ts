import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { clipped, decades, xAxis, yAxis, type Box } from "../draw/axes.ts";
import { dots, label, polyline, segment, textWidth, type Position } from "../draw/marks.ts";
import { scaleLog } from "../draw/scales.ts";
import { colour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { counted } from "../../formats/wording.ts";
import { significant, tally } from "../text/format.ts";

export interface RatioPoint {
  memories: number;
  ratio: number | null;
}

export interface RatioSeries {
  label: string;
  colour: string;
  /** Drawn as a line. */
  expected: readonly RatioPoint[];
  /** Drawn as dots, each with a reading. */
  measured: readonly RatioPoint[];
  /** Flagged above the plot, where it crosses 1. */
  capacity?: number | null;
  dashed?: boolean;
}

export interface RatioChartOptions {
  series: readonly RatioSeries[];
  memories: readonly [min: number, max: number];
  ratios: readonly [min: number, max: number];
  /** The part of the frame to fill, labels included. All of it by default. */
  area?: Box;
  xTitle?: string;
}

export interface RatioChart {
  marks: SVGTemplateResult;
  /** The plot and its scales, for a figure's own notes. */
  box: Box;
  x: (memories: number) => number;
  y: (ratio: number) => number;
}

interface Flag {
  series: RatioSeries;
  count: string;
  x: number;
  left: number;
  right: number;
  lane: number;
  inRange: boolean;
}

const LANE = 17;
const FLOOR_GAP = 18;

/** Gives each capacity the lowest lane in which its text meets no other text or pole. */
function placeFlags(
  series: readonly RatioSeries[],
  x: (memories: number) => number,
  area: Box,
  most: number,
  size: number,
): Flag[] {
  const flags: Flag[] = [];
  const marked = series.filter(({ capacity }) => typeof capacity === "number");
  for (const one of marked.sort((a, b) => (b.capacity ?? 0) - (a.capacity ?? 0))) {
    const capacity = one.capacity ?? 0;
    const inRange = capacity <= most;
    const count = inRange ? tally(capacity) : `${tally(capacity)} →`;
    const width = textWidth(`${one.label}: ${count}`, size) + 6;
    const at = x(Math.min(capacity, most));
    const left = at + width <= area.right ? at : at - width;
    const lanes = flags
      .filter((flag) => flag.left < left + width && left < flag.right)
      .map(({ lane }) => lane);
    flags.push({
      series: one,
      count,
      x: at,
      left,
      right: left + width,
      lane: Math.max(-1, ...lanes) + 1,
      inRange,
    });
  }
  return flags;
}

function flagMarks(flags: readonly Flag[], top: number, crossing: number): SVGTemplateResult {
  const height = ({ lane }: Flag): number => top - 10 - LANE * lane;
  const poles = flags
    .filter(({ inRange }) => inRange)
    .map(
      (
        flag,
      ) => svg`${segment(flag.x, height(flag) - 6, flag.x, crossing, { stroke: flag.series.colour, opacity: 0.6 })}
      <circle cx=${flag.x} cy=${crossing} r="4.5" fill=${colour.paper} stroke=${flag.series.colour} stroke-width="2"></circle>`,
    );
  const texts = flags.map((flag) => {
    const flipped = flag.left < flag.x;
    const text = svg`${flag.series.label}: <tspan font-weight="600">${flag.count}</tspan>`;
    return label(flag.x + (flipped ? -5 : 5), height(flag), text, {
      anchor: flipped ? "end" : "start",
      fill: flag.series.colour,
      halo: true,
    });
  });
  return svg`${poles}${texts}`;
}

function readingText(series: RatioSeries, { memories, ratio }: RatioPoint): string {
  const show = (value: number): string => (value === 0 ? "exactly 0" : significant(value, 3));
  const expected = series.expected.find((point) => point.memories === memories)?.ratio ?? null;
  const theory = expected === null ? "" : `, theory ${show(expected)}`;
  return `${series.label}, ${counted(memories, "memory", tally)}\nMeasured ${show(ratio ?? 0)}${theory}`;
}

/** Ratio against memories on log axes: theory as lines, measurements as dots. */
export function ratioChart(frame: Frame, options: RatioChartOptions): RatioChart {
  const { series, memories, ratios, xTitle = "Memories stored" } = options;
  const area = options.area ?? { left: 0, right: frame.width, top: 0, bottom: frame.height };
  const [lowest, highest] = ratios;
  const left = area.left + 46;
  const right = area.right - 8;
  const x = scaleLog(memories, [left + 6, right]);
  const flags = placeFlags(series, x, area, memories[1], frame.narrow ? 12 : 13);
  const lanes = Math.max(0, ...flags.map(({ lane }) => lane + 1));
  const box = { left, right, top: area.top + 26 + LANE * lanes, bottom: area.bottom - 44 };
  // A log axis has no zero, so zeros and smaller ratios get a row of their own.
  const floor = box.bottom - 9;
  const y = scaleLog(ratios, [floor - FLOOR_GAP, box.top]);
  const below = series.flatMap(({ measured }) =>
    measured.filter(({ ratio }) => ratio !== null && ratio < lowest),
  );
  const floorLabel = below.every(({ ratio }) => ratio === 0) ? "0" : "less";

  const layers = series.map((one) => {
    const line = one.expected.flatMap(({ memories, ratio }): Position[] =>
      ratio === null
        ? []
        : [
            [
              x(memories),
              Math.min(y(Math.max(ratio, Number.MIN_VALUE)), ratio === 0 ? floor : 1e4),
            ],
          ],
    );
    const points: Position[] = [];
    const zeros: Position[] = [];
    for (const point of one.measured) {
      if (point.ratio === null || point.ratio > highest) continue;
      const at = [x(point.memories), point.ratio < lowest ? floor : y(point.ratio)] as const;
      (point.ratio === 0 ? zeros : points).push(at);
      frame.reading({ x: at[0], y: at[1], text: readingText(one, point) });
    }
    const radius = frame.narrow ? 2 : 2.6;

    return {
      line: polyline(line, {
        stroke: one.colour,
        width: 1.5,
        opacity: 0.75,
        dashed: one.dashed ?? false,
      }),
      zerosEnd: zeros.at(-1)?.[0] ?? 0,
      colour: one.colour,
      dots: svg`${dots([...points, ...zeros], one.colour, radius)}${dots(zeros, colour.paper, radius - 1.1)}`,
    };
  });

  const [exact] = layers
    .filter(({ zerosEnd }) => zerosEnd > 0)
    .sort((a, b) => b.zerosEnd - a.zerosEnd);
  const fails = highest > 1 && lowest < 1;
  const marks = svg`
    ${label(area.left, area.top + 8, "Interference ÷ signal")}
    ${fails ? svg`<rect x=${left} y=${box.top} width=${right - left} height=${y(1) - box.top} fill=${colour.wash}></rect>` : nothing}
    ${yAxis(box, { scale: y, ticks: decades(lowest, highest, 7) })}
    ${below.length > 0 ? label(left - 7, floor, floorLabel, { anchor: "end", fill: colour.muted, size: 12 }) : nothing}
    ${xAxis(box, { scale: x, ticks: decades(...memories, frame.narrow ? 7 : 10), title: xTitle })}
    ${
      fails
        ? svg`${segment(left, y(1), right, y(1), { stroke: colour.muted })}
      ${y(1) - box.top < 20 ? nothing : label(left + 6, box.top + 12, right - left < 400 ? "Full" : "Interference wins", { fill: colour.muted, size: 12, italic: true })}`
        : nothing
    }
    ${clipped(
      frame.id(`plot-${Math.round(area.left)}-${Math.round(area.top)}`),
      { ...box, bottom: floor + 1 },
      layers.map(({ line }) => line),
    )}
    ${layers.map((layer) => layer.dots)}
    ${exact ? label(Math.min(exact.zerosEnd + 9, right - 56), floor, "exactly 0", { fill: exact.colour, size: 12, halo: true }) : nothing}
    ${flagMarks(flags, box.top, y(1))}`;
  return { marks, box, x, y };
}
