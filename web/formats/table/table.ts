/**
 * Keys from a table of any format. One pass finds its shape and its columns' roles, and a second
 * reads the numbers, so a file of any size takes no more memory than the keys that are kept.
 */
import { MOST_DIM } from "../limits.ts";
import type { KeyFile, Tensor } from "../tensor.ts";
import { counted, listed, quote } from "../wording.ts";
import { describeColumns, isDecimal, nameOf, sentence, type Column } from "./columns.ts";
import { coordinatesOf, fillFromTable } from "./fill.ts";
import { CONVINCING_RUN } from "./key-rule.ts";
import { isCalledEmbedding } from "./names.ts";
import type { ColumnChoice } from "./picks.ts";
import { previewOf, type Preview } from "./preview.ts";
import type { Table, TableRow } from "./records.ts";
import { assignRoles, roleNotes, type Roles } from "./roles.ts";
import { ROWS_WATCHED_IN_FULL, Survey } from "./survey.ts";
import { findTotal } from "./totals.ts";

const FIRST_ROWS = 8;
/** A key is not looked for among more columns than this. */
const WIDEST_SEARCHED = 4 * MOST_DIM;

export interface TableOptions extends ColumnChoice {
  transpose?: boolean | undefined;
  /** Hears of the first rows, even if the choice of columns then has to be asked. */
  onPreview?: (preview: Preview) => void;
}

const dimOf = ({ key }: Roles): number => key.reduce((sum, { width }) => sum + width, 0);

function tooWide(numbers: number): Error {
  return new Error(
    `A row has ${counted(numbers, "number")}, but dim must be from 2 to 4,096. ` +
      "If the keys are the columns, transpose the table; if only some are the key, choose them (--columns).",
  );
}

/** Refuses keys that are too wide from the first rows, without reading the rest. */
function checkWidth(
  table: Table,
  row: TableRow,
  { rows, tallies }: Survey,
  options: TableOptions,
): void {
  if (options.transpose) return;
  if (options.columns === undefined && row.cells.length > WIDEST_SEARCHED)
    throw tooWide(row.cells.length);
  if (rows !== FIRST_ROWS) return;
  const columns = describeColumns(tallies, table);
  if (columns.reduce((sum, { width }) => sum + width, 0) <= MOST_DIM) return;
  // A few columns may yet turn out to be ids.
  const dim = dimOf(assignRoles(columns, table, options));
  if (dim > MOST_DIM + FIRST_ROWS) throw tooWide(dim);
}

function noKeys(columns: Column[]): Error {
  const named = columns.filter(({ name }) => name);
  const hint =
    named.length > 0
      ? ` There is only ${listed(
          named.map((one) => nameOf([one])),
          12,
        )}.`
      : "";
  return new Error(`No keys were found. Each row needs two or more numbers, one key a row.${hint}`);
}

/** An embedding that cannot be read must not leave the few numbers beside it to be measured. */
function refuseEncoded(columns: Column[], roles: Roles): void {
  const { key, chosen } = roles;
  const isEncoded = ({ kind, name = "", tally }: Column): boolean =>
    kind === "text" &&
    (chosen || isCalledEmbedding(name)) &&
    tally.samples.some((text) => /^[[{]|^[\w+/=]{20}|[\p{Cc}\ufffd]/u.test(text));
  const convincing = dimOf(roles) >= (chosen ? 2 : CONVINCING_RUN) && key.some(isDecimal);
  const encoded = convincing ? undefined : (chosen ? key : columns).find(isEncoded);
  if (!encoded) return;
  throw new Error(
    `${sentence(nameOf([encoded]))} holds ${quote(encoded.tally.samples[0])}, not a list of numbers. ` +
      "If that is base64 or bytes, save it as floats. Or choose other columns (--columns).",
  );
}

/** Sorting a table's columns by name puts e10 before e2. */
function inNumberedOrder(key: Column[]): Column[] {
  const names = key.map(({ name = "" }) => name);
  const stems = new Set(names.map((name) => name.replace(/\d+/g, "#")));
  if (stems.size > 1 || new Set(names).size < key.length) return key;
  const byNumber = new Intl.Collator("en", { numeric: true });
  return key.toSorted((a, b) => byNumber.compare(a.name ?? "", b.name ?? ""));
}

export async function openTable(table: Table, options: TableOptions): Promise<KeyFile> {
  const survey = new Survey();
  let last: TableRow | undefined;
  pass: for await (const rows of table.rows()) {
    for (const row of rows) {
      if (table.count !== undefined && survey.rows === ROWS_WATCHED_IN_FULL) break pass;
      checkWidth(table, row, survey, options);
      survey.add(row);
      last = row;
    }
  }
  const count = table.count ?? survey.rows;
  const notes = table.notes(count);
  const columns = describeColumns(survey.tallies, table);
  if (!last) throw noKeys(columns);

  const roles = assignRoles(columns, table, options);
  options.onPreview?.(previewOf(columns, table, roles));
  refuseEncoded(columns, roles);
  if (roles.question) throw new Error(roles.question);
  if (dimOf(roles) < (roles.chosen ? 1 : 2)) throw noKeys(columns);

  const total = count === survey.rows ? await findTotal(table, roles, last) : undefined;
  const key = options.transpose ? roles.key : inNumberedOrder(roles.key);
  const sorted = key.some((column, at) => column !== roles.key[at]);
  if (sorted) notes.push("The key's columns were put in the order of their numbers.");
  const coordinates = coordinatesOf(key);
  const tensor: Tensor = {
    name: "",
    shape: [count - Number(total?.skipped ?? false), dimOf(roles)],
    type: roles.key.some(isDecimal) ? "decimals" : "whole numbers",
    notes: [...notes, ...roleNotes(columns, roles), ...(total?.notes ?? [])],
    columnName(at) {
      const { column, item } = coordinates[at];
      return `${item === undefined ? "" : `number ${item + 1} in `}${nameOf([column])}`;
    },
    fill: (destination) => fillFromTable(table, { ...roles, key }, destination),
  };
  const format = table.gzipped ? `gzipped ${table.format}` : table.format;
  return { format, tensors: [tensor], isTable: true };
}
