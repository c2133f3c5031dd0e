/** The entries in a file of answers, before they are matched with any key. */
import { numberIn } from "./cells.ts";
import { openArrays, openParquet } from "./key-file.ts";
import { detectDelimiter, splitRows } from "./rows.ts";
import { upTo } from "./sample.ts";
import type { Source } from "./source.ts";
import { isObject } from "./table/json-records.ts";
import { mended, unfenced } from "./table/json-text.ts";
import type { Table } from "./table/records.ts";
import { product, showShape, subjectOf, type KeyFile } from "./tensor.ts";
import { readText } from "./text.ts";
import { counted, listed, quote } from "./wording.ts";

/** One mention of an item. Without `as`, its text must show whether it is a row or a label. */
export interface Entry {
  text: string;
  /** Such as "Line 3". */
  where: string;
  as?: "row" | "label" | "id" | undefined;
  grade?: number | undefined;
}

interface Listing {
  /** Those of each row of the file. */
  answers: Entry[][];
  /** If the file says which query each row is for. */
  queries?: Entry[];
}

interface Row {
  line: number;
  cells: readonly unknown[];
}

const LARGEST_TEXT = 2 ** 26;
const MOST_ROWS = 2 ** 20;
/** TREC's judgements have no header. Their second column is not used, and some files drop it. */
const TREC = /^\S+[ \t]+(Q?[\d.]+[ \t]+)?\S+[ \t]+-?\d\d?\s*$/;
const TREC_COLUMNS = ["query-id", "iteration", "doc-id", "relevance"];
const MOST_TITLES = 8;
const ANSWER =
  /^((answer|key|target|gold|relevant|doc(ument)?|corpus|passage|label|row)s?([\s_-]?(id|index|row|label|no)s?)?|[dp]id)$/i;
const QUERY = /^(q|query|queries|question|topic)([\s_-]?(id|index|row|label)s?)?$/i;
const GRADE = /^(score|grade|rel(evance)?([\s_-]?(score|level|grade))?|judge?ment|label)$/i;
export const ROW_NUMBER = /^[+-]?\d+(\.0*)?(e\+?\d+)?$|^\d\.\d+e\+\d+$/i;

function kindUnder(header = ""): Entry["as"] {
  const kind = /(row|label|id|no)s?\s*$/i.exec(header)?.[1].toLowerCase();
  return (kind === "no" ? "id" : kind) as Entry["as"];
}

export function checkLength(rows: number): void {
  if (rows <= MOST_ROWS) return;
  throw new Error(
    "A file may hold 1,048,576 answers, in 3 million cells and 67 million characters.",
  );
}

async function fromArray({ tensors }: KeyFile, queries: number): Promise<Listing> {
  const named = tensors.filter(({ name }) => /answer/i.test(name));
  const [tensor, another] = named.length > 0 ? named : tensors;
  if (!tensor || another) {
    const names = listed(tensors.map(({ name }) => quote(name)));
    throw new Error(`Name one array "answers". This file holds ${names || "none"}.`);
  }
  const { name, shape, refusal } = tensor;
  if (refusal) throw new Error(`${subjectOf(name)} ${refusal}`);
  if (shape.filter((size) => size !== 1).length > 1 || shape.length > 2) {
    throw new Error(
      `${subjectOf(name)} has shape ${showShape(shape)}, but an array gives a query one answer. ` +
        "If these are ranked neighbours, save only the first column.",
    );
  }
  checkCount(product(shape), queries);
  const [rows, columns] = [1, 1, ...shape].slice(-2).map(upTo);
  const answers: Entry[][] = [];
  const put = (i: number, j: number, value: number): boolean =>
    Boolean((answers[i + j] = [{ text: String(value), where: `Entry ${i + j}`, as: "row" }]));
  await tensor.fill({ rows, columns, put }, []);
  return { answers };
}

function entryOf(item: unknown, where: string, as?: Entry["as"], score?: unknown): Entry {
  if (!/string|number|bigint/.test(typeof item))
    throw new Error(
      `${where} is ${quote(JSON.stringify(item ?? null))}, neither a row nor a label.`,
    );
  const grade = typeof score === "string" ? numberIn(score) : score;
  if (grade === undefined || Number.isFinite(grade))
    return { text: String(item), where, as, grade: grade as number };
  throw new Error(`${where} has a score of ${JSON.stringify(score)}, which is not a number.`);
}

