import type { PlanarRecall } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { unpacked, type Unpacked } from "../engine/runtime/arrays.ts";
import { dots } from "../kit/draw/marks.ts";
import { colour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import type { Frame } from "../kit/figure/frame.ts";
import { choice } from "../kit/figure/params.ts";
import { show } from "../kit/figure/host-params.ts";
import { tableOf } from "../kit/figure/table.ts";
import {
  drawReadouts,
  TWO_PLANES_HEIGHT,
  twoPlanes,
  type Readout,
  type Slot,
} from "../kit/plane/layout.ts";
import { namedMatrix } from "../kit/plane/matrix-grid.ts";
import {
  angleMark,
  chosenPairs,
  dragPairs,
  numberedArrows,
  pairParams,
  walk,
} from "../kit/plane/pairs.ts";
import {
  circle,
  drawPlane,
  ORIGIN,
  planeIn,
  planeSegment,
  type Arrow,
  type Plane,
} from "../kit/plane/plane.ts";
import { decimal, list, whole } from "../kit/text/format.ts";

/** A leak shorter than this prints as zero, and is not drawn. */
const NEGLIGIBLE = 0.005;

interface Recall extends Unpacked<PlanarRecall> {
  /** The length of the leak when each key in turn is the query. */
  leaks: number[];
}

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
      ...(pairs.length === 2 ? [{ at: middle, text: "θ" }] : []),
      { at: query, text: "query", paint: colour.query },
    ],
  });
}

/** Why a read without a leak does not show that the store is exact, if it does not. */
function caveat(
  { gram, leaks }: Pick<Recall, "gram" | "leaks">,
  target: number,
): string | undefined {
  if (leaks[target] >= NEGLIGIBLE) return undefined;
  const leaking = leaks.findIndex((leak) => leak >= NEGLIGIBLE);
  if (leaking >= 0) return `Clean, but key ${leaking + 1} leaks`;
  const overlap = gram.some((row, i) =>
    row.slice(0, i).some((cosine) => Math.abs(cosine) >= NEGLIGIBLE),
  );
  return overlap ? "Lucky values hide a leak" : undefined;
}

function leakText(leak: number): string {
  return leak < NEGLIGIBLE ? "none" : decimal(leak);
}

/** Two pairs show the leak's factors. Three show every read, since one alone can be clean. */
function leakReadouts({ pairs, angle, leaks }: Recall, target: number): Readout[] {
  if (pairs.length > 2) {
    return leaks.map((leak, i) => [
      `leak with key ${i + 1}`,
      leakText(leak),
      i === target ? colour.target : colour.ink,
    ]);
  }
  const other = 1 - target;
  const { weight, value } = pairs[other];
  const cosine = weight <= -NEGLIGIBLE ? "|cos θ|" : "cos θ";
  return [
    [`${cosine} at ${whole(angle ?? 0)}°`, decimal(Math.abs(weight)), colour.query],
    [`× length of value ${other + 1}`, decimal(Math.hypot(...value)), colour.value],
    ["= length of the leak", leakText(leaks[target])],
  ];
}

function valuePlane(frame: Frame, plane: Plane, recall: Recall, target: number): SVGTemplateResult {
  const { pairs, read } = recall;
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
    title: caveat(recall, target) ?? "Values and the read",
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
    show: show({ about: "basics leaves out the two matrices", parts: ["basics"] }),
  },

  async compute(engine, values): Promise<Recall> {
    const chosen = chosenPairs(values);
    const reads = await Promise.all(
      chosen.keys.map((_, target) => engine.call("planarRecall", { ...chosen, target })),
    );
    return { ...unpacked(reads[Number(values.target) - 1]), leaks: reads.map(({ leak }) => leak) };
  },
  height: TWO_PLANES_HEIGHT,

  view(recall, values, frame) {
    const target = Number(values.target) - 1;
    const { keyBox, valueBox, matrix, readouts } = twoPlanes(frame, 3, {
      hasMatrix: values.show === "all",
    });
    const [keys, reads] = [planeIn(keyBox, 1.45), planeIn(valueBox, 1.7)];
    dragPairs(frame, keys, reads, values);
    return svg`${keyPlane(frame, keys, recall, target, [values.firstKey, values.secondKey])}
      ${values.show === "all" ? matrices(matrix, recall, target, frame.narrow) : nothing}
      ${valuePlane(frame, reads, recall, target)}
      ${drawReadouts(readouts, leakReadouts(recall, target))}`;
  },

  describe(recall, { target }) {
    const { pairs, angle, leak } = recall;
    const warning = caveat(recall, Number(target) - 1);
    const shares = pairs.map(({ weight }, i) => `${decimal(weight)} of value ${i + 1}`);
    return `Keys 1 and 2 are ${whole(angle ?? 0)} degrees apart. Reading with key ${target} returns ${list(shares)}. The leak has length ${decimal(leak)}.${warning ? ` ${warning}.` : ""}`;
  },

  table: ({ pairs, leaks, read, angle, gram, matrix }, { show, target }) =>
    tableOf(
      "pair,key_x,key_y,value_x,value_y,weight",
      {
        pair: pairs.map(({ key, value, weight, leg, part }, i) => ({
          pair: i + 1,
          key,
          value,
          weight,
          leg,
          part,
          valueLength: Math.hypot(...value),
          leak: leaks[i],
        })),
      },
      {
        read,
        angle,
        caveat: caveat({ gram, leaks }, Number(target) - 1) ?? null,
        ...(show === "all" && { gram, matrix }),
      },
    ),
  result: ({ gram, matrix, pairs, read, leak, leaks, angle }) => ({
    gram,
    matrix,
    weights: pairs.map(({ weight }) => weight),
    read,
    leak,
    leaks,
    angle,
  }),
  fields: {
    gram: "The cosine of every key with every other, as rows",
    matrix: "The sum of the outer products, as rows",
    weights: "Each value's weight in the read",
    read: "What the target's key returns, as [x, y]",
    leak: "The distance from the read to the target's value",
    leaks: "The same when each key in turn is the query",
    angle: "Between keys 1 and 2, in degrees",
  },
});
