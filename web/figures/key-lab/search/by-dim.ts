import { svg, type SVGTemplateResult } from "lit-html";
import type { ScoresAtDim } from "../../../engine/keys/report.ts";
import { counted } from "../../../formats/wording.ts";
import { xAxis, yAxis, type Box, heading } from "../../../kit/draw/axes.ts";
import { dots, label, polyline, segment, spread, type Position } from "../../../kit/draw/marks.ts";
import { roundTicks, scaleLinear, scaleLog } from "../../../kit/draw/scales.ts";
import { colour } from "../../../kit/draw/theme.ts";
import type { Frame } from "../../../kit/figure/frame.ts";
import { decimal, percent, whole } from "../../../kit/text/format.ts";

const METHODS = [
  { method: "pca", name: "PCA", about: "the strongest directions", paint: colour.key },
  {
    method: "truncation",
    name: "Truncation",
    about: "the first coordinates",
    paint: colour.target,
  },
] as const;

const DEPTHS = [
  { depth: "top10", name: "Top-10", dashed: false },
  { depth: "top1", name: "Top-1", dashed: true },
] as const;

/** Both methods end at the keys' own dim, where nothing is cut. */
export function byDimChart(
  byDim: readonly ScoresAtDim[],
  area: Box,
  frame: Frame,
): SVGTemplateResult {
  const box = {
    left: area.left + 40,
    right: area.right - 52,
    top: area.top + 66,
    bottom: area.bottom - 42,
  };
  const last = byDim[byDim.length - 1];
  const best = Math.max(...byDim.flatMap(({ pca, truncation }) => [pca.top10, truncation.top10]));
  const most = Math.min(1, Math.ceil(10 * best + 0.2) / 10);
  const x = scaleLog([byDim[0].dim, last.dim], [box.left + 6, box.right - 4]);
  const y = scaleLinear([0, most], [box.bottom, box.top]);
  const doublings = byDim.map(({ dim }) => dim).filter((dim) => Number.isInteger(Math.log2(dim)));
  const stride = Math.ceil((30 * doublings.length) / (box.right - box.left));
  const ticks = doublings.filter((dim, at) => at % stride === 0 && x(dim) < x(last.dim) - 28);

  const curves = METHODS.flatMap(({ method, name, paint }) =>
    DEPTHS.map(({ depth, dashed }) => {
      const points = byDim.map((at): Position => {
        const { top1, top10, meanReciprocalRank } = at[method];
        const place = [x(at.dim), y(at[method][depth])] as const;
        const text =
          `${at === last ? "All" : `${name} to`} ${counted(at.dim, "dimension")}\n` +
          `Top-1 ${percent(top1, 1)}, top-10 ${percent(top10, 1)}\n` +
          `Mean reciprocal rank ${decimal(meanReciprocalRank, 3)}`;
        if (at !== last || method === "pca") frame.reading({ x: place[0], y: place[1], text });
        return place;
      });
      return svg`${polyline(points, { stroke: paint, width: 1.5, dashed })}${dots(points, paint)}`;
    }),
  );
  const ends = spread(
    DEPTHS.map(({ depth }) => y(last.pca[depth])),
    14,
    box.top,
    box.bottom - 6,
  );
  const key = METHODS.map(({ name, about, paint }, at) => {
    const height = area.top + 27 + 16 * at;
    const text = svg`<tspan fill=${paint} font-weight="600">${name}</tspan> keeps ${about}`;
    return svg`${segment(area.left, height, area.left + 16, height, { stroke: paint, width: 2 })}
      ${label(area.left + 22, height, text, { size: 12 })}`;
  });
  return svg`${heading(area, "Search with fewer dimensions")}${key}
    ${yAxis(box, { scale: y, ticks: roundTicks([0, most], 5), format: (share) => percent(share) })}
    ${xAxis(box, { scale: x, ticks: [...ticks, last.dim], format: whole, title: "Dimensions kept" })}
    ${curves}${DEPTHS.map(({ name }, at) => label(box.right + 6, ends[at], name, { size: 12 }))}`;
}
