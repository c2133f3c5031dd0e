import { svg, type SVGTemplateResult } from "lit-html";
import { readErrors } from "../engine/sweep/sweep.ts";
import { clipped, xAxis, yAxis, type Box } from "../kit/draw/axes.ts";
import { dots, label, polyline, segment, type Position } from "../kit/draw/marks.ts";
import { scaleLinear, scaleLog } from "../kit/draw/scales.ts";
import { colour, storeColour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import { count, seed } from "../kit/figure/params.ts";
import { tableOf } from "../kit/figure/table.ts";
import { dim, storeLabel } from "../kit/stores/params.ts";
import { decimal, whole } from "../kit/text/format.ts";

const SERIES = [
  // Each is named beside the point where its line passes `namedAt`.
  { store: "outer-product", field: "outerProduct", namedAt: 1.36 },
  { store: "least-squares", field: "leastSquares", namedAt: 0.24 },
] as const;
const MOST_MEMORIES = 1024;
const HIGHEST_ERROR = 1.55;

function logSteps(perDoubling: number): number[] {
  return Array.from({ length: 9 * perDoubling + 1 }, (_, i) => 2 ** (1 + i / perDoubling));
}

const MEASURED = logSteps(2).map(Math.round);

type Scale = (value: number) => number;

/** The landmarks: as many pairs as dimensions, twice as many, and the error of answering zero. */
function landmarks(box: Box, x: Scale, y: Scale, dim: number, narrow: boolean): SVGTemplateResult {
  const note = { fill: colour.muted, size: 12, halo: true };
  const zero = narrow ? "answering zero" : "no better than answering zero";
  const roomOnLeft = x(dim) > (box.left + box.right) / 2;
  return svg`${segment(box.left, y(1), box.right, y(1), { stroke: colour.muted, dashed: true })}
    ${label(roomOnLeft ? box.left + 4 : box.right, y(1) - 10, zero, { ...note, anchor: roomOnLeft ? "start" : "end" })}
    ${segment(x(dim), box.top, x(dim), box.bottom)}
    ${label(x(dim) - 5, box.top + 8, "M = d", { ...note, anchor: "end" })}
    <circle cx=${x(2 * dim)} cy=${y(0.5)} r="7" fill="none" stroke=${colour.muted}></circle>
    ${label(x(2 * dim) + 9, y(0.5) + 13, narrow ? "ratio 1" : "M = 2d: ratio 1", note)}`;
}

export default defineFigure({
  name: "read-error",
  title: "Read error of the two linear stores",
  caption:
    "Lines are theory. Dots come from writing random values into a real matrix and reading them back. The key dimension moves the curves; the value width does not.",
  params: {
    dim: dim({ min: 8, max: 128 }),
    valueDim: count({ label: "Value width", min: 1, max: 256, log: true, initial: 64 }),
    seed: seed({ label: "New pairs" }),
  },

  async *compute(engine, values, { progress }) {
    // Least squares has a corner at `dim`, which its line must not cut.
    const memories = [...new Set([...logSteps(12), values.dim])].sort((a, b) => a - b);
    const stores = SERIES.map(({ store }) => store);
    const [curves, atDots] = await Promise.all([
      engine.call("expectedCurves", { stores, dim: values.dim, memories }),
      engine.call("expectedCurves", { stores, dim: values.dim, memories: MEASURED }),
    ]);
    for await (const measured of readErrors(engine, { ...values, memories: MEASURED })) {
      progress(measured.length / MEASURED.length);
      yield SERIES.map(({ store, field, namedAt }, i) => ({
        store,
        namedAt,
        line: memories.map((count, at) => ({
          memories: count,
          error: curves[i]?.readErrors[at] ?? 0,
        })),
        points: measured.map((point, at) => ({
          store,
          memories: point.memories,
          readError: point[field],
          expectedReadError: atDots[i]?.readErrors[at] ?? null,
        })),
      }));
    }
  },

  height: { wide: 380, narrow: 330 },

  view(series, { dim }, frame) {
    const box = { left: 32, right: frame.width - 16, top: 30, bottom: frame.height - 44 };
    const x = scaleLog([2, MOST_MEMORIES], [box.left, box.right]);
    const y = scaleLinear([0, HIGHEST_ERROR], [box.bottom, box.top]);
    const marks = series.map(({ store, namedAt, line, points }) => {
      const paint = storeColour(store);
      const shown = points.filter(({ readError }) => readError <= HIGHEST_ERROR);
      for (const { memories, readError, expectedReadError } of shown) {
        const text = `${storeLabel(store)}, ${whole(memories)} pairs\nRead error ${decimal(readError)}; theory ${decimal(expectedReadError ?? 0)}`;
        frame.reading({ x: x(memories), y: y(readError), text });
      }
      const beside =
        x(line.find(({ error }) => error >= namedAt)?.memories ?? 2) + (frame.narrow ? 12 : 20);
      const name = frame.narrow ? storeLabel(store).split(" ") : [storeLabel(store)];
      const path = line
        .filter(({ error }) => error < 2 * HIGHEST_ERROR)
        .map(({ memories, error }): Position => [x(memories), y(error)]);
      return svg`${clipped(frame.id(store), { ...box, bottom: box.bottom + 2 }, polyline(path, { stroke: paint, width: 1.75 }))}
        ${dots(
          shown.map(({ memories, readError }) => [x(memories), y(readError)]),
          paint,
          3.5,
        )}
        ${name.map((word, i) => label(beside, y(namedAt) + 15 * i, word, { fill: paint, bold: true, halo: true }))}`;
    });
    const ticks = frame.narrow ? [4, 16, 64, 256, 1024] : logSteps(1);
    return svg`${yAxis(box, { scale: y, ticks: [0, 0.5, 1, 1.5], title: "Read error" })}
      ${xAxis(box, { scale: x, ticks, format: whole, title: "Pairs stored, M" })}
      ${landmarks(box, x, y, dim, frame.narrow)}${marks}`;
  },

  describe(series, { dim, valueDim }) {
    const errors = series.flatMap(({ store, points }) => {
      const point = points.find(({ memories }) => memories >= 2 * dim) ?? points.at(-1);
      return point
        ? [
            `${storeLabel(store)} has a read error of ${decimal(point.readError)} at ${whole(point.memories)} pairs.`,
          ]
        : [];
    });
    return `Keys have ${dim} dimensions and values ${valueDim}. ${errors.join(" ")}`;
  },

  table: (series) =>
    tableOf("store,memories,read_error,expected_read_error", {
      point: series.flatMap(({ points }) => points),
      curve: series.flatMap(({ store, line }) =>
        line.map(({ memories, error }) => ({ store, memories, expectedReadError: error })),
      ),
    }),
  result: (series) => ({ points: series.flatMap(({ points }) => points) }),
  fields: { points: "Each measurement: `store`, `memories`, `readError` and `expectedReadError`" },
});
