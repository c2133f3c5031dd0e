import type { StoreReport } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label, spread } from "../../kit/draw/marks.ts";
import { storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { clamp } from "../../kit/figure/params.ts";
import { storeLabel } from "../../kit/stores/params.ts";
import { ratioChart } from "../../kit/stores/ratio-chart.ts";

const NAMES_WIDTH = 84;
const LINE = 14;

/** Each store's ratio on growing subsets of the keys, as dots, beside that of random keys. */
export function curvesChart(
  stores: readonly StoreReport[],
  count: number,
  area: Box,
  frame: Frame,
): SVGTemplateResult {
  const largest = Math.max(...stores.flatMap(({ curve }) => curve.map(({ ratio }) => ratio ?? 0)));
  const ratios = stores.map(({ ratio }) => ratio ?? Math.max(4, largest));
  // Deep enough for the best store's last few dots, but not so deep that the others flatten.
  const lowest = clamp(Math.min(...ratios.filter((ratio) => ratio > 0)) / 100, 1e-9, 0.005);
  const { marks, box, y } = ratioChart(frame, {
    series: stores.map(({ store, curve }) => ({
      label: storeLabel(store),
      colour: storeColour(store),
      expected: curve.map(({ memories, randomRatio }) => ({ memories, ratio: randomRatio })),
      measured: curve.flatMap(({ memories, ratio }) => (ratio === null ? [] : { memories, ratio })),
    })),
    memories: [2, Math.max(count, 10)],
    ratios: [lowest, Math.max(4, 1.5 * largest)],
    area: { ...area, right: area.right - NAMES_WIDTH },
    xTitle: "Keys stored",
  });
  const ends = ratios.map((ratio) => y(Math.max(ratio, lowest)));
  const places = spread(ends, LINE, box.top, box.bottom - LINE);
  const names = stores.map(({ store }, at) =>
    label(box.right + 8, places[at], storeLabel(store), { fill: storeColour(store), size: 12 }),
  );
  const key = label(area.left, area.top - 8, "Dots: these keys. Lines: random keys.", { size: 12 });
  return svg`${key}${marks}${names}`;
}
