/** Reports as tables for people. */
import type { StoreReport } from "#generated/bindings.ts";
import { NOT_SEARCH } from "../engine/keys/notes.ts";
import type { Report } from "../engine/keys/report.ts";
import { fullName, type LoadedKeys } from "../formats/load-keys.ts";
import { showShape, subjectOf, type Tensor } from "../formats/tensor.ts";
import { counted, listed, visible, whole } from "../formats/wording.ts";
import { searchText } from "./analyze-search.ts";
import { formatCell, formatPercent, formatTable } from "./output.ts";

/** One row of a table of slices or tensors. */
export interface Summary {
  tensor: string;
  slice: readonly number[];
  /** Undefined for one that was not measured. */
  measured?: Pick<Report, "count" | "dim" | "effectiveDim" | "centred" | "whitened"> & {
    stores: Capacity[];
  };
  mark?: "empty" | "skipped";
  warnings: string[];
  notes: string[];
}

type Capacity = Omit<StoreReport, "curve">;

const STORES_BY_SLICE = ["outer-product", "least-squares", "relu2", "softmax"];

const LONGEST_IN_COLUMN = 40;

export const GIVE_QUERIES = `${NOT_SEARCH} For that, give --queries.`;

/** A capacity that no measurement reached is only known to exceed the count. */
function capacityCell({ capacity, extrapolated }: Capacity, count: number): string {
  return capacity === null || extrapolated ? `> ${whole(count)}` : formatCell(capacity);
}

function storesTable({ stores, count }: Pick<Report, "stores" | "count">): string {
  return formatTable(
    ["store", "ratio", "capacity", "extrapolated", "random keys"],
    stores.map((one) => [
      one.store,
      one.ratio === null ? "infinite" : formatCell(one.ratio),
      capacityCell(one, count),
      formatCell(one.extrapolated ? one.capacity : null),
      formatCell(one.randomCapacity),
    ]),
  );
}

function treatment({ centred, whitened }: Pick<Report, "centred" | "whitened">): string {
  return `${centred ? ", centred" : ""}${whitened ? ", whitened" : ""}`;
}

/** Labels that are too long to share a line get one each. */
function pairsText({ closestPairs }: Report, { labels, origins }: LoadedKeys): string {
  const name = (row: number): string => fullName(labels?.[row], `key ${origins[row]}`);
  const pairs = closestPairs.map(({ first, second, similarity, share }) => [
    name(first),
    name(second),
    similarity.toFixed(4),
    formatPercent(share),
  ]);
  const figures = ["similarity", "softmax's interference"];
  if (pairs.every((cells) => cells.every(({ length }) => length <= LONGEST_IN_COLUMN)))
    return formatTable(["closest pairs", "", ...figures], pairs);
  const lines = pairs.flatMap(([first, second, ...numbers]) => [
    [...numbers, first],
    ["", "", second],
  ]);
  return formatTable([...figures, "closest pairs"], lines);
}

export function reportText(report: Report, keys: LoadedKeys): string {
  const { count, dim, effectiveDim, spectrum, retrieval, withoutDuplicates } = report;
  // The first note may be the warning, which is printed at the top instead.
  const notes = [
    ...report.notes.slice(report.dominant ? 1 : 0),
    ...(retrieval ? [] : [GIVE_QUERIES]),
  ];
  return [
    `${counted(count, "key")} of dim ${whole(dim)}${treatment(report)}. ` +
      `Effective dimension ${formatCell(effectiveDim)}.\n` +
      `Energy in the strongest directions: ${spectrum.slice(0, 5).map(formatPercent).join(", ")}.`,
    ...(retrieval ? searchText(retrieval) : []),
    (retrieval
      ? "Each store, read with those queries (random keys are their own queries):\n"
      : "") + storesTable(report),
    ...(withoutDuplicates
      ? [
          `Without duplicates (${counted(withoutDuplicates.count, "key")}):\n${storesTable(withoutDuplicates)}`,
        ]
      : []),
    pairsText(report, keys),
    ...(notes.length > 0 ? [notes.join("\n")] : []),
  ].join("\n\n");
}

/** Each remark once, with the rows that it is about unless that is all of them. */
export function remarks(rows: Summary[], field: "warnings" | "notes"): string[] {
  const several = rows.some(({ tensor }) => tensor !== rows[0].tensor);
  const groups = new Map<string, { remark: string; named: boolean; about: Set<string> }>();
  for (const { tensor, slice, [field]: all } of rows) {
    const place = (several ? tensor : "") + (slice.length > 0 ? `[${slice.join()}]` : "");
    for (const remark of all) {
      // Layers that are alike draw the same remark under different names.
      const named = remark.startsWith(subjectOf(tensor));
      const key = named ? remark.slice(subjectOf(tensor).length) : remark;
      const group = groups.get(key) ?? { remark, named, about: new Set() };
      groups.set(key, group);
      group.about.add(named ? tensor : place);
    }
  }
  return [...groups.values()].map(({ remark, named, about }) => {
    const also = about.size > 1 ? ` The same goes for ${counted(about.size - 1, "other")}.` : "";
    if (named) return visible(remark + also);
    return visible(about.size === rows.length ? remark : `${listed([...about])}: ${remark}`);
  });
}

export function summariesText(rows: Summary[], byTensor: boolean): string {
  const measured = rows.flatMap((row) => row.measured ?? []);
  const [first] = measured;
  const main = (stores: Capacity[]): Capacity[] =>
    stores.filter(({ store }) => STORES_BY_SLICE.includes(store));
  const bySlice = rows.some(({ slice }) => slice.length > 0);
  const place = (tensor: string, slice: string): string[] => [
    ...(byTensor ? [tensor] : []),
    ...(bySlice ? [slice] : []),
  ];
  const headers = [
    ...place("tensor", "slice"),
    "keys",
    "effective dim",
    ...main(first.stores).map(({ store }) => store),
  ];
  const results = rows.map(({ tensor, slice, measured: one, mark = "" }) => [
    ...place(tensor, slice.join()),
    ...(one
      ? [
          whole(one.count),
          formatCell(one.effectiveDim),
          ...main(one.stores).map((store) => capacityCell(store, one.count)),
        ]
      : [mark, "-", ...STORES_BY_SLICE.map(() => "-")]),
  ]);
  const random = [...new Map(measured.map(({ dim, stores }) => [dim, stores]))].map(
    ([dim, stores]) => [
      ...place("random", byTensor ? "" : "random"),
      "-",
      whole(dim),
      ...main(stores).map(({ randomCapacity }) => formatCell(randomCapacity)),
    ],
  );

  const { tensor, slice } = rows.find((row) => row.measured) as Summary;
  const flags = [byTensor && `--tensor ${tensor}`, slice.length > 0 && `--slice ${slice.join()}`];
  const hint = visible(`For one in full, use ${flags.filter(Boolean).join(" ")}.`);
  const heading = `The capacity of each store in each ${bySlice ? "slice" : "tensor"}${treatment(first)}:`;
  const table = formatTable(headers, [...results, ...random]);
  return [heading, table, [...remarks(rows, "notes"), NOT_SEARCH, hint].join("\n")].join("\n\n");
}

export function tensorsText(tensors: Tensor[]): string {
  const rows = tensors.map(({ name, shape, savedShape = shape, type }) => [
    name || "(no name)",
    showShape(savedShape),
    type,
  ]);
  return formatTable(["tensor", "shape", "type"], rows);
}
