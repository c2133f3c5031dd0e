/** Every column's part in the reading: key, labels or left out. The reader's word comes first. */
import { countsRows, isDecimal, nameOf, sentence, stretches, type Column } from "./columns.ts";
import { findKey, type Verdict } from "./key-rule.ts";
import { namesIdentifier, namesMeasure, stemOf } from "./names.ts";
import { pickColumn, pickColumns, type ColumnChoice } from "./picks.ts";
import type { Table } from "./records.ts";
import { listed, quote } from "../wording.ts";

/** A header of a hundred thousand words must not become a note. */
const MOST_NAMED = 500;

/** The best first. A batch's reply has an id of its own, beside the one that the reader gave. */
const IDS = [
  /^custom_id$/i,
  /^_?ids?$/i,
  /[\W_]id$|^(q|p|pm|u|uu|doc|query)id$|^(docno|idx|key)$/i,
  /[a-z]I[dD]$/,
  /^(index|unnamed: 0|__index_level_0__)?$/i,
];

export interface Roles extends Verdict {
  label: Column | undefined;
  /** What queries and answers may call the rows. */
  id: Column | undefined;
  /** Whether the reader chose the key. */
  chosen: boolean;
}

/** Text first, then ids and classes, then whatever else could name a row. */
function likelyLabel(others: Column[]): Column | undefined {
  const isPoor = ({ tally }: Column): boolean =>
    tally.samples.every((text) => /^([[{].*[\]}]|true|false)$/i.test(text));
  const texts = others.filter(({ kind }) => kind === "text");
  const numbers = others.filter((column) => column.kind === "number" && !countsRows(column));
  return [
    ...texts.filter((column) => !isPoor(column)),
    ...numbers.filter(({ name }) => name !== undefined && namesIdentifier(name)),
    ...numbers.filter((column) => !isDecimal(column) && !namesMeasure(column.name ?? "")),
    ...texts,
    // An API's reply says "embedding" in every row.
  ].find(({ name, kind, tally }) => tally.varies || (name === undefined && kind === "text"));
}

export function assignRoles(all: Column[], table: Table, choice: ColumnChoice): Roles {
  const header = { names: table.names, width: all.length };
  const { columns, labelColumn } = choice;
  const given =
    labelColumn === undefined || labelColumn === false
      ? undefined
      : all[pickColumn(labelColumn, header)];
  const found = findKey(
    all.filter((column) => column !== given),
    table,
    all.length,
  );
  const key = columns === undefined ? found.key : pickColumns(columns, header).map((at) => all[at]);
  if (given && key.includes(given)) {
    throw new Error(`${sentence(nameOf([given]))} cannot be both the labels and part of the key.`);
  }
  const question = columns === undefined ? found.question : undefined;
  const taken = new Set([...key, ...(question ? found.doubtful : [])]);
  const label =
    labelColumn === undefined ? likelyLabel(all.filter((one) => !taken.has(one))) : given;
  const [id] = IDS.flatMap((form) =>
    all.filter(
      (one) =>
        !taken.has(one) && one.kind !== "blank" && one.name !== undefined && form.test(one.name),
    ),
  );
  return { key, doubtful: found.doubtful, question, label, id, chosen: columns !== undefined };
}

/** Like-named neighbours, which a note can name by their ends. */
export const areAlike = (left: Column, right: Column): boolean =>
  left.kind === right.kind &&
  (left.name === undefined || (stemOf(left.name) ?? 0) === (stemOf(right.name ?? "") ?? 1));

/** Accounts for every column that is not part of the key. */
export function roleNotes(all: Column[], { key, label, chosen }: Roles): string[] {
  const used = new Set([...key, label]);
  const unused = all.filter(
    (column) => !used.has(column) && (column.kind !== "blank" || column.name),
  );
  const indexes = unused.filter(countsRows);
  const rest = unused.filter((column) => !countsRows(column));
  const notes = indexes.map(
    (one) => `${sentence(nameOf([one]))} numbers the rows and was left out.`,
  );
  if (label) {
    const how = label.kind === "text" ? "was read" : "was left out of the key and read";
    const example = label.tally.samples.find(Boolean);
    notes.push(
      `${sentence(nameOf([label]))} ${how} as labels${example ? `, such as ${quote(example)}` : ""}.`,
    );
  }
  if (rest.length > 0) {
    notes.push(`Left out: ${listed(stretches(rest, areAlike).map(nameOf), MOST_NAMED)}.`);
  }
  if (chosen || rest.length > 0 || key[0].kind === "list") {
    notes.unshift(`The key is ${listed(stretches(key).map(nameOf), 8)}.`);
  }
  return notes;
}
