/** A table's first rows with the part that each column plays, for the reader to check and change. */
import { stretches, type Column } from "./columns.ts";
import { spellColumns } from "./key-rule.ts";
import type { Table } from "./records.ts";
import { areAlike, type Roles } from "./roles.ts";

/** Past this many, neighbours of one role are shown as one whatever their names. */
const ROOMY_GROUPS = 16;

export type Role = "key" | "labels" | "out" | "unclear";

/** One column, or neighbours that are alike. */
export interface ColumnGroup {
  title: string;
  /** Its first and last places, from 1. */
  places: [number, number];
  /** How many numbers it would add to a key. */
  width: number;
  kind: Column["kind"];
  role: Role;
  cells: string[];
}

export interface Preview {
  groups: ColumnGroup[];
  /** The key's columns, as a reader would type them. Empty while that is a question. */
  columns: string;
}

export function previewOf(all: Column[], table: Table, roles: Roles): Preview {
  const [key, doubtful] = [new Set(roles.key), new Set(roles.doubtful)];
  const roleOf = (column: Column): Role => {
    if (key.has(column)) return "key";
    if (column === roles.label) return "labels";
    return roles.question && doubtful.has(column) ? "unclear" : "out";
  };
  const grouped = (alike: typeof areAlike): Column[][] =>
    stretches(
      all,
      (left, right) =>
        left.kind === "number" &&
        roleOf(left) === roleOf(right) &&
        doubtful.has(left) === doubtful.has(right) &&
        alike(left, right),
    );
  const byName = grouped(areAlike);
  const parts =
    byName.length > ROOMY_GROUPS ? grouped((_, right) => right.kind === "number") : byName;

  const groups = parts.map((part): ColumnGroup => {
    const [first, last] = [part[0], part[part.length - 1]];
    const ends = [...new Set([first, last])];
    const title = ends.every(({ name }) => name)
      ? ends.map(({ name }) => name).join(" to ")
      : `Column${part.length > 1 ? "s" : ""} ${ends.map(({ at }) => at + 1).join(" to ")}`;
    const cells = first.tally.samples.map((_, row) => {
      const start = part.slice(0, 2).map(({ tally }) => tally.samples[row] ?? "");
      return [...start, ...(part.length > 2 ? ["…"] : [])].join(", ");
    });
    const width = first.kind === "list" ? first.width : part.length;
    return {
      title,
      places: [first.at + 1, last.at + 1],
      width,
      kind: first.kind,
      role: roleOf(first),
      cells,
    };
  });
  const settled = key.size > 0 && !roles.question;
  return { groups, columns: settled ? spellColumns(roles.key, table, all.length) : "" };
}
