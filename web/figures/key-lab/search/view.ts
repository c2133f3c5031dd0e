import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Report, Retrieval } from "../../../engine/keys/report.ts";
import { counted } from "../../../formats/wording.ts";
import type { Box } from "../../../kit/draw/axes.ts";
import { label, segment } from "../../../kit/draw/marks.ts";
import { colour } from "../../../kit/draw/theme.ts";
import type { Frame } from "../../../kit/figure/frame.ts";
import { TREATMENTS, type Treatment } from "../../../kit/report/capacities.ts";
import { decimal, percent, whole } from "../../../kit/text/format.ts";
import type { Study } from "../study.ts";
import { verdict, VERDICT_HEIGHT } from "../verdict.ts";
import { capacityText, treatmentText } from "../wording.ts";
import { byDimChart } from "./by-dim.ts";
import { confusedChart } from "./confused.ts";

const ROW = 22;
const TABLE_HEIGHT = 36 + 3 * ROW;
const NAMES_WIDTH = 62;
const WIDEST_TABLE = 640;

/** Capacity stands beside the scores because a treatment can raise one and lower the others. */
const COLUMNS: {
  name: [string, string];
  wide?: true;
  cell(search: Retrieval, report: Report): string;
}[] = [
  { name: ["", "Top-1"], cell: ({ top1 }) => percent(top1, 1) },
  { name: ["", "Top-10"], wide: true, cell: ({ top10 }) => percent(top10, 1) },
  { name: ["Mean of", "1 ÷ rank"], cell: (search) => decimal(search.meanReciprocalRank, 3) },
  { name: ["nDCG", "at 10"], cell: ({ ndcg10 }) => decimal(ndcg10, 3) },
  { name: ["Recall", "at 10"], cell: ({ recall10 }) => percent(recall10, 1) },
  { name: ["A matrix", "holds"], cell: (_, { stores, count }) => capacityText(stores[0], count) },
];

function scoresTable(
  { reports, finished }: Study,
  chosen: Treatment,
  box: Box,
  { narrow }: Frame,
): SVGTemplateResult {
  const columns = COLUMNS.filter(({ wide }) => !wide || !narrow);
  const width = (box.right - box.left - NAMES_WIDTH) / columns.length;
  const x = (column: number): number => box.left + NAMES_WIDTH + (column + 1) * width - 4;
  const heads = columns.map(({ name }, column) =>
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
        ? columns.map((one, column) =>
            label(x(column), y, one.cell(search, report), { anchor: "end", bold }),
          )
        : label(x(columns.length - 1), y, missing, { anchor: "end", fill: colour.muted });
    return svg`${bold ? svg`<rect x=${box.left} y=${top} width=${box.right - box.left} height=${ROW} fill=${colour.wash}></rect>` : nothing}
      ${segment(box.left, top, box.right, top, { stroke: colour.faint })}${label(box.left + 4, y, name, { bold })}${cells}`;
  });
  return svg`${heads}${rows}`;
}

export function searchView(
  study: Study,
  { treatment, show }: { treatment: Treatment; show: string },
  frame: Frame,
): SVGTemplateResult {
  const { report } = study;
  const { queries, top1, byDim, confused } = report.retrieval as Retrieval;
  const all = { left: 0, right: frame.width, top: VERDICT_HEIGHT - 16, bottom: frame.height };
  const table = {
    ...all,
    right: Math.min(all.right, WIDEST_TABLE),
    bottom: all.top + TABLE_HEIGHT,
  };
  const about = `${counted(queries, "query")} among ${whole(report.count)} keys, ${treatmentText(report)}`;
  const chart =
    show === "confused"
      ? confusedChart(confused, all)
      : [
          scoresTable(study, treatment, table, frame),
          byDimChart(byDim, { ...all, top: table.bottom + 16 }, frame),
        ];
  return svg`${verdict(`The nearest key is an answer for ${percent(top1, 1)}`, [about], frame)}${chart}`;
}
