import { svg, type SVGTemplateResult } from "lit-html";
import { yAxis, type Box } from "../../kit/draw/axes.ts";
import { label, polyline, segment, spread, type Position } from "../../kit/draw/marks.ts";
import { roundTicks, scaleLinear } from "../../kit/draw/scales.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { count, seed } from "../../kit/figure/params.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { doublings, dim, MOST_MEMORIES, sharpness } from "../../kit/stores/params.ts";
import { ratioChart } from "../../kit/stores/ratio-chart.ts";
import { list, significant, tally } from "../../kit/text/format.ts";
import { ruleCurves, SHORTEST, type RuleCurve, type RulePoint } from "./curves.ts";

interface Look {
  name: string;
  paint: string;
  /** Drawn as a broad band, because it always lies under one of the others. */
  band?: boolean;
}

const LOOKS: Record<string, Look | undefined> = {
  fixed: { name: "Fixed", paint: storeColour("softmax") },
  log: { name: "Log", paint: storeColour("least-squares") },
  "log-beyond": { name: "Log beyond", paint: storeColour("swiglu"), band: true },
  yarn: { name: "YaRN", paint: storeColour("taylor2") },
};
// With these, no rule takes the sharpness past the engine's limit.
const REFERENCE_LENGTHS = { min: 128, max: 2 ** 17 };
const REFERENCE_STOPS = doublings(REFERENCE_LENGTHS.min, REFERENCE_LENGTHS.max, 1);
const SHARPEST = 32;
const STRIP_HEIGHT = 128;

function lookOf({ rule, label }: RuleCurve): Look {
  return LOOKS[rule] ?? { name: label, paint: colour.muted };
}

function ruleLine(curve: RuleCurve, place: (point: RulePoint) => Position): SVGTemplateResult {
  const { paint, band } = lookOf(curve);
  return polyline(curve.line.map(place), {
    stroke: paint,
    ...(band ? { width: 8, opacity: 0.3 } : { width: 1.75 }),
  });
}

function nearestReference(x: (memories: number) => number, pointer: number): number {
  return REFERENCE_STOPS.reduce((a, b) =>
    Math.abs(x(b) - pointer) < Math.abs(x(a) - pointer) ? b : a,
  );
}

function endOf({ line }: RuleCurve): RulePoint {
  return line[line.length - 1];
}

/** Names the curves where they end, to the right of `box`. */
function endLabels(
  curves: readonly RuleCurve[],
  box: Box,
  height: (end: RulePoint) => number,
  text: (curve: RuleCurve) => string,
): SVGTemplateResult[] {
  const heights = spread(
    curves.map((curve) => height(endOf(curve))),
    15,
    box.top,
    box.bottom - 6,
  );
  return curves.map((curve, i) =>
    label(box.right + 8, heights[i], text(curve), { fill: lookOf(curve).paint }),
  );
}

function sharpnessStrip(
  curves: readonly RuleCurve[],
  box: Box,
  x: (memories: number) => number,
): SVGTemplateResult {
  const sharpest = Math.max(...curves.map((curve) => endOf(curve).sharpness));
  const y = scaleLinear([0, sharpest], [box.bottom, box.top]);
  // The fixed rule goes on top, since the others leave it.
  const lines = curves
    .toReversed()
    .map((curve) => ruleLine(curve, (point) => [x(point.memories), y(point.sharpness)]));
  return svg`${yAxis(box, { scale: y, ticks: roundTicks(y.domain, 2), title: "Sharpness" })}${lines}
    ${endLabels(
      curves,
      box,
      (end) => y(end.sharpness),
      (curve) => lookOf(curve).name,
    )}`;
}

