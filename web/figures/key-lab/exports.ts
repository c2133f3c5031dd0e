import type { Report } from "../../engine/keys/report.ts";
import { withFileRows } from "../../formats/load-keys.ts";
import type { Cell, Table } from "../../kit/figure/figure.ts";
import type { Treatment } from "../../kit/report/capacities.ts";
import type { SliceSummary, Study } from "./study.ts";

const COLUMNS = [
  "record",
  "slice",
  "treatment",
  "keys",
  "dim",
  "effective_dim",
  "store",
  "ratio",
  "capacity",
  "extrapolated",
  "random_capacity",
  "first",
  "second",
  "first_label",
  "second_label",
  "similarity",
  "share",
  "file",
  "tensor",
  "transposed",
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], Cell>>;

function storeRows(summary: SliceSummary, treatment: string): Row[] {
  // A spreadsheet would take "5,3" for a number.
  const place = { tensor: summary.tensor, slice: summary.slice.join(" "), treatment };
  if (summary.stores.length === 0)
    return [{ record: summary.empty ? "empty" : "skipped", ...place }];
  return summary.stores.map(({ store, ratio, capacity, extrapolated, randomCapacity }) => ({
    record: "store",
    ...place,
    keys: summary.count,
    dim: summary.dim,
    effective_dim: summary.effectiveDim,
    store,
    ratio,
    capacity,
    extrapolated,
    random_capacity: randomCapacity,
  }));
}

/** One row for each store and close pair under each treatment, then the other slices' stores. */
export function studyTable({ upload, reading, reports, slices }: Study, chosen: Treatment): Table {
  const { tensor, slice, labels, origins } = reading;
  const source: Row = { file: upload.file.name, tensor, transposed: upload.transpose ?? false };
  const shown = Object.entries(reports).flatMap(([treatment, report]): Row[] => [
    ...storeRows({ ...report, tensor, slice }, treatment),
    ...report.closestPairs.map(({ first, second, similarity, share }) => ({
      record: "pair",
      slice: slice.join(" "),
      treatment,
      first: origins[first],
      second: origins[second],
      first_label: labels?.[first],
      second_label: labels?.[second],
      similarity,
      share,
    })),
  ]);
  const others = slices
    .filter((other) => other.tensor !== tensor || other.slice.join() !== slice.join())
    .flatMap((other) => storeRows(other, chosen));
  return {
    columns: COLUMNS,
    rows: [...shown, ...others].map((row) =>
      COLUMNS.map((column) => row[column] ?? source[column]),
    ),
  };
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
  const notes = [...study.reading.warnings, ...study.reading.notes];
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
