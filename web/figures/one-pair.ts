import type { OnePair } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { dots, label } from "../kit/draw/marks.ts";
import { colour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import type { Frame } from "../kit/figure/frame.ts";
import type { Point } from "../kit/figure/params.ts";
import { show } from "../kit/figure/host-params.ts";
import { tableOf } from "../kit/figure/table.ts";
import { dragTip, tip } from "../kit/plane/handles.ts";
import { drawReadouts, TWO_PLANES_HEIGHT, twoPlanes, type Slot } from "../kit/plane/layout.ts";
import { asColumn, numberGrid } from "../kit/plane/matrix-grid.ts";
import {
  circle,
  drawPlane,
  ORIGIN,
  planeIn,
  planeLine,
  planeSegment,
  quarterTurn,
  times,
  type Plane,
} from "../kit/plane/plane.ts";
import { decimal } from "../kit/text/format.ts";

interface Tips {
  key: Point;
  value: Point;
  query: Point;
  show: "all" | "basics";
}

const EXTENT = 1.7;
/** The overlaps that get a line in the key plane and a dot on the image. */
const LEVELS = [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2];

function withLength(length: number, point: Point): Point {
  return times(length / (Math.hypot(...point) || 1), point);
}

function keyPlane(
  frame: Frame,
  plane: Plane,
  pair: OnePair,
  { key, query, show }: Tips,
): SVGTemplateResult {
  const across = quarterTurn(key);
  const levels =
    pair.keyLength > 0 ? LEVELS.map((level) => withLength(level / pair.keyLength, key)) : [];
  dragTip(frame, plane, "key", key, (free) => [ORIGIN, withLength(1, free)]);
  dragTip(frame, plane, "query", query, (free) => {
    const reach = Math.hypot(...free);
    return [key, withLength(reach, across), withLength(-reach, across)];
  });
  return drawPlane(frame, plane, {
    title: "Keys and queries",
    ground: [
      levels.map((level) => planeLine(plane, level, across, { stroke: colour.key, opacity: 0.16 })),
      circle(plane, ORIGIN, 1, colour.rule, 0),
      planeLine(plane, ORIGIN, across, { stroke: colour.muted, dashed: true }),
      planeSegment(plane, ORIGIN, pair.projection, {
        stroke: colour.query,
        width: 9,
        opacity: 0.22,
      }),
      pair.keyLength > 0
        ? planeSegment(plane, query, pair.projection, { stroke: colour.query, dashed: true })
        : nothing,
    ],
    arrows: [
      { to: key, paint: colour.key, name: "key", style: "bold" },
      { to: query, paint: colour.query, name: "query" },
    ],
    notes:
      pair.keyLength > 0 && show === "all"
        ? [{ at: withLength(-1.35, across), text: "null space" }]
        : [],
    busy: [
      { from: ORIGIN, to: withLength(-2 * EXTENT, across) },
      { from: query, to: pair.projection },
    ],
  });
}

function valuePlane(
  frame: Frame,
  plane: Plane,
  pair: OnePair,
  { value, show }: Tips,
): SVGTemplateResult {
  dragTip(frame, plane, "value", value, () => [ORIGIN]);
  const image = [
    planeLine(plane, ORIGIN, value, { stroke: colour.value, opacity: 0.45 }),
    svg`<g opacity="0.45">${dots(
      LEVELS.map((level) => plane.at(times(level, value))),
      colour.value,
      2,
    )}</g>`,
    planeSegment(plane, ORIGIN, pair.read, { stroke: colour.query, width: 9, opacity: 0.22 }),
  ];
  return drawPlane(frame, plane, {
    title: "Values and reads",
    ground: pair.rank > 0 ? image : nothing,
    arrows: [
      { to: value, paint: colour.value, name: "value", style: "bold" },
      { to: pair.read, paint: colour.ink, name: "read" },
    ],
    notes: pair.rank > 0 && show === "all" ? [{ at: withLength(-1.25, value), text: "image" }] : [],
    busy: [-2, 2].map((reach) => ({ from: ORIGIN, to: withLength(reach * EXTENT, value) })),
  });
}

/** The matrix as a times table, with the key along its top and the value down its side. */
function timesTable(
  { x, top, width }: Slot,
  { matrix }: OnePair,
  { key, value }: Tips,
): SVGTemplateResult {
  const cellWidth = Math.floor((width - 4) / 3);
  const cell = { cellWidth, cellHeight: 32 };
  const side = x - 1.5 * cellWidth - 2;
  const [left, head] = [side + cellWidth + 4, top + 36];
  const name = (at: number, y: number, text: string, fill: string): SVGTemplateResult =>
    label(at, y, text, { anchor: "middle", fill, size: 12, bold: true });
  return svg`${name(left + cellWidth, head - 10, "key", colour.key)}
    ${numberGrid([key], { ...cell, left, top: head }, colour.key)}
    ${name(side + cellWidth / 2, head + 26, "value", colour.value)}
    ${numberGrid(asColumn(value), { ...cell, left: side, top: head + 36 }, colour.value)}
    ${numberGrid(matrix, { ...cell, left, top: head + 36 }, colour.ink)}
    ${name(left + cellWidth, head + 111, "matrix W", colour.ink)}`;
}

export default defineFigure({
  name: "one-pair",
  title: "One pair stored in a matrix",
  caption:
    "Drag the arrows. The matrix measures how far the query reaches along the key, and returns that much of the value.",
  params: {
    key: tip("Key", [0.8, 0.6]),
    query: tip("Query", [-0.1, 1.15]),
    value: tip("Value", [1.15, -0.65]),
    show: show({ about: "basics does not name the null space and the image", parts: ["basics"] }),
  },
  presets: [
    { label: "Query near the key", values: { key: [0.8, 0.6], query: [-0.1, 1.15] } },
    { label: "On it", values: { key: [0.8, 0.6], query: [0.8, 0.6] } },
    { label: "At right angles", values: { key: [0.8, 0.6], query: [-0.6, 0.8] } },
  ],
  compute: (engine, { key, query, value }) => engine.call("onePair", { key, query, value }),
  height: TWO_PLANES_HEIGHT,

  view(pair, tips, frame) {
    const { keyBox, valueBox, matrix, readouts } = twoPlanes(frame, 3);
    return svg`${keyPlane(frame, planeIn(keyBox, EXTENT), pair, tips)}
      ${timesTable(matrix, pair, tips)}
      ${valuePlane(frame, planeIn(valueBox, EXTENT), pair, tips)}
      ${drawReadouts(readouts, [
        ["length of the key", decimal(pair.keyLength), colour.key],
        ["key · query", decimal(pair.overlap), colour.query],
        ["read", pair.rank > 0 ? `${decimal(pair.overlap)} × value` : "always zero"],
      ])}`;
  },

  describe: ({ overlap, keyLength, read, rank }) =>
    rank === 0
      ? "The key or the value is zero, so the matrix is zero and every query reads zero."
      : `The key has length ${decimal(keyLength)}. Its dot product with the query is ${decimal(overlap)}, so the read is that many times the value: (${decimal(read[0])}, ${decimal(read[1])}).`,

  table: ({ read, projection, ...found }, { key, query, value }) =>
    tableOf(
      "vector,x,y",
      { vector: Object.entries({ key, query, value, projection, read }).map((row) => row.flat()) },
      found,
    ),
  result: ({ matrix, overlap, read, rank }) => ({ matrix, overlap, read, rank }),
  fields: {
    matrix: "The outer product of the value and the key, as rows",
    overlap: "The dot product of the key and the query",
    read: "The matrix times the query, as [x, y]",
    rank: "1, or 0 if the key or the value is zero",
  },
});
