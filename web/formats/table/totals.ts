/** A spreadsheet's last row may be the sum of the others. */
import { quote } from "../wording.ts";
import { textOf, valueOf, type Table, type TableRow } from "./records.ts";
import type { Roles } from "./roles.ts";

/** "Total" is also a word that can have an embedding, so the row must add up as well. */
async function sumsTheRest(table: Table, { key }: Roles, total: TableRow): Promise<boolean> {
  const valuesOf = ({ cells }: TableRow): number[] =>
    key.slice(0, 8).map(({ at }) => valueOf(cells[at]));
  let remainders = valuesOf(total);
  const tolerances = remainders.map((sum) => 0.01 * Math.abs(sum) + 1e-6);
  for await (const rows of table.rows(key.map(({ at }) => at))) {
    for (const row of rows.filter(({ line }) => line < total.line)) {
      remainders = valuesOf(row).map((value, at) => remainders[at] - value);
    }
  }
  return remainders.every((remainder, at) => Math.abs(remainder) <= tolerances[at]);
}

export async function findTotal(
  table: Table,
  roles: Roles,
  last: TableRow,
): Promise<{ skipped: boolean; notes: string[] }> {
  const name = last.cells
    .map(textOf)
    .find((text) => /^\s*(grand )?(totals?|sum):?\s*$/i.test(text));
  if (name === undefined || roles.key[0].kind === "list") return { skipped: false, notes: [] };
  const skipped = await sumsTheRest(table, roles, last);
  const note = skipped
    ? `Skipped row ${last.line}, which totals the others.`
    : `Row ${last.line}, ${quote(name)}, is kept as a key: it is not the others' sum.`;
  return { skipped, notes: [note] };
}
