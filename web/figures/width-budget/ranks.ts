import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, segment, trace, type Position } from "../../kit/draw/marks.ts";
import { scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { percent, whole } from "../../kit/text/format.ts";
import { RANK_VO_DIMS, type Measure, type Trial } from "./data.ts";
import { MEASURE_NAMES } from "./widths.ts";

const HIGHEST_RANK = 130;

function layerPanel(
  trials: Trial[],
  voDim: number,
  measure: Measure,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const x = scaleLinear([0, HIGHEST_RANK], [box.left, box.right]);
  const y = scaleLinear([0, 1], [box.bottom, box.top]);
  const own = trials.filter((trial) => trial.voDim === voDim);
  const points = own.map((trial): Position => [x(trial.lowerBound), y(trial[measure])]);
  const reaches = own.map((trial, i) => {
    const text = `${whole(trial.facts)} facts, rank ${trial.lowerBound} to ${trial.upperBound}\n${percent(trial[measure])} recalled`;
    frame.reading({ x: points[i][0], y: points[i][1], text });
    return `M${points[i].map((at) => at.toFixed(1)).join()}H${x(trial.upperBound).toFixed(1)}`;
  });
  const bound = own[0]?.layerBound;
  const layer = svg`<rect x=${box.left} y=${box.top} width=${x(bound ?? 0) - box.left} height=${box.bottom - box.top} fill=${colour.wash}></rect>
    ${segment(x(bound ?? 0), box.top, x(bound ?? 0), box.bottom, { stroke: colour.ink, dashed: true })}
    ${label(x(bound ?? 0) + 5, box.bottom - 12, `layer's rank ≤ ${bound}`, { size: 12, halo: true })}`;
  const labelled = frame.narrow || voDim === RANK_VO_DIMS[0];
  return svg`${label(box.left, box.top - 15, `Value-output width ${voDim}`, { bold: true, fill: colour.value })}
    ${yAxis(box, { scale: y, ticks: [0, 0.5, 1], format: (share) => (labelled ? percent(share) : "") })}
    ${xAxis(box, { scale: x, ticks: [0, 40, 80, 120] })}${bound === undefined ? nothing : layer}
    ${trace(reaches.join(""), { stroke: colour.value, width: 1.5, opacity: 0.35 })}${dots(points, colour.value, 3.2)}`;
}

/** Recall against the database's rank, in a panel for each layer. */
export function rankPanels(trials: Trial[], measure: Measure, frame: Frame): SVGTemplateResult {
  const { width, height, narrow } = frame;
  const count = RANK_VO_DIMS.length;
  const panels = RANK_VO_DIMS.map((voDim, i) => {
    const stride = narrow ? (height - 44) / count : (width - 14) / count;
    const box = narrow
      ? { left: 40, right: width - 4, top: 46 + i * stride, bottom: (i + 1) * stride - 2 }
      : { left: 40 + i * stride, right: 12 + (i + 1) * stride, top: 52, bottom: height - 44 };
    return layerPanel(trials, voDim, measure, box, frame);
  });
  const axis = narrow
    ? "Database's rank, from dot to line's end"
    : "The database's rank: at least the dot, at most the end of its line";
  return svg`${label(0, 8, `Facts recalled ${MEASURE_NAMES[measure]}`)}${panels}
    ${label((width + 36) / 2, height - 9, axis, { anchor: "middle" })}`;
}
