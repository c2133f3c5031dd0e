/** Among columns of numbers whose names settle nothing, those that are not like the rest. */
import { countsRows, hasBothSigns, isDecimal, mostly, stretches, type Column } from "./columns.ts";
import { isNameless, namesIdentifier, namesMeasure } from "./names.ts";

/** With fewer rows than these, whole numbers or a single sign may be chance. */
const CONVINCING_ROWS = 8;
const ROWS_OF_ONE_SIGN = 20;
/** No coordinate of an embedding has this many times the energy of every other. */
const OUTSIZED = 20;

const nonZero = ({ tally }: Column): number => tally.positive + tally.negative;

const energy = ({ tally }: Column): number => tally.squares / tally.seen;

/** Those that their names rule out. Words can head columns too, so the numbers must agree. */
export function namedOut(numbers: Column[]): Column[] {
  const out = (column: Column, measures: boolean): boolean => {
    const { name, at } = column;
    if (name === undefined) return false;
    if (isNameless(name)) return at === 0 || !isDecimal(column);
    const unlike = !isDecimal(column) || !hasBothSigns(column);
    return unlike && (namesIdentifier(name) || (measures && namesMeasure(name)));
  };
  const all = numbers.filter((column) => out(column, true));
  // A table of nothing but scores or counts has those as its keys.
  return numbers.length - all.length >= 2 ? all : numbers.filter((column) => out(column, false));
}

/** A first or last column that can only be a row number or an id. */
export function plainIds(numbers: Column[], width: number): Column[] {
  const decimal = mostly(numbers, isDecimal);
  const elsewhere = numbers
    .filter(isDecimal)
    .reduce((most, { tally }) => Math.max(most, tally.largest), 0);
  return numbers.filter((column) => {
    const { seen, whole, missing, largest } = column.tally;
    if (numbers.length <= 2 || (column.at !== 0 && column.at !== width - 1)) return false;
    const unlike =
      decimal || (whole === seen && mostly(numbers, ({ tally }) => tally.fraction > 0));
    if (countsRows(column) && seen >= (unlike ? 3 : CONVINCING_ROWS)) return true;
    return decimal && whole > 0 && whole + missing === seen && largest > 100 * elsewhere;
  });
}

/** Columns of whole numbers among decimals. */
export function wholeAmongDecimals(numbers: Column[]): Column[] {
  if (numbers.length <= 2 || !mostly(numbers, isDecimal)) return [];
  // A column that is mostly zeros has had no chance to show a decimal.
  const fewest = numbers.length >= CONVINCING_ROWS ? 2 : CONVINCING_ROWS / 2;
  return numbers.filter(
    (column) =>
      !isDecimal(column) &&
      nonZero(column) >= fewest &&
      Math.max(column.tally.seen, numbers.length) >= CONVINCING_ROWS,
  );
}

/** The columns at either end that pass `test`. */
export function atTheEnds(numbers: Column[], test: (column: Column) => boolean): Column[] {
  const first = numbers.findIndex((column) => !test(column));
  const last = numbers.findLastIndex((column) => !test(column));
  return first < 0 ? [] : numbers.filter((_, at) => at < first || at > last);
}

/** Columns of one sign at the ends, as scores have, where all between have both. */
export function oneSignedEnds(numbers: Column[]): Column[] {
  const used = numbers.filter((column) => nonZero(column) > 0);
  const ends = atTheEnds(
    used,
    (column) => !hasBothSigns(column) && column.tally.seen >= ROWS_OF_ONE_SIGN,
  );
  const between = used.filter(hasBothSigns).length;
  return between < Math.max(3, ends.length) || between + ends.length < used.length ? [] : ends;
}

/** One column that is far larger than all the rest. */
export function outsized(numbers: Column[]): Column[] {
  const [first, second] = numbers.toSorted((a, b) => energy(b) - energy(a));
  const convincing = Math.min(numbers.length, first?.tally.seen) >= CONVINCING_ROWS;
  return convincing && energy(first) > OUTSIZED * energy(second) ? [first] : [];
}

/** Whether each row holds one number of a key, beside which key and which coordinate it is. */
export function isLong(columns: Column[]): boolean {
  const numbers = columns.filter((column) => column.kind === "number" && !countsRows(column));
  const decimals = numbers.filter(isDecimal).length;
  const few = numbers.length <= 3 && decimals <= 1 && columns.length >= 3;
  if (!few || columns.some(({ kind, tally }) => kind === "list" || tally.seen < CONVINCING_ROWS))
    return false;
  const starts = columns.map(({ tally }) => tally.samples.slice(0, 2));
  const isGrid =
    starts.some(([a, b]) => a === b) &&
    numbers.some(({ at }) => Number(starts[at][1]) === Number(starts[at][0]) + 1);
  return (
    decimals === 1 ||
    isGrid ||
    columns.some(({ name = "" }) => /^(values?|dim(ension)?)$/i.test(name))
  );
}

/** A few columns that text or a list divides from the rest. */
export function setApart(numbers: Column[], all: Column[]): Column[] {
  const within = new Set(numbers);
  const parts = stretches(all.filter(({ kind }) => kind === "number" || kind === "blank"))
    .map((part) => part.filter((column) => within.has(column)))
    .sort((a, b) => b.length - a.length);
  const apart = parts.slice(1).flat();
  return 2 * apart.length <= parts[0]?.length ? apart : [];
}
