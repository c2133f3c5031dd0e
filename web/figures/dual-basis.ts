import type { PlanarRead, StoreName } from "#generated/bindings.ts";
import { STORES } from "#generated/catalogue.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { colour, storeColour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import type { Frame } from "../kit/figure/frame.ts";
import { amount, choice, type Point } from "../kit/figure/params.ts";
import { show } from "../kit/figure/host-params.ts";
import { tableOf } from "../kit/figure/table.ts";
import { dragTip, tip } from "../kit/plane/handles.ts";
import { drawReadouts, TWO_PLANES_HEIGHT, twoPlanes, type Readout } from "../kit/plane/layout.ts";
import { entry, namedMatrix } from "../kit/plane/matrix-grid.ts";
import { chosenPairs, dragPairs, numberedArrows, pairParams, walk } from "../kit/plane/pairs.ts";
import {
  circle,
  drawPlane,
  ellipse,
  ORIGIN,
  planeIn,
  planeLine,
  planeSegment,
  plus,
  times,
  type Arrow,
  type Plane,
} from "../kit/plane/plane.ts";
import { storeLabel } from "../kit/stores/params.ts";
import { decimal, list, whole } from "../kit/text/format.ts";

interface Settings {
  store: StoreName;
  query: Point;
  queryError: number;
  show: "all" | "basics";
}

const EXTENT = 1.95;
const BAND = { stroke: colour.query, width: 8, opacity: 0.22 };

function diameters(centre: Point, axes: readonly Point[]): { from: Point; to: Point }[] {
  return axes.map((axis) => ({ from: plus(centre, times(-1, axis)), to: plus(centre, axis) }));
}

function keyPlane(
  frame: Frame,
  plane: Plane,
  { pairs }: PlanarRead,
  { store, query, queryError, show }: Settings,
): SVGTemplateResult {
  const careful = store === "least-squares";
  const keys = pairs.map(({ key }) => key);
  const legs = pairs.map(({ leg }) => leg);
  const route = careful
    ? walk(legs).map(({ from, to }) => planeSegment(plane, from, to, BAND))
    : legs.map((foot) => [
        planeSegment(plane, ORIGIN, foot, BAND),
        planeSegment(plane, query, foot, { stroke: colour.query, dashed: true }),
      ]);
  const duals = careful
    ? numberedArrows(
        "dual",
        pairs.map(({ filed }) => filed),
        storeColour(store),
      )
    : [];
  dragTip(frame, plane, "query", query, () => keys);
  const arrows = [
    ...numberedArrows("key", keys, colour.key),
    { to: query, paint: colour.query, name: "query", style: "thin" } as const,
    ...duals.map((dual): Arrow => ({ ...dual, style: "dashed" })),
  ];
  const lines = keys.map((key) =>
    planeLine(plane, ORIGIN, key, { stroke: colour.key, opacity: 0.16 }),
  );
  if (show === "basics") return drawPlane(frame, plane, { title: "Keys", ground: lines, arrows });
  return drawPlane(frame, plane, {
    title: careful ? "Walk along the keys" : "Drop onto each key",
    ground: [
      circle(plane, ORIGIN, 1, colour.key, 0.05),
      lines,
      route,
      circle(plane, query, queryError, colour.query, 0.2),
    ],
    arrows,
    busy: [
      ...(careful ? walk(legs) : legs.map((to) => ({ from: query, to }))),
      ...diameters(query, [
        [queryError, 0],
        [0, queryError],
      ]),
    ],
  });
}

function valuePlane(
  frame: Frame,
  plane: Plane,
  data: PlanarRead,
  { queryError, show }: Settings,
): SVGTemplateResult {
  const { pairs, read, longAxis, shortAxis, stretch } = data;
  // Either end would do; the left one is usually clear of the values.
  const longest = times(longAxis[0] > 0 ? -1 : 1, longAxis);
  const route = walk(pairs.map(({ part }) => part));
  const doubt = [times(queryError, longAxis), times(queryError, shortAxis)] as const;
  const title = "Values and the read";
  const arrows: Arrow[] = [
    ...numberedArrows(
      "value",
      pairs.map(({ value }) => value),
      colour.value,
    ),
    { to: read, paint: colour.ink, name: "read", style: "thin" },
  ];
  if (show === "basics") return drawPlane(frame, plane, { title, ground: nothing, arrows });
  return drawPlane(frame, plane, {
    title,
    ground: [
      ellipse(plane, ORIGIN, [longAxis, shortAxis], colour.key, 0.05),
      stretch > 0
        ? planeSegment(plane, ORIGIN, longest, { stroke: colour.muted, dashed: true })
        : nothing,
      route.map(({ from, to }) => planeSegment(plane, from, to, BAND)),
      ellipse(plane, read, doubt, colour.query, 0.2),
    ],
    arrows,
    notes: stretch > 0 ? [{ at: longest, text: "stretch" }] : [],
    busy: [...route, ...diameters(read, doubt), { from: ORIGIN, to: longest }],
  });
}

