import { reportRows, reportTable, storeRows } from "../../engine/keys/report-table.ts";
import type { Report } from "../../engine/keys/report.ts";
import { withFileRows } from "../../formats/load-keys.ts";
import type { Table } from "../../kit/figure/figure.ts";
import type { Treatment } from "../../kit/report/capacities.ts";
import { questionNotes } from "./search/questions.ts";
import type { Study } from "./study.ts";

/** The rows of the report under each treatment, then the other slices' stores. */
export function studyTable({ upload, reading, reports, slices }: Study, chosen: Treatment): Table {
  const { tensor, slice } = reading;
  const shown = Object.entries(reports).flatMap(([name, one]) => reportRows(one, name, reading));
  const others = slices
    .filter((other) => other.tensor !== tensor || other.slice.join() !== slice.join())
    .flatMap((other) => storeRows(other, chosen));
  const source = { file: upload.file.name, transposed: upload.transpose ?? false };
  return reportTable([...shown, ...others], source);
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
