import type { KeyCloud, WhitenedCloud } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../kit/draw/axes.ts";
import { label, segment } from "../kit/draw/marks.ts";
import { scaleLinear } from "../kit/draw/scales.ts";
import { colour, storeColour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import type { Frame } from "../kit/figure/frame.ts";
import { amount, seed } from "../kit/figure/params.ts";
import { tableOf } from "../kit/figure/table.ts";
import { drawPlane, ellipse, ORIGIN, planeIn, pointer } from "../kit/plane/plane.ts";
import { memories, storeLabel } from "../kit/stores/params.ts";
import { decimal, whole } from "../kit/text/format.ts";

const DIM = 64;
/** In root mean squares: nearly every key falls inside. */
const EXTENT = 3.3;
const OUTLINE = 2;
const BARS_HEIGHT = 104;

function cloud(
  frame: Frame,
  box: Box,
  title: string,
  { points, spread, weights }: KeyCloud,
  target: number,
): SVGTemplateResult {
  const plane = planeIn(box, EXTENT);
  const fullRadius = frame.narrow ? 6 : 10;
  const dot = (i: number): SVGTemplateResult => {
    const [x, y] = plane.at(points[i] ?? ORIGIN);
    const radius = Math.max(1.2, fullRadius * Math.sqrt(Math.abs(weights[i] ?? 0)));
    return svg`<circle cx=${x.toFixed(1)} cy=${y.toFixed(1)} r=${radius.toFixed(1)}></circle>`;
  };
  return drawPlane(frame, plane, {
    title,
    ground: svg`${ellipse(
      plane,
      ORIGIN,
      [
        [OUTLINE * spread[0], 0],
        [0, OUTLINE * spread[1]],
      ],
      colour.key,
      0.04,
    )}
      <g fill=${colour.key} fill-opacity="0.5">${points.map((_, i) => (i === target ? nothing : dot(i)))}</g>
      <g fill=${colour.target} stroke=${colour.paper} stroke-width="1.5">${dot(target)}</g>`,
    notes: [{ at: points[target] ?? ORIGIN, text: "target", paint: colour.target }],
    busy: [-1, 0, 1].map((level) => ({
      from: [-EXTENT, level * spread[1]],
      to: [EXTENT, level * spread[1]],
    })),
  });
}

function ratioBars({ left, right, top }: Box, { before, after }: WhitenedCloud): SVGTemplateResult {
  const x = scaleLinear([0, Math.max(3, before.ratio)], [left + 136, right]);
  const bar = (store: string, ratio: number, y: number): SVGTemplateResult =>
    svg`${label(left, y, storeLabel(store), { fill: storeColour(store), bold: true })}
      <rect x=${x(0)} y=${y - 8} width=${Math.max(1, x(ratio) - x(0))} height="16" rx="2" fill=${storeColour(store)}></rect>
      ${label(x(0) - 7, y, decimal(ratio), { bold: true, anchor: "end" })}`;
  return svg`${label(left, top + 8, `Interference ÷ signal, in all ${DIM} dimensions`, { fill: colour.muted })}
    ${segment(x(1), top + 20, x(1), top + 71, { stroke: colour.muted, dashed: true })}
    ${label(x(1), top + 82, "1: full", { anchor: "middle", fill: colour.muted, size: 12 })}
    ${bar("outer-product", before.ratio, top + 33)}${bar("least-squares", after.ratio, top + 57)}`;
}

export default defineFigure({
  name: "whitening",
  title: "Whitening evens out the keys",
  caption:
    "Keys in 64 dimensions, seen along their first and last coordinates. A dot's area is its weight when the target is recalled. Skew hurts the outer product; least squares undoes it.",
  params: {
    keySkew: amount({
      label: "Key skew",
      about: "Coordinate i has variance i to the power of minus this",
      min: 0,
      max: 2,
      step: 0.05,
      initial: 0.8,
    }),
    memories: memories(104, { min: 16, max: 256 }),
    seed: seed(),
  },
  compute: (engine, values) => engine.call("whitening", { ...values, dim: DIM }),
  height: { wide: 440, narrow: 306 },

  view(data, _values, frame) {
    const { width, height, narrow } = frame;
    const gap = narrow ? 10 : 110;
    const side = Math.min(height - BARS_HEIGHT - 26, Math.floor((width - gap) / 2));
    const left = Math.floor((width - gap) / 2) - side;
    const right = left + 2 * side + gap;
    const [top, bottom] = [24, 24 + side];
    const between = svg`${label(width / 2, top + side / 2 - 14, "whiten", { anchor: "middle", fill: colour.muted })}
      ${pointer(width / 2, top + side / 2, 64)}`;
    const titles = narrow
      ? ["As they come", "Whitened"]
      : ["As they come: what the outer product sees", "Whitened: what least squares sees"];
    return svg`${cloud(frame, { left, right: left + side, top, bottom }, titles[0] ?? "", data.before, data.target)}
      ${narrow ? nothing : between}
      ${cloud(frame, { left: right - side, right, top, bottom }, titles[1] ?? "", data.after, data.target)}
      ${ratioBars({ left, right, top: bottom + 14, bottom: height }, data)}`;
  },

  describe: ({ before, after }, { memories, keySkew }) =>
    `With ${whole(memories)} keys of skew ${decimal(keySkew)} in ${DIM} dimensions, interference over signal is ${decimal(before.ratio)} for the outer product. After whitening, which is least squares, it is ${decimal(after.ratio)}.`,

  table: ({ before, after, target }) =>
    tableOf(
      "key,target,first,last,weight,whitened_first,whitened_last,whitened_weight",
      {
        key: before.points.map((point, i) => [
          i + 1,
          i === target,
          ...point,
          before.weights[i],
          ...(after.points[i] ?? ORIGIN),
          after.weights[i],
        ]),
      },
      {
        ratio: before.ratio,
        spread: before.spread,
        whitenedRatio: after.ratio,
        whitenedSpread: after.spread,
      },
    ),
  result: ({ before, after }) => ({
    outerProductRatio: before.ratio,
    leastSquaresRatio: after.ratio,
  }),
  fields: {
    outerProductRatio: "Interference over signal for the keys as they come",
    leastSquaresRatio: "The same after whitening",
  },
});