export default defineFigure({
  name: "dual-basis",
  title: "Least squares files each value under a dual vector",
  caption:
    "Drag the query onto a key and least squares returns its value exactly. Bring the keys together and a small error in the query is stretched into a large one.",
  wordsFor({ store, show }) {
    if (store !== "least-squares") {
      return {
        title: "The outer product files each value under its key",
        caption:
          "Drag the query onto a key. Other values leak in, unless the keys are at right angles.",
      };
    }
    if (show === "all") return undefined;
    return { caption: "Drag the query onto a key and least squares returns its value exactly." };
  },
  params: {
    store: choice({
      label: "Store",
      initial: "least-squares",
      options: STORES.filter(({ linear }) => linear).map(({ name: value, label }) => ({
        value,
        label,
        colour: storeColour(value),
      })),
    }),
    ...pairParams(),
    query: tip("Query", [1.45, 1.2]),
    queryError: amount({
      label: "Error in the query",
      min: 0,
      max: 0.5,
      step: 0.01,
      initial: 0.22,
      drawOnly: true,
      place: "folded",
      when: (values) => values.show === "all",
    }),
    show: show({ about: "basics draws only the arrows and the weights", parts: ["basics"] }),
  },
  compute: (engine, values) =>
    engine.call("planarRead", { ...chosenPairs(values), store: values.store, query: values.query }),
  height: TWO_PLANES_HEIGHT,

  view(data, values, frame) {
    const { keyBox, valueBox, matrix, readouts } = twoPlanes(frame, 3, {
      hasMatrix: values.show === "all",
    });
    const [keys, reads] = [planeIn(keyBox, EXTENT), planeIn(valueBox, EXTENT)];
    const store = namedMatrix(matrix, "matrix W", data.matrix, { cellHeight: 32 });
    const weights = [data.pairs.map(({ weight }) => weight)];
    const dualLength =
      values.store === "least-squares" ? entry(data.pairs[0]?.filedLength ?? 0) : "not used";
    dragPairs(frame, keys, reads, values);
    const planes = [keyPlane, valuePlane].map((draw, i) =>
      draw(frame, [keys, reads][i], data, values),
    );
    if (values.show === "basics") {
      const shares = weights[0].map((weight, i): Readout => [
        `weight of value ${i + 1}`,
        entry(weight),
        colour.query,
      ]);
      return svg`${planes}${drawReadouts(readouts, shares)}`;
    }
    return svg`${planes[0]}${store.marks}
      ${namedMatrix({ ...matrix, top: store.bottom + 20 }, "weights", weights, { paint: colour.query, cellHeight: 32 }).marks}
      ${planes[1]}
      ${drawReadouts(readouts, [
        ["keys 1 and 2", `${whole(data.angle ?? 0)}° apart`, colour.key],
        ["length of dual 1", dualLength, storeColour(values.store)],
        [svg`stretch σ<tspan dy="3" font-size="11">max</tspan>`, `× ${entry(data.stretch)}`],
      ])}`;
  },

  describe({ pairs, angle, stretch }, { store }) {
    const shares = pairs.map(({ weight }, i) => `${decimal(weight)} of value ${i + 1}`);
    const lengths = list(pairs.map(({ filedLength }) => decimal(filedLength)));
    const duals = store === "least-squares" ? ` The duals have lengths ${lengths}.` : "";
    return `Keys 1 and 2 are ${whole(angle ?? 0)} degrees apart.${duals} ${storeLabel(store)} returns ${list(shares)}, and multiplies an error in the query by up to ${decimal(stretch)}.`;
  },

  table: ({ pairs, matrix, read, longAxis, shortAxis, stretch, angle }, { show }) =>
    tableOf(
      "pair,key_x,key_y,filed_x,filed_y,value_x,value_y,weight",
      {
        pair: pairs.map(({ leg, part, ...pair }, i) => ({
          pair: i + 1,
          ...pair,
          ...(show === "all" && { leg, part }),
        })),
      },
      { read, ...(show === "all" && { matrix, longAxis, shortAxis, stretch, angle }) },
    ),
  result: ({ pairs, matrix, read, stretch, angle }) => ({
    filed: pairs.map(({ filed }) => filed),
    weights: pairs.map(({ weight }) => weight),
    matrix,
    read,
    stretch,
    angle,
  }),
  fields: {
    filed:
      "What each value is filed under, as [x, y]: its key's dual, or for the outer product its key",
    weights: "Each value's weight in the read",
    matrix: "The store's matrix, as rows",
    read: "The matrix times the query, as [x, y]",
    stretch: "The most by which the matrix multiplies a length: its largest singular value",
    angle: "Between keys 1 and 2, in degrees",
  },
});
