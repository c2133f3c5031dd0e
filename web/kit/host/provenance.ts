import { shorten } from "../../formats/wording.ts";
import { wordsOf, type Cell, type Figure, type Source, type Table } from "../figure/figure.ts";
import {
  attributeName,
  writeValues,
  type AnyValues,
  type Param,
  type Point,
} from "../figure/params.ts";
import { decimal } from "../text/format.ts";

/** Of a source's name, under a picture. */
const MOST_NAMED = 240;

/** What an export says about where it came from. */
export interface Provenance {
  figure: Figure;
  data: unknown;
  /** Those that the result was computed for. */
  values: AnyValues;
  partial: boolean;
  /** Whether it is drawn in the narrow layout. */
  narrow: boolean;
}

/** The settings that apply to what is drawn, each at the value that really gave it. */
export function statedValues({ figure, data, values, narrow }: Provenance): AnyValues {
  const idle = figure.idle?.(data, values, narrow) ?? {};
  const used = { ...values, ...figure.used?.(data, values) };
  return Object.fromEntries(
    Object.entries(used).filter(
      ([name]) => !idle[name] && (figure.params[name].when?.(used) ?? true),
    ),
  );
}

export const titleOf = ({ figure, values }: Provenance): string => wordsOf(figure, values).title;

function sourceOf({ figure, data, values }: Provenance): Source | undefined {
  return figure.source?.(data, values) ?? figure.shared?.source(data, values);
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
      return value === "" ? "" : control.show(value as string);
    case "switch":
      return value ? "on" : "off";
    case "point":
      return `(${(value as Point).map((part) => decimal(part)).join(", ")})`;
  }
  return param.format(value);
}

/** "Store: Softmax" and so on, for each setting that applies and has something to say. */
export function settingsInWords(about: Provenance): string[] {
  const { figure, values, partial } = about;
  const source = sourceOf(about);
  const settings = Object.entries(statedValues(about)).map(([name, value]) => {
    const param = figure.params[name];
    // A seed's label is its button's, as in "New keys".
    const label = param.control.kind === "seed" ? "Seed" : param.label;
    const unfinished = partial && name === "run" && value === "on";
    return [label, unfinished ? "under way" : inWords(param, value, values)];
  });
  return [
    ...(source ? [[source[0], shorten(source[1], MOST_NAMED)]] : []),
    ...settings.filter(([label, words]) => words !== "" && label !== source?.[0]),
  ].map((phrase) => phrase.join(": "));
}

/** Lists hold no commas, and numbers stay numbers, since a spreadsheet would misread either. */
function settingCells(name: string, param: Param, stated: AnyValues): [string, Cell][] {
  const column = `setting_${attributeName(name).replaceAll("-", "_")}`;
  const value = name in stated ? stated[name] : param.initial;
  const plain = typeof value === "number" || param.control.kind === "text";
  const cells: [string, Cell][] =
    param.control.kind === "point"
      ? (value as Point).map((part, axis) => [`${column}_${"xy"[axis]}`, part])
      : [[column, plain ? (value as Cell) : param.format(value).replaceAll(",", " ")]];
  // The column stays, so that exports of one figure always stack.
  return name in stated ? cells : cells.map(([unused]) => [unused, null]);
}

/** The table's own columns, then the same title and settings on every row. */
export function annotatedTable({ columns, rows }: Table, about: Provenance): Table {
  const { figure, partial } = about;
  const stated = statedValues(about);
  const added: [string, Cell][] = [
    ["figure_title", titleOf(about)],
    ["figure_partial", partial],
    ...Object.entries(figure.params).flatMap(([name, param]) => settingCells(name, param, stated)),
    ["figure_source", sourceOf(about)?.[1]],
  ];
  const cells = added.map(([, cell]) => cell);
  return {
    columns: [...columns, ...added.map(([column]) => column)],
    rows: rows.map((row) => [...columns.map((_, i) => row[i]), ...cells]),
  };
}

/** The text of a JSON object, with a last field `figure` whose settings are attributes. */
export function annotatedJson(text: string, about: Provenance): string {
  const { figure, partial } = about;
  const settings = writeValues(figure, statedValues(about));
  const source = sourceOf(about)?.[1] ?? null;
  const whole = {
    ...(JSON.parse(text) as object),
    figure: { title: titleOf(about), partial, settings, source },
  };
  return `${JSON.stringify(whole, null, 2)}\n`;
}