/** One answer, a list of them, or the grade of each under its id. */
function entriesOf(cell: unknown, where: string, as?: Entry["as"], score?: unknown): Entry[] {
  return isObject(cell)
    ? Object.entries(cell).map(([id, grade]) => entryOf(id, where, "id", grade))
    : [cell].flat().map((item) => entryOf(item, where, as, score));
}

/** Which columns hold the query, the answer and its grade. */
function columnsUnder(names: string[]): [number | undefined, number, number | undefined] {
  const find = (form: RegExp): number[] =>
    [...names.keys()].filter((at) => form.test(names[at].trim()));
  // A query's text may stand beside its id, and so may a document's.
  const idsFirst = (some: number[]): number[] => some.filter((at) => kindUnder(names[at]) === "id");
  const [asked, all] = [find(QUERY), find(ANSWER)];
  const best = [all, find(/^answers?$/i), idsFirst(all)].find(({ length }) => length === 1);
  // pandas writes an index with no name, and then the values.
  const answer = names.length === 2 && names[0] === "" ? 1 : names.length === 1 ? 0 : best?.[0];
  if (answer !== undefined)
    return [idsFirst(asked).at(0) ?? asked.at(0), answer, find(GRADE).find((at) => at !== answer)];
  throw new Error(
    `The answers have ${names.length} columns, which start ${listed(names.map((name) => quote(name)))}. ` +
      'Head the one to use "answer", and any that names the queries "query".',
  );
}

function fromTable(names: string[], rows: Row[], unit = "Line"): Listing {
  const ragged = rows.find(({ cells }) => cells.length !== names.length);
  if (ragged) {
    throw new Error(
      `Line ${ragged.line} has ${counted(ragged.cells.length, "cell")}, but the first has ${names.length}.`,
    );
  }
  const [query = -1, answer, grade = -1] = columnsUnder(names);
  // Joined files repeat their header.
  const body = rows.filter(
    ({ cells }) => names.length < 2 || cells.some((cell, at) => cell !== names[at]),
  );
  const [asked, sought] = [query, answer].map((at) => kindUnder(names[at]));
  const scoreIn = (cells: Row["cells"]): unknown =>
    grade < 0 ? undefined : (cells[grade] ?? null);
  return {
    answers: body.map(({ cells, line }) =>
      entriesOf(cells[answer], `${unit} ${line}`, sought, scoreIn(cells)),
    ),
    ...(query >= 0 &&
      query !== answer && {
        queries: body.map(({ cells, line }) => entryOf(cells[query], `${unit} ${line}`, asked)),
      }),
  };
}

async function fromParquet(table: Table): Promise<Listing> {
  const { names = [], valuesIn } = table;
  const columns = columnsUnder(names).filter((at) => at !== undefined);
  for (const at of columns) checkLength(valuesIn?.(at) ?? 0);
  const blocks: Row[][] = [];
  for await (const rows of table.rows(columns)) blocks.push(rows);
  return fromTable(names, blocks.flat(), "Row");
}

/** One value, or one on each line. */
function parsed(all: string): unknown {
  const parse = (text: string): unknown => JSON.parse(mended(text)[0]);
  try {
    return parse(all);
  } catch (cause) {
    try {
      return all
        .split("\n")
        .filter((line) => line.trim())
        .map(parse);
    } catch {
      throw new Error("This file starts as JSON does, but is not JSON.", { cause });
    }
  }
}

/** A list of answers or of records, or an object that gives each query its answers. */
function fromJson(value: unknown): Listing {
  if (isObject(value) && Array.isArray(value.answers)) return fromJson(value.answers);
  if (isObject(value) && isObject(value.qrels)) return fromJson(value.qrels);
  if (isObject(value) && !Object.keys(value).some((name) => ANSWER.test(name))) {
    const all = Object.entries(value).map(([text, some]) => ({
      text,
      some,
      where: `Entry ${quote(text)}`,
    }));
    return {
      queries: all.map(({ text, some, where }) =>
        entryOf(text, where, isObject(some) ? "id" : undefined),
      ),
      answers: all.map(({ some, where }) => entriesOf(some, where)),
    };
  }
  const list = [value].flat();
  if (list.length === 0 || !list.every(isObject))
    return { answers: list.map((item, at) => entriesOf(item, `Entry ${at}`)) };
  const names = Object.keys(list[0]);
  const rows = list.map((record, at) => ({
    line: at + 1,
    cells: names.map((name) => record[name]),
  }));
  return fromTable(names, rows, "Row");
}

