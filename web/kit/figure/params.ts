import { list, shorten, significant, tally } from "../text/format.ts";

export interface Option<T extends string = string> {
  value: T;
  label: string;
  colour?: string;
  /** Offered under "More" only. */
  folded?: boolean;
}

/** What a text parameter's control is given. `name` is its attribute. */
export interface Field {
  name: string;
  value: string;
  disabled: boolean;
  set: (value: string) => void;
}

export interface Slider {
  kind: "slider";
  stops: readonly number[];
  show: (value: number) => string;
  /** What may be typed. */
  min: number;
  max: number;
  whole: boolean;
  track: boolean;
}

export type Control =
  | Slider
  | { kind: "buttons"; options: readonly Option[]; multiple: boolean }
  | { kind: "point"; step: number }
  /** Without a field, a panel sets it. */
  | { kind: "text"; field?: (field: Field) => unknown; show: (value: string) => string }
  | { kind: "switch" | "seed" | "none" };

export interface ParamOptions<T> {
  label: string;
  /** For the gallery, where the label does not say enough. */
  about?: string;
  initial: T;
  /** "folded" puts the control under "More"; "none" leaves it to handles, readings or the panel. */
  place?: "main" | "folded" | "none";
  /** The drawing shows the value, so a folded control may stay folded when it changes. */
  drawn?: boolean;
  /** A change redraws the last result without computing again. */
  drawOnly?: boolean;
  /** The control is greyed out while this is false. */
  when?: (values: AnyValues) => boolean;
}

export interface Param<T = unknown> extends ParamOptions<T> {
  control: Control;
  /** The valid values, in words. */
  accepts: string;
  /** The valid value nearest to an attribute's text, and whether the text meant exactly that. */
  parse(text: string): { value: T; exact: boolean };
  /** The attribute's text for a value. */
  format(value: T): string;
  /** Null means automatic: a switch with this label is on, and the slider stands at this value. */
  automatic?: { label: string; value: (values: AnyValues) => number };
}

export type Params = Record<string, Param>;
export type Values<P extends Params> = { [Name in keyof P]: P[Name]["initial"] };
export type AnyValues = Record<string, unknown>;
export type Point = readonly [x: number, y: number];

interface RangeOptions extends ParamOptions<number> {
  min: number;
  max: number;
  /** Between slider stops. Attributes may lie between stops. */
  step?: number;
  log?: boolean;
  /** The slider's stops, where neither `step` nor `log` suits. */
  stops?: readonly number[];
  show?: (value: number) => string;
  /** Where the slider ends for now, if that is short of `max`. */
  last?: () => number;
  /** False where a handle in the drawing is the slider, which leaves only the number to type. */
  track?: boolean;
}

const STOPS_PER_DOUBLING = 16;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

function readNumber(text: string): number {
  // People write 3,000 and 1_000_000.
  return text.trim() === "" ? NaN : Number(text.replace(/(?<=\d)[,_](?=\d{3}(?!\d))/g, ""));
}

function sliderStops({ min, max, step = 1, log }: RangeOptions, integer: boolean): number[] {
  const stops = [min];
  const first = log ? Math.ceil(STOPS_PER_DOUBLING * Math.log2(min)) : 1;
  for (let i = first; ; i++) {
    const exact = log ? 2 ** (i / STOPS_PER_DOUBLING) : min + i * step;
    const digits = !log || i % STOPS_PER_DOUBLING === 0 ? 12 : integer ? 3 : 2;
    const tidy = Number(exact.toPrecision(digits));
    const stop = integer ? Math.round(tidy) : Number(tidy.toFixed(12));
    if (stop >= max) return [...new Set([...stops, max])];
    if (stop > min) stops.push(stop);
  }
}

function range(options: RangeOptions, integer: boolean): Param<number> {
  const { min, max, initial, last, track = true } = options;
  const show = options.show ?? (integer ? tally : (value: number): string => significant(value, 3));
  const stops = options.stops ?? sliderStops(options, integer);
  return {
    ...options,
    control: {
      kind: "slider",
      get stops() {
        return last ? stops.filter((stop) => stop <= last()) : stops;
      },
      show: (value) => show(last ? Math.min(value, last()) : value),
      min,
      get max() {
        return last?.() ?? max;
      },
      whole: integer,
      track,
    },
    accepts: `${integer ? "a whole number" : "a number"} from ${significant(min, 12)} to ${significant(max, 12)}`,
    parse(text) {
      const asked = readNumber(text);
      if (Number.isNaN(asked)) return { value: initial, exact: false };
      const value = clamp(integer ? Math.round(asked) : asked, min, max);
      return { value, exact: value === asked };
    },
    format: String,
  };
}

/** A whole number on a slider. */
export function count(options: RangeOptions): Param<number> {
  return range(options, true);
}

/** A real number on a slider, with a hundred steps unless told. */
export function amount(options: RangeOptions): Param<number> {
  return range({ step: (options.max - options.min) / 100, ...options }, false);
}