export default defineFigure({
  name: "long-context",
  title: "Softmax under four rules for its sharpness",
  caption:
    "With fixed sharpness, attention's interference grows with the context. Sharpening slowly past a reference length brings it down. Lines are theory and dots are measured.",
  params: {
    referenceLength: count({
      label: "Reference length",
      about: "The number of tokens at which every rule leaves the sharpness alone",
      initial: 1024,
      ...REFERENCE_LENGTHS,
      stops: REFERENCE_STOPS,
    }),
    sharpness: sharpness({ max: SHARPEST }),
    dim: dim({ place: "folded" }),
    seed: seed({ place: "folded" }),
  },

  async *compute(engine, { sharpness, ...values }, { progress }) {
    for await (const step of ruleCurves(engine, { ...values, sharpness: sharpness ?? undefined })) {
      progress(step.reached / MOST_MEMORIES);
      yield step;
    }
  },

  height: { wide: 470, narrow: 420 },

  view({ curves, reached }, { referenceLength }, frame) {
    const ends = curves.flatMap(({ line }) => line.map(({ expectedRatio }) => expectedRatio ?? 1));
    const ratios = [Math.min(0.1, ...ends) / 4, Math.max(4, ...ends) * 2] as const;
    const { marks, box, x, y } = ratioChart(frame, {
      series: curves
        .filter((curve) => !lookOf(curve).band)
        .reverse()
        .map((curve) => ({
          label: curve.label,
          colour: lookOf(curve).paint,

          expected: curve.line.map(({ memories, expectedRatio }) => ({
            memories,
            ratio: expectedRatio,
          })),
          measured: curve.measured,
        })),
      memories: [SHORTEST, MOST_MEMORIES],
      ratios,
      area: {
        left: 0,
        right: frame.width - (frame.narrow ? 68 : 140),
        top: STRIP_HEIGHT,
        bottom: frame.height,
      },
      xTitle:
        reached < MOST_MEMORIES
          ? `Tokens: measured to ${tally(reached)}…`
          : "Tokens in the context",
    });
    const strip = { ...box, top: 28, bottom: STRIP_HEIGHT - 16 };
    const at = x(referenceLength);
    const endText = (curve: RuleCurve): string =>
      frame.narrow
        ? lookOf(curve).name
        : `${lookOf(curve).name} ${significant(endOf(curve).expectedRatio ?? 0)}`;
    const bands = curves
      .filter((curve) => lookOf(curve).band)
      .map((curve) => ruleLine(curve, (point) => [x(point.memories), y(point.expectedRatio ?? 1)]));
    frame.handle({
      param: "referenceLength",
      x: at,
      y: strip.top + 4,
      sideways: true,
      valueAt: (to) => nearestReference(x, to),
    });
    const guide = { stroke: colour.accent, dashed: true };
    return svg`${segment(at, strip.top + 14, at, strip.bottom, guide)}${segment(at, box.top, at, box.bottom, guide)}
      ${label(at - 10, strip.top - 18, "reference length", { fill: colour.accent, size: 12 })}
      ${sharpnessStrip(curves, strip, x)}${bands}${marks}
      ${endLabels(curves, box, (end) => y(end.expectedRatio ?? 1), endText)}`;
  },

  describe: ({ curves, reached }, { dim, referenceLength }) =>
    `Softmax in ${dim} dimensions with a reference length of ${tally(referenceLength)}, measured up to ${tally(reached)} tokens. ` +
    `At ${tally(MOST_MEMORIES)} tokens the expected ratio is ` +
    `${list(curves.map((curve) => `${significant(endOf(curve).expectedRatio ?? 0)} under the rule “${lookOf(curve).name}”`))}.`,

  table: ({ curves }) =>
    tableOf("sharpness_rule,memories,sharpness,ratio,expected_ratio", {
      point: curves.flatMap(({ rule, measured }) =>
        measured.map((at) => ({ sharpnessRule: rule, ...at })),
      ),
      curve: curves.flatMap(({ rule, line }) => line.map((at) => ({ sharpnessRule: rule, ...at }))),
    }),

  result: ({ curves, reached }) => ({
    reached,
    points: curves.flatMap(({ rule, measured }) =>
      measured.map((point) => ({ sharpnessRule: rule, ...point })),
    ),
  }),
  fields: {
    reached: "The most tokens measured so far",
    points:
      "Each measurement: `sharpnessRule`, `memories`, the `sharpness` that the rule gives, `ratio` and `expectedRatio`",
  },
});
