import { reportRows, reportTable, storeRows, type Row } from "../../engine/keys/report-table.ts";
import type { Report } from "../../engine/keys/report.ts";
import { withFileRows } from "../../formats/load-keys.ts";
import type { Table } from "../../kit/figure/figure.ts";
import type { Treatment } from "../../kit/report/capacities.ts";
import { histogramRows, spectrumRows } from "../../kit/report/rows.ts";
import { questionNotes } from "./search/questions.ts";
import type { Study } from "./study.ts";
import { chartOf, type Choices } from "./view.ts";

/** What the chart on show draws beyond the report's own rows. */
function chartRows(study: Study, choices: Choices): Row[] {
  const { report, reading } = study;
  const chart = chartOf(study, choices);
  const rows: Partial<Record<typeof chart, Row[]>> = {
    curves: report.stores
      .filter(({ store }) => choices.stores.includes(store))
      .flatMap(({ store, curve }) =>
        curve.map(({ memories, ratio, randomRatio }) => ({
          record: "curve",
          store,
          keys: memories,
          ratio,
          random_ratio: randomRatio,
        })),
      ),
    spread: histogramRows(report).map((row) => ({ record: "histogram", ...row })),
    spectrum: spectrumRows(report).map((row) => ({ record: "spectrum", ...row })),
  };
  const place = {
    tensor: reading.tensor,
    slice: reading.slice.join(" "),
    treatment: choices.treatment,
  };
  return (rows[chart] ?? []).map((row) => ({ ...place, ...row }));
}

/** The command's table: the report under each treatment, and the other slices. Then the chart. */
export function studyTable(study: Study, choices: Choices): Table {
  const { upload, reading, reports, slices } = study;
  const { tensor, slice } = reading;
  const shown = Object.entries(reports).flatMap(([name, one]) => reportRows(one, name, reading));
  const others = slices
    .filter((other) => other.tensor !== tensor || other.slice.join() !== slice.join())
    .flatMap((other) => storeRows(other, choices.treatment));
  const source = { file: upload.file.name, transposed: upload.transpose ?? false };
  return reportTable([...shown, ...others, ...chartRows(study, choices)], source);
}

export const FIELDS = {
  file: "What was read: `name`, `format`, `tensor`, `type`, `shape`, `slice`, `transposed` and `notes`",
  treatment: "The treatment that `report`, `closestLabels` and `slices` are for",
  report: "The keys' report, as `analyze` returns it, with pairs numbered by the file's rows",
  closestLabels: "The two labels of each of its closest pairs, or null without labels",
  treatments: "The reports measured so far: `raw`, `centred` and `whitened`",
  slices:
    "With several slices or tensors, each one's `tensor`, `slice`, `count`, `dim`, `effectiveDim` and `stores`, and `empty` or `skipped` if it was not measured",
};

export function studyResult(
  study: Study,
  treatment: Treatment,
): Record<keyof typeof FIELDS, unknown> {
  const { upload, report, reports, slices } = study;
  const { format, tensor, type, shape, slice, labels, origins } = study.reading;
  const notes = [...study.reading.warnings, ...study.reading.notes, ...questionNotes(upload)];
  const numbered = (one: Report): Report => withFileRows(one, origins);
  const transposed = upload.transpose ?? false;
  return {
    file: { name: upload.file.name, format, tensor, type, shape, slice, transposed, notes },
    treatment,
    report: numbered(report),
    closestLabels: labels
      ? report.closestPairs.map(({ first, second }) => [labels[first], labels[second]])
      : null,
    treatments: Object.fromEntries(
      Object.entries(reports).map(([name, one]) => [name, numbered(one)]),
    ),
    slices,
  };
}
