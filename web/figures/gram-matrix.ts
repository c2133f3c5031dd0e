import type { PlanarRecall } from "#generated/bindings.ts";
import { svg } from "lit-html";
import type { SVGTemplateResult } from "lit-html";
import { unpacked, type Unpacked } from "../engine/runtime/arrays.ts";
import { dots } from "../kit/draw/marks.ts";
import { colour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import type { Frame } from "../kit/figure/frame.ts";
import { choice } from "../kit/figure/params.ts";
import { drawReadouts, TWO_PLANES_HEIGHT, twoPlanes } from "../kit/plane/layout.ts";
import type { Slot } from "../kit/plane/layout.ts";
import { namedMatrix } from "../kit/plane/matrix-grid.ts";
import {
  angleMark,
  chosenPairs,
  dragPairs,
  numberedArrows,
  pairParams,
  walk,
} from "../kit/plane/pairs.ts";
import { circle, drawPlane, ORIGIN, planeIn, planeSegment } from "../kit/plane/plane.ts";
import type { Arrow, Plane } from "../kit/plane/plane.ts";
import { decimal, list, whole } from "../kit/text/format.ts";

/** A leak shorter than this prints as zero, and is not drawn. */
const NEGLIGIBLE = 0.005;

function emphasise(arrows: readonly Arrow[], target: number): Arrow[] {
  return arrows.map((arrow, i) => (i === target ? { ...arrow, style: "bold" } : arrow));
}

function keyPlane(
  frame: Frame,
  plane: Plane,
  { pairs }: Unpacked<PlanarRecall>,
  target: number,
  angles: [number, number],
): SVGTemplateResult {
  const query = pairs[target]?.key ?? ORIGIN;
  const { mark, middle } = angleMark(plane, ...angles);
  // Each other key gets the weight of the query's shadow on it.
  const shadows = pairs
    .filter((_, i) => i !== target)
    .map(({ leg }) => [
      planeSegment(plane, ORIGIN, leg, { stroke: colour.query, width: 9, opacity: 0.22 }),
      planeSegment(plane, query, leg, { stroke: colour.query, dashed: true }),
    ]);
  return drawPlane(frame, plane, {
    title: "Keys",
    ground: [
      circle(plane, ORIGIN, 1, colour.rule, 0),
      shadows,
      mark,
      dots([plane.at(query)], colour.query, 5),
    ],
    arrows: emphasise(
      numberedArrows(
        "key",
        pairs.map(({ key }) => key),
        colour.key,
      ),
      target,
    ),
    notes: [
      { at: middle, text: "θ" },
      { at: query, text: "query", paint: colour.query },
    ],
  });
}

function valuePlane(
  frame: Frame,
  plane: Plane,
  { pairs, read }: Unpacked<PlanarRecall>,
  target: number,
): SVGTemplateResult {
  const others = pairs.filter(({ part }, i) => i !== target && Math.hypot(...part) > NEGLIGIBLE);
  const leaks = walk(
    others.map(({ part }) => part),
    pairs[target]?.part,
  );
  const values = numberedArrows(
    "value",
    pairs.map(({ value }) => value),
    colour.value,
  );
  const band = { stroke: colour.query, width: 9, opacity: 0.22 };
  return drawPlane(frame, plane, {
    title: "Values and the read",
    ground: [
      others.map(({ part }) => planeSegment(plane, ORIGIN, part, band)),
      leaks.map(({ from, to }) => planeSegment(plane, from, to, band)),
    ],
    arrows: [
      ...emphasise(values, target).map((arrow, i) =>
        i === target ? { ...arrow, name: `value ${i + 1}: signal` } : arrow,
      ),
      { to: read, paint: colour.ink, name: "read" },
      ...leaks.map((leak): Arrow => ({
        ...leak,
        paint: colour.value,
        name: "leak",
        style: "dashed",
      })),
    ],
  });
}

function matrices(
  slot: Slot,
  { matrix, gram }: Unpacked<PlanarRecall>,
  target: number,
  narrow: boolean,
): SVGTemplateResult {
  const cellHeight = narrow ? 27 : 32;
  const store = namedMatrix(slot, "matrix W", matrix, { cellHeight });
  const cosines = namedMatrix({ ...slot, top: store.bottom + 16 }, "Gram matrix G", gram, {
    paint: colour.key,
    cellHeight,
  });
  const { left, top, cellWidth } = cosines.grid;
  return svg`${store.marks}${cosines.marks}
    <rect x=${left} y=${top + target * cellHeight} width=${gram.length * cellWidth} height=${cellHeight}
      rx="4" fill="none" stroke=${colour.target} stroke-width="1.5"></rect>`;
}

export default defineFigure({
  name: "gram-matrix",
  title: "Pairs leak into each other",
  caption:
    "Turn the keys and drag the values. Reading with one key returns its value, plus each other value times the cosine between their keys.",
  params: {
    ...pairParams(),
    target: choice({
      label: "Read with",
      initial: "1",
      options: [
        { value: "1", label: "Read key 1" },
        { value: "2", label: "Read key 2" },
      ],
    }),
  },

  async compute(engine, values) {
    const target = Number(values.target) - 1;
    return unpacked(await engine.call("planarRecall", { ...chosenPairs(values), target }));
  },
  height: TWO_PLANES_HEIGHT,

  view(recall, values, frame) {
    const target = Number(values.target) - 1;
    const { keyBox, valueBox, matrix, readouts } = twoPlanes(frame, 3);
    const [keys, reads] = [planeIn(keyBox, 1.45), planeIn(valueBox, 1.7)];
    dragPairs(frame, keys, reads, values);
    return svg`${keyPlane(frame, keys, recall, target, [values.firstKey, values.secondKey])}
      ${matrices(matrix, recall, target, frame.narrow)}
      ${valuePlane(frame, reads, recall, target)}
      ${drawReadouts(readouts, [
        ["angle θ", `${whole(recall.angle ?? 0)}°`],
        ["cos θ", decimal(recall.gram[0]?.[1] ?? 0), colour.query],
        ["length of the leak", recall.leak < NEGLIGIBLE ? "none" : decimal(recall.leak)],
      ])}`;
  },

  describe({ pairs, angle, leak }, { target }) {
    const shares = pairs.map(({ weight }, i) => `${decimal(weight)} of value ${i + 1}`);
    return `Keys 1 and 2 are ${whole(angle ?? 0)} degrees apart. Reading with key ${target} returns ${list(shares)}. The leak has length ${decimal(leak)}.`;
  },

  table: ({ pairs }) => ({
    columns: ["pair", "key_x", "key_y", "value_x", "value_y", "weight"],
    rows: pairs.map(({ key, value, weight }, i) => [i + 1, ...key, ...value, weight]),
  }),
  result: ({ gram, matrix, pairs, read, leak, angle }) => ({
    gram,
    matrix,
    weights: pairs.map(({ weight }) => weight),
    read,
    leak,
    angle,
  }),
  fields: {
    gram: "The cosine of every key with every other, as rows",
    matrix: "The sum of the outer products, as rows",
    weights: "Each value's weight in the read",
    read: "What the target's key returns, as [x, y]",
    leak: "The distance from the read to the target's value",
    angle: "Between keys 1 and 2, in degrees",
  },
});
