/** What the build tells the page about each question, and how a result is tested against it. */
import { chance, significant, tally } from "../text/format.ts";

interface Question {
  figure: string;
  /** Every attribute of the figure. */
  settings: Record<string, string>;
  /** All that the tests and sentences read. */
  paths: string[];
  /** Says what was found. */
  result: string;
}

export interface Prediction extends Question {
  /** The query of the state that the figure below then takes. */
  then: string;
  axis?: Axis;
  /** For each choice, what makes it right. */
  choices?: Test[];
}

export interface Exercise extends Question {
  /** In order. The first to fail says its sentence. */
  needs: { test: Test; otherwise: string }[];
  solution: Record<string, string>;
}

export type Value = number | string | boolean | null;

/** The value at each path that a question names. */
export type Outcome = Record<string, Value>;

/** A figure's `result`, with the attributes that it is for. */
export interface FigureState {
  result: unknown;
  settings: Record<string, string>;
}

export interface Test {
  path: string;
  is: "<" | "<=" | ">" | ">=" | "=" | "!=";
  /** A value, or the path of one. */
  against: { value: Value } | { path: string };
  /** How far off still counts as equal. */
  within?: number;
}

const STEP = /\[(\w+)=([^\]]+)\]|[^.[\]]+/g;
const ONE_OF_MANY = /(?<![\d.,−])1 (memories|(capital|dimension|fact|parameter|unit)s)\b/g;
const BLANK = /\{([^{} ]+)( %)?\}/g;

export function valueOf(text: string): Value {
  if (text === "true" || text === "false") return text === "true";
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

function valueAt(path: string, state: FigureState): Value {
  if (path.startsWith("@")) {
    const text = state.settings[path.slice(1)] as string | undefined;
    return text === undefined ? null : valueOf(text);
  }
  let here = state.result;
  for (const [step, field, wanted] of path.matchAll(STEP)) {
    if (field) {
      const value = wanted.startsWith("@") ? valueAt(wanted, state) : valueOf(wanted);
      const items = Array.isArray(here) ? (here as Record<string, unknown>[]) : [];
      here = items.filter((item) => item[field] === value);
    } else {
      // A name after a list means that of its first item.
      if (Array.isArray(here) && /^[a-z]/i.test(step) && !(step in here)) here = here[0];
      const name = step.startsWith("@") ? state.settings[step.slice(1)] : step;
      here = (here as Record<string, unknown> | null | undefined)?.[name];
    }
  }
  return ["number", "string", "boolean"].includes(typeof here) ? (here as Value) : null;
}

export function outcomeOf(paths: readonly string[], state: FigureState): Outcome {
  return Object.fromEntries(paths.map((path) => [path, valueAt(path, state)]));
}

/** A missing value passes no test. */
export function passes({ path, is, against, within = 0 }: Test, outcome: Outcome): boolean {
  const [found, wanted] = [
    outcome[path],
    "path" in against ? outcome[against.path] : against.value,
  ];
  if (found === null || wanted === null) return false;
  if (typeof found !== "number" || typeof wanted !== "number")
    return found === wanted ? is === "=" : is === "!=";
  const sign = Math.abs(found - wanted) <= within ? "=" : found < wanted ? "<" : ">";
  return is === "!=" ? sign !== "=" : is.includes(sign);
}

export function inWords(value: Value, share = false): string {
  if (typeof value !== "number") return value === null ? "unknown" : String(value).trim();
  if (share) return value === 0 || value === 1 ? `${100 * value}%` : chance(value);
  if (Math.abs(value) < 1e-9) return "0";
  return Math.abs(value) >= 100 || Number.isInteger(value) ? tally(value) : significant(value, 3);
}

export function blanksIn(sentence: string): string[] {
  return [...sentence.matchAll(BLANK)].map(([, path]) => path);
}

/** Questions are written in the plural, since their numbers are not known yet. */
function agreed(words: string): string {
  return words.replace(ONE_OF_MANY, (many) => many.replace(/ies$/, "y").replace(/s$/, ""));
}

export function filledIn(sentence: string, outcome: Outcome): string {
  const fill = (_blank: string, path: string, share?: string): string =>
    inWords(outcome[path], share !== undefined);
  return agreed(sentence.replace(BLANK, fill));
}

export interface Axis {
  /** Of the measured value. */
  path: string;
  from: number;
  to: number;
  /** "%" writes the values as shares. */
  unit: string;
}

export type Judgement = "Right" | "Close" | "Too low" | "Too high";

/** A mark within this factor of the measurement is close, or on a plain axis within this share. */
const CLOSE = { factor: 1.5, share: 0.1 };

export function isLogarithmic({ from, to }: Axis): boolean {
  return from > 0 && to / from >= 50;
}

/** Counts are marked one at a time. */
export function stepsOf(axis: Axis): number {
  const span = axis.to - axis.from;
  return !isLogarithmic(axis) && span >= 10 && span <= 128 ? span : 100;
}

export function placeOf(axis: Axis, value: number): number {
  const { from, to } = axis;
  const share = isLogarithmic(axis)
    ? Math.log(Math.max(from, value) / from) / Math.log(to / from)
    : (value - from) / (to - from);
  return Math.min(1, Math.max(0, share));
}

/** Rounded as marks are. */
function asMark(axis: Axis, value: number): number {
  if (isLogarithmic(axis)) return Math.round(Number(value.toPrecision(2)));
  return Number(value.toFixed(axis.to >= 10 ? 0 : 2));
}

export function valueAtPlace(axis: Axis, share: number): number {
  const { from, to } = axis;
  return asMark(
    axis,
    isLogarithmic(axis) ? from * (to / from) ** share : from + share * (to - from),
  );
}

export function withUnit({ unit }: Axis, value: number): string {
  return unit === "%" ? inWords(value, true) : agreed(`${inWords(value)} ${unit}`.trim());
}

export function judge(axis: Axis, mark: number, measured: number): Judgement {
  if (asMark(axis, mark) === asMark(axis, measured)) return "Right";
  if (isClose(axis, mark, measured)) return "Close";
  return mark < measured ? "Too low" : "Too high";
}

function isClose(axis: Axis, mark: number, measured: number): boolean {
  return isLogarithmic(axis)
    ? Math.max(mark / measured, measured / mark) <= CLOSE.factor
    : Math.abs(placeOf(axis, mark) - placeOf(axis, measured)) <= CLOSE.share + 1e-9;
}
