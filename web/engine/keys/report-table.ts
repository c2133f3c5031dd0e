/** Reports as one long table, in which `record` says what each row is. */
import type { StoreReport } from "#generated/bindings.ts";
import { snakeCase, type Cell, type Table } from "../../formats/csv.ts";
import type { LoadedKeys } from "../../formats/load-keys.ts";
import type { Report, Retrieval } from "./report.ts";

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

export type Row = Record<string, Cell>;

/** One slice or tensor among several. */
export interface SliceSummary extends Pick<Report, "count" | "dim" | "effectiveDim"> {
  tensor: string;
  slice: readonly number[];
  stores: Omit<StoreReport, "curve">[];
  /** It has too few keys to measure. */
  empty?: true;
  /** Why its tensor cannot be keys. */
  skipped?: string;
}

/** A spreadsheet would take "5,3" for a number. */
const placeOf = ({ tensor, slice }: Pick<SliceSummary, "tensor" | "slice">): Row => ({
  tensor,
  slice: slice.join(" "),
});

export function storeRows(summary: SliceSummary, treatment: string): Row[] {
  const place = { ...placeOf(summary), treatment };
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

const asRow = (fields: object): Row =>
  Object.fromEntries(Object.entries(fields).map(([name, cell]) => [snakeCase(name), cell as Cell]));

function searchRows({ confused, byDim, ...scores }: Retrieval, { count, dim }: Report): Row[] {
  return [
    { record: "retrieval", keys: count, dim, ...scores },
    ...byDim.flatMap(({ dim, ...methods }) =>
      Object.entries(methods).map(([method, some]) => ({ record: "by_dim", dim, method, ...some })),
    ),
    ...confused.map((query) => ({ record: "confused", ...query })),
  ].map(asRow);
}

export function reportRows(
  report: Report,
  treatment: string,
  keys: Pick<LoadedKeys, "labels" | "origins"> & Pick<SliceSummary, "tensor" | "slice">,
): Row[] {
  const { tensor, slice, labels, origins } = keys;
  const pairs = report.closestPairs.map(({ first, second, similarity, share }) => ({
    record: "pair",
    first: origins[first],
    second: origins[second],
    first_label: labels?.[first],
    second_label: labels?.[second],
    similarity,
    share,
  }));
  const search = report.retrieval ? searchRows(report.retrieval, report) : [];
  return [
    ...storeRows({ ...report, tensor, slice }, treatment),
    ...[...pairs, ...search].map((row) => ({ ...placeOf(keys), treatment, ...row })),
  ];
}

/** The columns of a search follow the others, where there was one. */
export function reportTable(rows: Row[], source: { file: string; transposed: boolean }): Table {
  const columns = [...new Set([...COLUMNS, ...rows.flatMap(Object.keys)])];
  return {
    columns,
    rows: rows.map((row) => columns.map((name) => row[name] ?? (source as Row)[name])),
  };
}