/** A slider that may be left automatic, as null. Its own initial value must be NaN. */
export function orAuto(
  slider: Param<number>,
  initial: number | null,
  automatic: NonNullable<Param["automatic"]>,
): Param<number | null> {
  return {
    ...slider,
    initial,
    accepts: `auto or ${slider.accepts}`,
    automatic,
    parse(text) {
      if (text.trim() === "auto") return { value: null, exact: true };
      const parsed = slider.parse(text);
      return Number.isNaN(parsed.value) ? { value: initial, exact: false } : parsed;
    },
    format: (value) => String(value ?? "auto"),
  };
}

/** A button that draws a new sample. */
export function seed(options: Partial<ParamOptions<number>> = {}): Param<number> {
  const about = "Chooses the random sample";
  const base = count({
    label: "New keys",
    about,
    initial: 0,
    ...options,
    min: 0,
    max: 2 ** 32 - 1,
    stops: [],
  });
  return { ...base, control: { kind: "seed" } };
}

function findOption<T extends string>(options: readonly Option<T>[], text: string): T | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  return options.find(({ value }) => plain(value) === plain(text))?.value;
}

/** One of several, as buttons. */
export function choice<const T extends string>(
  settings: ParamOptions<NoInfer<T>> & { options: readonly Option<T>[] },
): Param<T> {
  const { options, initial } = settings;
  return {
    ...settings,
    control: { kind: "buttons", options, multiple: false },
    accepts: list(
      options.map(({ value }) => value),
      "or",
    ),
    parse(text) {
      const found = findOption(options, text);
      return { value: found ?? initial, exact: found !== undefined };
    },
    format: String,
  };
}

/** One or more of several, as buttons. Values keep the order of `options`. */
export function choices<const T extends string>(
  settings: ParamOptions<readonly NoInfer<T>[]> & { options: readonly Option<T>[] },
): Param<readonly T[]> {
  const { options, initial } = settings;
  const names = options.map(({ value }) => value);
  return {
    ...settings,
    control: { kind: "buttons", options, multiple: true },
    accepts: `a comma-separated list from ${list(names)}`,
    parse(text) {
      const asked = text.split(",").map((part) => findOption(options, part));
      const found = names.filter((name) => asked.includes(name));
      return { value: found.length > 0 ? found : initial, exact: !asked.includes(undefined) };
    },
    format: (value) => value.join(","),
  };
}

/** On or off. The bare attribute means on. */
export function flag(options: ParamOptions<boolean>): Param<boolean> {
  return {
    ...options,
    control: { kind: "switch" },
    accepts: "true or false",
    parse(text) {
      if (/^(|true|1|yes|on)$/i.test(text.trim())) return { value: true, exact: true };
      if (/^(false|0|no|off)$/i.test(text.trim())) return { value: false, exact: true };
      return { value: options.initial, exact: false };
    },
    format: String,
  };
}

/** A point in the plane, written "x,y" and moved by a handle. Each arrow key moves it by `step`. */
export function point(
  options: ParamOptions<Point> & { limit: number; step?: number },
): Param<Point> {
  const { limit, initial, step = 0.05 } = options;
  return {
    place: "none",
    ...options,
    control: { kind: "point", step },
    accepts: `x,y with each from −${limit} to ${limit}`,
    parse(text) {
      const [x = NaN, y = NaN, ...rest] = text.split(",").map(readNumber);
      if (Number.isNaN(x) || Number.isNaN(y)) return { value: initial, exact: false };
      const value = [clamp(x, -limit, limit), clamp(y, -limit, limit)] as const;
      return { value, exact: value[0] === x && value[1] === y && rest.length === 0 };
    },
    // Six places keep a snapped right angle right to the eye and to two printed digits.
    format: (value) => value.map((part) => Number(part.toFixed(6))).join(","),
  };
}

export function attributeName(param: string): string {
  return param.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

interface Settable {
  params: Params;
  constrain?(values: AnyValues): AnyValues;
}

/** Values from attributes, each the nearest valid one, with a notice for each correction. */
export function readValues(
  figure: Settable,
  attribute: (name: string) => string | null | undefined,
): { values: AnyValues; notices: string[] } {
  const values: AnyValues = {};
  const notices: string[] = [];
  for (const [name, param] of Object.entries(figure.params)) {
    const text = attribute(attributeName(name)) ?? null;
    const { value, exact } =
      text === null ? { value: param.initial, exact: true } : param.parse(text);
    values[name] = value;
    if (exact) continue;
    notices.push(
      `${attributeName(name)} must be ${param.accepts}, not “${shorten(text ?? "", 40)}”. Using ${param.format(value)}.`,
    );
  }
  const asked = writeValues(figure, values);
  Object.assign(values, figure.constrain?.(values));
  for (const [name, text] of Object.entries(writeValues(figure, values))) {
    if (text === asked[name]) continue;
    notices.push(`${name} cannot be ${asked[name]} with these settings. Using ${text}.`);
  }
  return { values, notices };
}

/** Attribute names and texts for those parameters that `values` holds. */
export function writeValues(figure: Settable, values: AnyValues): Record<string, string> {
  return Object.fromEntries(
    Object.entries(figure.params)
      .filter(([name]) => values[name] !== undefined)
      .map(([name, param]) => [attributeName(name), param.format(values[name])]),
  );
}
