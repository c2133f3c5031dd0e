/** Where each token, layer and part lies on the model's map. */
import type { Box } from "../draw/axes.ts";
import { wordWidth } from "../text/words.ts";

export type Part = "attention" | "mlp";

/** What is left out means all: `{ layer: 5 }` is a row, and `{ token: 3, part: "mlp" }` half a column. */
export interface Place {
  /** One, or the first and last of several. */
  layer?: number | readonly [first: number, last: number];
  token?: number;
  part?: Part;
}

/** One token, or where there are too many, a run of them. */
export interface Column {
  first: number;
  count: number;
  /** Of its stream. */
  x: number;
  width: number;
  /** The length of a full bar, on either side of the stream. */
  reach: number;
}

export interface MapLayout {
  grid: Box;
  columns: Column[];
  /** Empty columns, where later tokens would go. */
  spare: Column[];
  /** How many of the first tokens are squeezed together, without names. */
  squeezed: number;
  /** Whether names are turned, for want of room. */
  slanted: boolean;
  /** The height of a layer. */
  pitch: number;
  /** The middle of a layer. Layer 0 is lowest. */
  y: (layer: number) => number;
  boxOf: (place: Place) => Box;
}

export const LONGEST_NAME = 110;
const WIDEST = 76;
const NARROWEST_FLAT = 26;
const NARROWEST = 18;
const SQUEEZED = 9;
/** The share of the map that squeezed tokens may take. */
const BAND = 0.3;

/** A wide map has wider columns, so that a short prompt does not huddle at its left. */
const widestIn = (room: number): number => Math.max(WIDEST, Math.floor(room / 9));

type Run = Pick<Column, "first" | "count" | "width">;

/** Columns as alike as their names allow, or undefined if the names do not fit side by side. */
function flatRuns(names: readonly string[], room: number, size: number): Run[] | undefined {
  if (names.length * NARROWEST_FLAT > room) return undefined;
  const needs = names.map((name) => Math.min(LONGEST_NAME, wordWidth(name, size)) + 6);
  for (let least = widestIn(room); least >= NARROWEST_FLAT; least--) {
    const widths = needs.map((need) => Math.max(least, need));
    if (widths.reduce((sum, width) => sum + width, 0) <= room)
      return widths.map((width, first) => ({ first, count: 1, width }));
  }
  return undefined;
}

/** The last tokens keep a column each, since the prediction is read from them. */
function slantedRuns(tokens: number, room: number): { runs: Run[]; squeezed: number } {
  const fit = Math.floor(room / NARROWEST);
  const most = Math.floor((BAND * room) / SQUEEZED);
  let bins = 0;
  const named = (): number => Math.floor((room - bins * SQUEEZED) / NARROWEST);
  if (tokens > fit) while (bins < most && bins + named() < tokens) bins += 1;
  const squeezed = bins > 0 ? tokens - named() : 0;
  const start = (bin: number): number => Math.floor((bin * squeezed) / bins);
  const width = Math.min(WIDEST, (room - bins * SQUEEZED) / (tokens - squeezed));
  const runs = [
    ...Array.from({ length: bins }, (_, bin) => ({
      first: start(bin),
      count: start(bin + 1) - start(bin),
      width: SQUEEZED,
    })),
    ...Array.from({ length: tokens - squeezed }, (_, i) => ({
      first: squeezed + i,
      count: 1,
      width,
    })),
  ];
  return { runs, squeezed };
}

/** `names` are the tokens, spelled, of which there must be one. `size` is that of their letters. */
export function layOutMap(
  names: readonly string[],
  layers: number,
  grid: Box,
  size: number,
): MapLayout {
  const room = grid.right - grid.left;
  const flat = flatRuns(names, room, size);
  const { runs, squeezed } = flat ? { runs: flat, squeezed: 0 } : slantedRuns(names.length, room);
  const least = Math.min(
    widestIn(room),
    ...runs.filter(({ first }) => first >= squeezed).map(({ width }) => width),
  );
  let edge = grid.left;
  const columns = runs.map((run) => {
    const span = Math.min(least, run.width);
    edge += run.width;
    return { ...run, x: edge - run.width / 2, reach: span / 2 - Math.max(1, span / 14) };
  });
  const { reach } = columns[columns.length - 1];
  const spare = Array.from({ length: Math.floor((grid.right - edge) / least) }, (_, i) => ({
    first: names.length + i,
    count: 0,
    x: edge + (i + 0.5) * least,
    width: least,
    reach,
  }));
  const pitch = (grid.bottom - grid.top) / layers;
  const y = (layer: number): number => grid.bottom - (layer + 0.5) * pitch;
  const boxOf = ({ layer = [0, layers - 1], token, part }: Place): Box => {
    const [low, high] = typeof layer === "number" ? [layer, layer] : layer;
    const rows = { top: y(high) - pitch / 2, bottom: y(low) + pitch / 2 };
    const column = columns.findLast(({ first }) => first <= (token ?? -1));
    if (!column) return { left: grid.left, right: edge, ...rows };
    const { x, reach } = column;
    return {
      left: part === "mlp" ? x : x - reach,
      right: part === "attention" ? x : x + reach,
      ...rows,
    };
  };
  return { grid, columns, spare, squeezed, slanted: !flat, pitch, y, boxOf };
}
