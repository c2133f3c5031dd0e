import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Report, Retrieval } from "../../../engine/keys/report.ts";
import type { Box } from "../../../kit/draw/axes.ts";
import { label, segment } from "../../../kit/draw/marks.ts";
import { colour } from "../../../kit/draw/theme.ts";
import type { Frame } from "../../../kit/figure/frame.ts";
import { TREATMENTS, type Treatment } from "../../../kit/report/capacities.ts";
import { decimal, percent, whole } from "../../../kit/text/format.ts";
import type { Study } from "../study.ts";
import { capacityText, treatmentText } from "../wording.ts";
import { byDimChart } from "./by-dim.ts";
import { confusedChart } from "./confused.ts";

const ROW = 22;
const TABLE_HEIGHT = 36 + 3 * ROW;
const NAMES_WIDTH = 62;

/** Capacity stands beside the scores because a treatment can raise one and lower the others. */
const COLUMNS: { name: [string, string]; cell(search: Retrieval, report: Report): string }[] = [
  { name: ["", "Top-1"], cell: ({ top1 }) => percent(top1, 1) },
  { name: ["", "Top-10"], cell: ({ top10 }) => percent(top10, 1) },
  { name: ["Mean of", "1 ÷ rank"], cell: (search) => decimal(search.meanReciprocalRank, 3) },
  { name: ["A matrix", "holds"], cell: (_, { stores, count }) => capacityText(stores[0], count) },
];

function scoresTable({ reports, finished }: Study, chosen: Treatment, box: Box): SVGTemplateResult {
  const width = (box.right - box.left - NAMES_WIDTH) / COLUMNS.length;
  const x = (column: number): number => box.left + NAMES_WIDTH + (column + 1) * width - 4;
  const heads = COLUMNS.map(({ name }, column) =>
    name.map((line, at) =>
      label(x(column), box.top + 8 + 14 * at, line, {
        anchor: "end",
        size: 12,
        fill: colour.muted,
      }),
    ),
  );
  const rows = TREATMENTS.map(({ value, label: name }, at) => {
    const [report, top, bold] = [reports[value], box.top + 33 + at * ROW, value === chosen];
    const search = value === "whitened" && !report?.whitened ? null : report?.retrieval;
    const missing = report || finished ? "too few keys" : "measuring…";
    const y = top + ROW / 2;
    const cells =
      report && search
        ? COLUMNS.map((one, column) =>
            label(x(column), y, one.cell(search, report), { anchor: "end", bold }),
          )
        : label(x(COLUMNS.length - 1), y, missing, { anchor: "end", fill: colour.muted });
    return svg`${bold ? svg`<rect x=${box.left} y=${top} width=${box.right - box.left} height=${ROW} fill=${colour.wash}></rect>` : nothing}
      ${segment(box.left, top, box.right, top, { stroke: colour.faint })}${label(box.left + 4, y, name, { bold })}${cells}`;
  });
  return svg`${heads}${rows}`;
}

export function searchView(study: Study, treatment: Treatment, frame: Frame): SVGTemplateResult {
  const { report } = study;
  const { queries, byDim, confused } = report.retrieval as Retrieval;
  const { width, height, narrow } = frame;
  const middle = Math.round(0.46 * width);
  const table = {
    left: 0,
    right: narrow ? width : middle - 32,
    top: 42,
    bottom: 42 + TABLE_HEIGHT,
  };
  const below = { ...table, top: table.bottom + (narrow ? 12 : 22), bottom: height };
  const asked = queries === 1 ? "1 query" : `${whole(queries)} queries`;
  return svg`${label(0, 8, `${asked} among ${whole(report.count)} keys`, { bold: true })}
    ${label(0, 25, `Nearest by cosine, ${treatmentText(report)}`)}
    ${scoresTable(study, treatment, table)}
    ${narrow ? nothing : confusedChart(confused, below)}
    ${byDimChart(byDim, narrow ? below : { left: middle, right: width, top: 0, bottom: height }, frame)}`;
}
