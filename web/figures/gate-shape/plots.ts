import type { GateShape } from "#generated/bindings.ts";
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { clipped, xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { label, polyline, segment } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { decimal, roughly, significant } from "../../kit/text/format.ts";

type Scale = (value: number) => number;

/** Room under zero for the gates that go negative. */
const LOWEST_WEIGHT = -0.22;
/** The tallest bar of the histogram, on the scale of the weights. */
const CROWD_HEIGHT = 0.72;

export function binEdge(bin: number, bins: number): number {
  return (2 * bin) / bins - 1;
}

function similarityScale(box: Box): Scale {
  return scaleLinear([-1, 1], [box.left, box.right]);
}

/** The outline of a histogram, without the empty bins at its ends. */
function steps(heights: Float64Array, x: Scale, y: Scale): string {
  const first = heights.findIndex((height) => height > 0);
  if (first < 0) return "";
  const last = heights.findLastIndex((height) => height > 0);
  const edge = (bin: number): string => x(binEdge(bin, heights.length)).toFixed(1);
  const tops = Array.from(
    heights.subarray(first, last + 1),
    (height, i) => `V${y(height).toFixed(1)}H${edge(first + i + 1)}`,
  );
  return `M${edge(first)},${y(0)}${tops.join("")}V${y(0)}`;
}

/** The gate over the crowd of similarities. */
export function gatePlot(
  shape: GateShape,
  paint: string,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { weights, shares, expectedShares } = shape;
  const x = similarityScale(box);
  const y = scaleLinear([LOWEST_WEIGHT, 1], [box.bottom, box.top]);
  const tallest = Math.max(...shares, ...expectedShares);
  const crowd = (share: number): number => y((CROWD_HEIGHT * share) / tallest);
  const middle = (bin: number): number => binEdge(bin + 0.5, shares.length);

  shares.forEach((share, bin) => {
    if (share === 0) return;
    const weight = significant((weights[bin] + weights[bin + 1]) / 2);
    const text = `Similarity ${decimal(middle(bin))}: ${significant(100 * share)}% of the keys\nEach gets about ${weight} of the target's weight`;
    frame.reading({ x: x(middle(bin)), y: crowd(share), text });
  });

  const gate = Array.from(
    weights,
    (weight, edge) => [x(binEdge(edge, shares.length)), y(weight)] as const,
  );
  const density = Array.from(
    expectedShares,
    (share, bin) => [x(middle(bin)), crowd(share)] as const,
  );
  return svg`
    ${yAxis(box, { scale: y, ticks: [0, 0.5, 1], title: "Weight that the gate gives" })}
    <path d=${steps(shares, x, crowd)} fill=${colour.key} fill-opacity="0.2"></path>
    ${polyline(density, { stroke: colour.key, opacity: 0.7 })}
    ${segment(box.left, y(0), box.right, y(0))}
    ${label(x(0), y(CROWD_HEIGHT) - 11, "the other keys", { anchor: "middle", fill: colour.key })}
    ${clipped(frame.id("gate"), { ...box, top: box.top - 4 }, polyline(gate, { stroke: paint, width: 3 }))}
    ${segment(x(1), y(0), x(1), y(1), { stroke: colour.target, width: 2 })}
    <circle cx=${x(1)} cy=${y(1)} r="5" fill=${colour.target}></circle>
    ${label(x(1) + 4, y(1) - 16, "the target", { anchor: "end", fill: colour.target })}`;
}

/** 1, 3, 10, 30 and so on: the largest that is no more than `most`. */
function magnification(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return Math.max(1, most >= 3 * power ? 3 * power : power);
}

/** The interference from each similarity, against the outer product's. */
export function interferencePlot(
  shape: GateShape,
  linear: GateShape,
  paint: string,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const x = similarityScale(box);
  const peak = Math.max(...shape.interference);
  const tallest = Math.max(peak, ...linear.interference);
  const y = scaleLinear([0, tallest], [box.bottom, box.top + 8]);
  const zoom = peak > 0 ? magnification(tallest / peak) : 1;
  const magnified = svg`<path d=${steps(shape.interference, x, (value) => y(zoom * value))} fill=${paint} fill-opacity="0.32"></path>
    ${label(box.right, box.top - 4, frame.narrow ? `pale: × ${roughly(zoom)}` : `pale: this gate, magnified ${roughly(zoom)} times`, { anchor: "end", fill: paint, size: 12 })}`;
  return svg`
    ${label(0, box.top - 24, "Interference that gets through")}
    <path d=${steps(linear.interference, x, y)} fill=${colour.faint}></path>
    ${zoom > 1 ? magnified : nothing}
    ${label(box.left, box.top - 4, "grey: the outer product", { fill: colour.muted, size: 12 })}
    <path d=${steps(shape.interference, x, y)} fill=${paint}></path>
    ${xAxis(box, { scale: x, ticks: [-1, -0.5, 0, 0.5, 1], format: (tick) => significant(tick), title: "Similarity of a key to the query" })}`;
}
