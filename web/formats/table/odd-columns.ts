/** Among columns of numbers whose names settle nothing, those that are not like the rest. */
import { countsRows, hasBothSigns, isDecimal, mostly, stretches, type Column } from "./columns.ts";
import { isNameless, namesIdentifier, namesMeasure } from "./names.ts";
import { ROWS_WATCHED_IN_FULL } from "./survey.ts";

/** With fewer rows than these, whole numbers or a single sign may be chance. */
const CONVINCING_ROWS = 8;
const ROWS_OF_ONE_SIGN = 20;
/** Whole numbers are odd in a column if chance would give them in fewer tables than this. */
const CHANCE = 1e-3;

const nonZero = ({ tally }: Column): number => tally.positive + tally.negative;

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
    const { seen, whole, missing, largest, distinct } = column.tally;
    if (numbers.length <= 2 || (column.at !== 0 && column.at !== width - 1)) return false;
    const unlike =
      decimal || (whole === seen && mostly(numbers, ({ tally }) => tally.fraction > 0));
    if (countsRows(column) && seen >= (unlike ? 3 : CONVINCING_ROWS)) return true;
    if (!decimal || whole === 0 || whole + missing < seen) return false;
    const unique = distinct?.size === Math.min(seen, ROWS_WATCHED_IN_FULL);
    return largest > 100 * elsewhere || (unique && seen >= CONVINCING_ROWS);
  });
}

/** Columns of whole numbers among decimals. */
export function wholeAmongDecimals(numbers: Column[]): Column[] {
  if (numbers.length <= 2 || !mostly(numbers, isDecimal)) return [];
  const decimals = numbers.filter(isDecimal);
  const cells = decimals.reduce((sum, column) => sum + nonZero(column), 0);
  const whole = decimals.reduce((rest, { tally }) => rest - tally.withRemainder, cells);
  const byChance = (column: Column): number =>
    numbers.length * ((whole + 1) / (cells + 2)) ** nonZero(column);
  const convincing = ({ tally }: Column): boolean =>
    Math.max(tally.seen, numbers.length) >= CONVINCING_ROWS;
  return numbers.filter(
    (column) => !isDecimal(column) && convincing(column) && byChance(column) < CHANCE,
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
  if (between < Math.max(3, ends.length) || between + ends.length < used.length) return [];
  // The first component of an uncentred SVD has one sign too, and the rest then fall in size.
  const sizes = used.map(({ tally }) => tally.sizes / tally.seen);
  const [early, late] = [sizes.slice(1, 3), sizes.slice(-2)];
  const beyondChance = Math.max(1.3, 1 + 5 / Math.sqrt(used[0].tally.seen));
  const falling = used.length > 4 && Math.min(...early) > beyondChance * Math.max(...late);
  return falling ? ends.filter((column) => column !== used[0]) : ends;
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