function fromLines(lines: string[], labels: Set<string>, queries: number): Listing {
  const [first] = lines;
  // A label may hold commas and quotes.
  const free = (line: string): boolean => !labels.has(line);
  const bare = unfenced(lines.join("\n"));
  if (free(first) && /^\s*[[{]/.test(bare)) return fromJson(parsed(bare));
  const inOneRow = lines.length === 1 ? first.trim().split(/[\s,;]+/, MOST_ROWS + 1) : [];
  checkLength(inOneRow.length);
  if (inOneRow.length > 1 && inOneRow.every((text) => ROW_NUMBER.test(text)))
    return { answers: inOneRow.map((text, at) => [{ text, where: `Entry ${at}` }]) };

  // Titles may stand above the header.
  const head = lines.slice(0, MOST_TITLES + 1).filter(free);
  const isHeader = (cells: string[]): boolean =>
    cells.length > 1 && cells.some((name) => ANSWER.test(name.trim()));
  const delimiter = detectDelimiter(head, isHeader);
  const isTrec = !delimiter && free(first) && head.some((line) => TREC.test(line));
  const mark =
    delimiter ??
    (isTrec ? " " : detectDelimiter(free(first) ? [first] : [], (cells) => cells.length > 1));
  if (mark) {
    const { rows } = splitRows(lines, mark);
    const at = rows.slice(0, MOST_TITLES + 1).findIndex(({ cells }) => isHeader(cells));
    if (at >= 0 || !isTrec)
      return fromTable(rows[Math.max(0, at)].cells, rows.slice(Math.max(0, at) + 1));
    const body = rows.slice(rows.findIndex(({ line }) => TREC.test(lines[line - 1])));
    return fromTable(body[0].cells.length > 3 ? TREC_COLUMNS : TREC_COLUMNS.toSpliced(1, 1), body);
  }

  const unquoted = (line: string): string =>
    labels.has(line) || !/^".*"$/.test(line) ? line : line.slice(1, -1).replaceAll('""', '"');
  const rows = lines.map((line, at) => ({ line: at + 1, cells: [unquoted(line)] }));
  const [header] = rows[0].cells;
  // pandas heads a column that has no name "0".
  const headed =
    labels.has(header) || ROW_NUMBER.test(header.trim())
      ? rows.length === queries + 1 && (ANSWER.test(header) || header === "0")
      : rows.length === queries + 1 || ANSWER.test(header.trim());
  return fromTable([headed ? header : ""], rows.slice(Number(headed)));
}

export function checkCount(answers: number, queries: number): void {
  if (answers === queries) return;
  const asked = queries === 1 ? "is 1 query" : `are ${queries.toLocaleString("en")} queries`;
  throw new Error(
    `There ${asked} but ${counted(answers, "answer")}. Give one for each query, or add a column headed "query".`,
  );
}

export async function listingIn(
  source: Source,
  name: string,
  labels: Set<string>,
  queries: number,
): Promise<Listing> {
  const arrays = await openArrays(source, name);
  if (arrays) return await fromArray(arrays, queries);
  const table = await openParquet(source);
  if (table) return await fromParquet(table);
  const text = await readText(source, LARGEST_TEXT);
  const lines = text.split("\n", MOST_ROWS + 2);
  checkLength(text.length > LARGEST_TEXT ? Infinity : lines.length - 1);
  checkLength(text.split(/[,;:|\t[]/, 3 * MOST_ROWS + 1).length / 3);
  const end = lines.findLastIndex((line) => line.trim() !== "") + 1;
  if (end === 0) throw new Error("This file is empty.");
  return fromLines(lines.slice(0, end), labels, queries);
}
