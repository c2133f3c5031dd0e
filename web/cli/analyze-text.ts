/** Reports as tables for people. */
import type { StoreReport } from "#generated/bindings.ts";
import type { Report } from "../engine/keys/report.ts";
import { keyName, type LoadedKeys } from "../formats/tensor.ts";
import { counted, listed } from "../formats/wording.ts";
import { formatCell, formatTable } from "./output.ts";

export type SliceReport = { slice: number[] } & Report;

const STORES_BY_SLICE = ["outer-product", "least-squares", "relu2", "softmax"];

const whole = (count: number): string => count.toLocaleString("en");

/** A capacity that no measurement reached is only known to exceed the count. */
function capacityCell({ capacity, extrapolated }: StoreReport, count: number): string {
  return capacity === null || extrapolated ? `> ${whole(count)}` : formatCell(capacity);
}

function storesTable({ stores, count }: Pick<Report, "stores" | "count">): string {
  return formatTable(
    ["store", "ratio", "capacity", "extrapolated", "random keys"],
    stores.map((one) => [
      one.store,
      formatCell(one.ratio),
      capacityCell(one, count),
      formatCell(one.extrapolated ? one.capacity : null),
      formatCell(one.randomCapacity),
    ]),
  );
}

function treatment({ centred, whitened }: Report): string {
  return `${centred ? ", centred" : ""}${whitened ? ", whitened" : ""}`;
}

export function reportText(report: Report, keys: LoadedKeys): string {
  const { count, dim, effectiveDim, spectrum, closestPairs, withoutDuplicates, notes } = report;
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const pairs = closestPairs.map(({ first, second, similarity, share }) => [
    keyName(keys, first),
    keyName(keys, second),
    similarity.toFixed(4),
    percent(share),
  ]);
  return [
    `${counted(count, "key")} of dim ${whole(dim)}${treatment(report)}. ` +
      `Effective dimension ${formatCell(effectiveDim)}.\n` +
      `Energy in the strongest directions: ${spectrum.slice(0, 5).map(percent).join(", ")}.`,
    storesTable(report),
    ...(withoutDuplicates
      ? [
          `Without duplicates (${counted(withoutDuplicates.count, "key")}):\n${storesTable(withoutDuplicates)}`,
        ]
      : []),
    formatTable(["closest pairs", "", "similarity", "softmax's interference"], pairs),
    ...(notes.length > 0 ? [notes.join("\n")] : []),
  ].join("\n\n");
}

export function slicesText(reports: SliceReport[]): string {
  const main = ({ stores }: Report): StoreReport[] =>
    stores.filter(({ store }) => STORES_BY_SLICE.includes(store));
  const [first] = reports;
  const table = formatTable(
    ["slice", "keys", "effective dim", ...main(first).map(({ store }) => store)],
    [
      ...reports.map((report) => [
        report.slice.join(),
        whole(report.count),
        formatCell(report.effectiveDim),
        ...main(report).map((one) => capacityCell(one, report.count)),
      ]),
      [
        "random",
        "-",
        whole(first.dim),
        ...main(first).map((one) => formatCell(one.randomCapacity)),
      ],
    ],
  );

  const slicesByNote = new Map<string, string[]>();
  for (const { slice, notes } of reports) {
    for (const note of notes) {
      const slices = slicesByNote.get(note) ?? [];
      slices.push(`[${slice.join()}]`);
      slicesByNote.set(note, slices);
    }
  }
  const notes = [...slicesByNote].map(([note, slices]) =>
    slices.length === reports.length ? note : `${listed(slices)}: ${note}`,
  );
  const hint = `For one slice in full, add --slice ${first.slice.join()}.`;
  const heading = `The capacity of each store in each slice${treatment(first)}:`;
  return [heading, table, [...notes, hint].join("\n")].join("\n\n");
}
