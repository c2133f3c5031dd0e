/** Columns as the reader names them: by name, place, range or pattern. */
import { fitsPattern, isPattern } from "../pattern.ts";
import { listed, quote } from "../wording.ts";

export type ColumnPick = string | number;

export interface ColumnChoice {
  columns?: string | readonly ColumnPick[] | undefined;
  /** False for no labels. */
  labelColumn?: ColumnPick | false | undefined;
}

interface Header {
  names?: readonly string[] | undefined;
  width: number;
}

const RANGE_MARK = /-|:|\.\./g;
const PLACES = /^(@?)(\d+)(?:(?:-|:|\.\.)@?(\d+))?$/;

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, step) => from + step);

function byName(
  pick: string,
  names: readonly string[],
  places: Map<string, number>,
): number[] | undefined {
  const named = places.get(pick);
  if (named !== undefined) return [named];
  // A name may have a hyphen of its own, so every one is tried.
  for (const { 0: mark, index } of pick.matchAll(RANGE_MARK)) {
    const [from, to] = [pick.slice(0, index), pick.slice(index + mark.length)].map((end) =>
      places.get(end),
    );
    if (from !== undefined && to !== undefined && from <= to) return range(from, to);
  }
  const fitting = isPattern(pick)
    ? [...names.keys()].filter((at) => fitsPattern(names[at], pick))
    : [];
  return fitting.length > 0 ? fitting : undefined;
}

function byPlace(pick: string, width: number): number[] | undefined {
  const [, , first, last = first] = PLACES.exec(pick) ?? [];
  const [from, to] = [Number(first), Number(last)];
  return from >= 1 && from <= to && to <= width ? range(from - 1, to - 1) : undefined;
}

function missing(pick: string, { names = [], width }: Header): Error {
  const known = names.filter(Boolean).map((name) => quote(name));
  const [start, end] = known.length > 16 ? [known.slice(0, 12), known.slice(-4)] : [known, []];
  const list = end.length > 0 ? `${start.join(", ")}, …, ${end.join(", ")}` : listed(start, 16);
  return new Error(
    `There is no column ${quote(pick)}. The columns count from 1 to ${width}` +
      `${known.length > 0 ? `, and are named ${list}` : ""}.`,
  );
}

/** The places, from 0 and in the table's order, of the columns that were asked for. */
export function pickColumns(given: string | readonly ColumnPick[], header: Header): number[] {
  const { names = [], width } = header;
  const places = new Map(names.map((name, at) => [name, at] as const).reverse());
  places.delete("");
  const parts = typeof given !== "string" ? given : places.has(given) ? [given] : given.split(",");
  const picks = parts.map((pick) => String(pick).trim());
  // pandas names columns 0, 1, 2. Numbers are such names if all of them can be, and otherwise places.
  const numbers = picks.filter((pick) => PLACES.test(pick) && !pick.startsWith("@"));
  const areNames = numbers.every((pick) => byName(pick, names, places));
  const found = picks.flatMap((pick) => {
    const isPlace = PLACES.test(pick) && (pick.startsWith("@") || !areNames);
    const columns = isPlace ? byPlace(pick, width) : byName(pick, names, places);
    if (!columns) throw missing(pick, header);
    return columns;
  });
  return [...new Set(found)].sort((a, b) => a - b);
}

export function pickColumn(pick: ColumnPick, header: Header): number {
  const found = pickColumns([pick], header);
  if (found.length === 1) return found[0];
  throw new Error(`The labels are one column, but ${quote(String(pick))} is ${found.length}.`);
}

/** What a reader can type to pick these stretches of columns, each from one place to another. */
export function spell(stretches: readonly (readonly [number, number])[], header: Header): string {
  const { names } = header;
  const written = (word: (at: number) => string, mark = ""): string =>
    stretches.map(([from, to]) => mark + word(from) + (to > from ? `-${word(to)}` : "")).join();
  const wanted = stretches.flatMap(([from, to]) => range(from, to)).join();
  const works = (text: string): boolean => {
    try {
      return /^[\p{L}\d_.,-]+$/u.test(text) && pickColumns(text, header).join() === wanted;
    } catch {
      return false;
    }
  };
  const place = (at: number): string => String(at + 1);
  return [written((at) => names?.[at] ?? ""), written(place)].find(works) ?? written(place, "@");
}
