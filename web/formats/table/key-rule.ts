/**
 * Which columns are the key, when the reader has not said: a run of like-named columns, or the list
 * that is named or shaped like an embedding. A table with neither gives all its columns of numbers,
 * less those named as ids, classes and scores. Whatever that leaves unclear is a question.
 */
import { listed } from "../wording.ts";
import { candidatesIn, contenders, type Candidate } from "./candidates.ts";
import {
  hasBothSigns,
  isDecimal,
  mostly,
  nameOf,
  sentence,
  stretches,
  type Column,
} from "./columns.ts";
import { isDefaultStem, namesExtra, namesIdentifier, namesMeasure, stemOf } from "./names.ts";
import {
  atTheEnds,
  isLong,
  namedOut,
  oneSignedEnds,
  outsized,
  plainIds,
  setApart,
  wholeAmongDecimals,
} from "./odd-columns.ts";
import { spell } from "./picks.ts";
import type { Table } from "./records.ts";

/** A shorter run may be only a part of the key. */
export const CONVINCING_RUN = 8;
const HOW = "Choose the key's columns (--columns)";

export interface Verdict {
  key: Column[];
  /** Columns that may or may not belong, and what to ask about them. */
  doubtful: Column[];
  question?: string;
}

const without = (columns: Column[], others: Column[]): Column[] => {
  const gone = new Set(others);
  return columns.filter((column) => !gone.has(column));
};

const isFirstOfRun = ({ name = "" }: Column): boolean => /(^|\D)0*[01]\D*$/.test(name);

/** Only an index has no name by design, and that holds whole numbers. */
const lostName = (column: Column): boolean => column.name === "" && isDecimal(column);

const inWords = (columns: Column[]): string => listed(stretches(columns).map(nameOf), 8);

export function spellColumns(columns: Column[], table: Table, width: number): string {
  const sorted = columns.toSorted((a, b) => a.at - b.at);
  const ends = stretches(sorted).map((part) => [part[0].at, part[part.length - 1].at] as const);
  return spell(ends, { names: table.names, width });
}

/** `columns` are those that the reader has not already taken as labels. */
export function findKey(columns: Column[], table: Table, width: number): Verdict {
  const numbers = columns.filter(({ kind }) => kind === "number");
  const typed = (some: Column[]): string => spellColumns(some, table, width);

  function doubt(all: Column[], doubtful: Column[], reason: string): Verdict {
    const key = without(all, doubtful);
    if (doubtful.length === 0) return { key, doubtful };
    const it = doubtful.length > 1 ? "them" : "it";
    const question =
      `${sentence(inWords(doubtful))} may not be part of the key: ${reason}. ` +
      `${HOW}: ${typed(key)} leaves ${it} out, and ${typed(all)} keeps ${it}.`;
    return { key, doubtful, question };
  }
  const WHOLE = "the others hold decimals, and whole numbers are often classes or ids";
  const LARGE = "one column has over twenty times the energy of any other";

  function fromLoose(): Verdict {
    const named = without(numbers, namedOut(numbers));
    const rest = table.bare ? named : without(named, plainIds(named, width));
    const whole = wholeAmongDecimals(rest);
    const others = without(rest, whole);
    const scored = atTheEnds(
      others,
      ({ name }) => !!name && (namesMeasure(name) || namesIdentifier(name)),
    );
    const signed = oneSignedEnds(without(others, scored));
    const apart = table.names ? [] : setApart(without(others, signed), columns);
    const large = outsized(without(others, [...scored, ...signed, ...apart]));
    const reasons = [
      large.length > 0 && LARGE,
      apart.length > 0 && "the others stand together",
      whole.length > 0 && WHOLE,
      scored.length > 0 && "such a name is usually a score's or a class's",
      signed.length > 0 && "the others hold both signs, and one sign is usual for a score",
    ];
    const doubtful = [...whole, ...scored, ...signed, ...apart, ...large].sort(
      (a, b) => a.at - b.at,
    );
    return doubt(rest, doubtful, reasons.filter(Boolean).join("; "));
  }

  function fromRun({ columns: run }: Candidate): Verdict {
    const [decimal, signed] = [mostly(run, isDecimal), mostly(run, hasBothSigns)];
    const alike = without(numbers, run).filter(
      (column) =>
        (lostName(column) || !namesExtra(column.name ?? "")) &&
        isDecimal(column) === decimal &&
        (hasBothSigns(column) || !signed),
    );
    const unnumbered = alike.filter(({ name = "" }) => stemOf(name) === undefined);
    // Among many words, "mp3" and "mp4" are no run.
    if (unnumbered.length >= Math.max(CONVINCING_RUN, 2 * run.length)) return fromLoose();
    const partial = run.length < CONVINCING_RUN || !run.some(isFirstOfRun) || alike.some(lostName);
    if (unnumbered.length >= run.length || (partial && alike.length > 0)) {
      return doubt(
        [...run, ...alike],
        alike,
        "the numbers are like those beside them, but the names are not",
      );
    }
    if (!isDefaultStem(stemOf(run[0].name ?? "") ?? "")) return { key: run, doubtful: [] };
    const whole = new Set(wholeAmongDecimals(run).filter(({ tally }) => tally.varies));
    const ends = atTheEnds(run, (column) => whole.has(column));
    return ends.length > 0 ? doubt(run, ends, WHOLE) : doubt(run, outsized(run), LARGE);
  }

  function ask(among: Candidate[], reason: string): Verdict {
    const choices = listed(
      among.map((one) => typed(one.columns)),
      8,
    );
    const question = `${reason} ${HOW}${among.length > 1 ? ", such as one of" : ""}: ${choices}.`;
    return { key: [], doubtful: among.flatMap((one) => one.columns), question };
  }

  if (table.fixed) return { key: numbers, doubtful: [] };
  if (isLong(columns)) {
    const question =
      "This looks like a long table, with a row for each number. Pivot it so that a row is a key, as " +
      `with pandas' pivot. If a row is a key already: ${HOW.toLowerCase()}.`;
    return { key: [], doubtful: numbers, question };
  }
  const best = contenders(candidatesIn(columns));
  const [first] = best;
  if (best.length > 1) {
    const each = best.map((one) => `${inWords(one.columns)} with ${one.width} numbers`);
    return ask(best, `The key could be ${each.slice(0, 8).join(", or ")}.`);
  }
  if (!first || first.form === "loose") return fromLoose();
  if (first.form === "run") return fromRun(first);
  if (first.namedExtra && !(isDecimal(first.columns[0]) && first.width >= CONVINCING_RUN)) {
    return ask(best, `The only list, ${inWords(first.columns)}, does not look like an embedding.`);
  }
  return { key: first.columns, doubtful: [] };
}
