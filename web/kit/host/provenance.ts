import type { Cell, Figure, Table } from "../figure/figure.ts";
import {
  attributeName,
  writeValues,
  type AnyValues,
  type Param,
  type Point,
} from "../figure/params.ts";
import { decimal } from "../text/format.ts";

/** What an export says about where it came from. */
export interface Provenance {
  figure: Pick<Figure, "title" | "params">;
  /** Those that the result was computed for. */
  values: AnyValues;
  partial: boolean;
}

function applies(param: Param, values: AnyValues): boolean {
  return param.when?.(values) ?? true;
}

function inWords(param: Param, value: unknown, values: AnyValues): string {
  const { control } = param;
  switch (control.kind) {
    case "slider":
      if (typeof value === "number") return control.show(value);
      if (!param.automatic) break;
      return `${control.show(param.automatic.value(values))} (automatic)`;
    case "buttons":
      // A paused run has a step in place of a choice.
      if (typeof value === "number") return `paused at step ${value}`;
      return control.options
        .filter((option) => [value].flat().includes(option.value))
        .map(({ label }) => label)
        .join(", ");
    case "text":
      return control.show(value as string);
    case "switch":
      return value ? "on" : "off";
    case "point":
      return `(${(value as Point).map((part) => decimal(part)).join(", ")})`;
  }
  return param.format(value);
}

/** "Store: Softmax" and so on, for each setting that applies. */
export function settingsInWords({ figure, values }: Provenance): string[] {
  return Object.entries(figure.params)
    .filter(([, param]) => applies(param, values))
    .map(([name, param]) => {
      // A seed's label is its button's, as in "New keys".
      const label = param.control.kind === "seed" ? "Seed" : param.label;
      return `${label}: ${inWords(param, values[name], values)}`;
    });
}

/** Lists hold no commas, and numbers stay numbers, since a spreadsheet would misread either. */
function settingCells(name: string, param: Param, values: AnyValues): [string, Cell][] {
  const column = `setting_${attributeName(name).replaceAll("-", "_")}`;
  const value = values[name];
  const plain = typeof value === "number" || param.control.kind === "text";
  const cells: [string, Cell][] =
    param.control.kind === "point"
      ? (value as Point).map((part, axis) => [`${column}_${"xy"[axis]}`, part])
      : [[column, plain ? (value as Cell) : param.format(value).replaceAll(",", " ")]];
  // The column stays, so that exports of one figure always stack.
  return applies(param, values) ? cells : cells.map(([unused]) => [unused, null]);
}

/** The table's own columns, then the same title and settings on every row. */
export function annotatedTable({ columns, rows }: Table, about: Provenance): Table {
  const { figure, values, partial } = about;
  const added: [string, Cell][] = [
    ["figure_title", figure.title],
    ["figure_partial", partial],
    ...Object.entries(figure.params).flatMap(([name, param]) => settingCells(name, param, values)),
  ];
  const cells = added.map(([, cell]) => cell);
  return {
    columns: [...columns, ...added.map(([column]) => column)],
    rows: rows.map((row) => [...columns.map((_, i) => row[i]), ...cells]),
  };
}

/** The text of a JSON object, with a last field `figure` whose settings are attributes. */
export function annotatedJson(text: string, { figure, values, partial }: Provenance): string {
  const applying = Object.entries(values).filter(([name]) => applies(figure.params[name], values));
  const settings = writeValues(figure, Object.fromEntries(applying));
  const whole = {
    ...(JSON.parse(text) as object),
    figure: { title: figure.title, partial, settings },
  };
  return `${JSON.stringify(whole, null, 2)}\n`;
}
