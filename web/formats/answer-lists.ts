/** The entries in a file of answers, before they are matched with any key. */
import { openKeyFile } from "./key-file.ts";
import { NPY_SIGNATURE } from "./npy.ts";
import { splitRows, type Row } from "./rows.ts";
import { upTo } from "./sample.ts";
import { signature, type Source } from "./source.ts";
import { product, showShape, subjectOf } from "./tensor.ts";
import { lineBlocks } from "./text.ts";
import { counted, listed, quote } from "./wording.ts";

/** One mention of an item. Without `as`, its text must show whether it is a row or a label. */
export interface Entry {
  text: string;
  /** Such as "Line 3". */
  where: string;
  as?: "row" | "label" | "id" | undefined;
}

interface Listing {
  answers: Entry[];
  /** If the file says which query each answer is for. */
  queries?: Entry[];
}

const LARGEST_TEXT = 2 ** 26;
/** TREC's relevance judgements have no header. */
const TREC = /^\S+[ \t]+Q?0[ \t]+\S+[ \t]+\d\s*$/;
const TREC_COLUMNS = ["query-id", "iteration", "doc-id", "relevance"];
const MOST_TITLES = 8;
const ANSWER =
  /^(answer|key|target|gold|relevant|doc(ument)?|corpus|passage|label|row)s?([\s_-]?(id|index|row|label)s?)?$/i;
const QUERY = /^(q|query|queries|question)([\s_-]?(id|index|row|label)s?)?$/i;
export const ROW_NUMBER = /^[+-]?\d+(\.0*)?(e\+?\d+)?$|^\d\.\d+e\+\d+$/i;

const kindUnder = (header: string): Entry["as"] =>
  /(row|label|id)s?\s*$/i.exec(header)?.[1].toLowerCase() as Entry["as"];

async function fromArray(source: Source, queries: number): Promise<Listing> {
  const { tensors } = await openKeyFile(source);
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
      `${subjectOf(name)} has shape ${showShape(shape)}, but a query has one answer. ` +
        "If these are ranked neighbours, save only the first column.",
    );
  }
  checkCount(product(shape), queries);
  const [rows, columns] = [1, 1, ...shape].slice(-2).map(upTo);
  const answers: Entry[] = [];
  const put = (i: number, j: number, value: number): boolean => {
    answers[i + j] = { text: String(value), where: `Entry ${i + j}`, as: "row" };
    return true;
  };
  await tensor.fill({ rows, columns, put }, []);
  return { answers };
}

function entryOf(item: unknown, where: string): Entry {
  if (typeof item === "string" || typeof item === "number") return { text: String(item), where };
  throw new Error(`${where} is ${quote(JSON.stringify(item))}, neither a row nor a label.`);
}

/** One value, or one on each line. */
function parsed(lines: string[]): unknown {
  try {
    return JSON.parse(lines.join("\n"));
  } catch (cause) {
    try {
      return lines.filter((line) => line.trim()).map((line): unknown => JSON.parse(line));
    } catch {
      throw new Error("This file starts as JSON does, but is not JSON.", { cause });
    }
  }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A list of answers or of records, or an object that gives each query its answer. */
function fromJson(value: unknown): Listing {
  const isRow = isRecord(value) && Object.keys(value).some((name) => ANSWER.test(name));
  if (isRecord(value) && !isRow) {
    const places = Object.keys(value).map((text) => ({ text, where: `Entry ${quote(text)}` }));
    return {
      queries: places,
      answers: places.map(({ text, where }) => entryOf(value[text], where)),
    };
  }
  if (isRow && Array.isArray(value.answers)) return fromJson(value.answers);
  const list = [value].flat();
  if (list.length === 0 || !list.every(isRecord))
    return { answers: list.map((item, at) => entryOf(item, `Entry ${at}`)) };
  const names = Object.keys(list[0]);
  const textOf = (cell: unknown = ""): string =>
    typeof cell === "string" ? cell : JSON.stringify(cell);
  const rows = list.map((record, at) => ({
    line: at + 1,
    cells: names.map((name) => textOf(record[name])),
  }));
  return fromTable([{ line: 0, cells: names }, ...rows]);
}

const column = (rows: Row[], at: number, header = ""): Entry[] =>
  rows.map(({ cells, line }) => ({
    text: cells[at] ?? "",
    where: `Line ${line}`,
    as: kindUnder(header),
  }));

function fromTable([{ cells: names }, ...rows]: Row[]): Listing {
  const ragged = rows.find(({ cells }) => cells.length !== names.length);
  if (ragged) {
    throw new Error(
      `Line ${ragged.line} has ${counted(ragged.cells.length, "cell")}, ` +
        `but the first has ${names.length}.`,
    );
  }
  const find = (form: RegExp): number[] =>
    names.flatMap((name, at) => (form.test(name.trim()) ? [at] : []));
  const [[query], found] = [find(QUERY), find(ANSWER)];
  // pandas writes an index with no name, and then the values.
  const indexed = names.length === 2 && names[0] === "";
  const best = found.length > 1 ? find(/^answers?$/i) : found;
  if (!indexed && best.length !== 1) {
    throw new Error(
      `The answers have ${names.length} columns, which start ${listed(names.map((name) => quote(name)))}. ` +
        'Head the one to use "answer".',
    );
  }
  const [score] = find(/^(score|relevance|rel)$/i);
  const irrelevant = rows.find(({ cells }) => Number(cells[score]) <= 0);
  if (irrelevant) {
    throw new Error(
      `Line ${irrelevant.line} has a score of ${Number(irrelevant.cells[score])}, so it is no answer. Keep only the relevant rows.`,
    );
  }
  const at = indexed ? 1 : best[0];
  return {
    answers: column(rows, at, names[at]),
    ...(query !== undefined && query !== at && { queries: column(rows, query, names[query]) }),
  };
}

function fromLines(lines: string[], labels: Set<string>, queries: number): Listing {
  const body = lines.slice(0, lines.findLastIndex((line) => line.trim() !== "") + 1);
  if (body.length === 0) throw new Error("This file is empty.");
  const [first] = body;
  if (!labels.has(first) && /^\s*[[{]/.test(first)) return fromJson(parsed(body));
  if (body.length > 1 && !labels.has(first) && TREC.test(first))
    return fromTable([{ line: 0, cells: TREC_COLUMNS }, ...splitRows(body, " ").rows]);
  const inOneRow = body.length === 1 ? first.trim().split(/[\s,;]+/) : [];
  if (inOneRow.length > 1 && inOneRow.every((text) => ROW_NUMBER.test(text)))
    return { answers: inOneRow.map((text, at) => ({ text, where: `Entry ${at}` })) };
  // A label may hold commas and quotes.
  const whole = labels.has(first) ? [] : (["\t", ",", ";"] as const);
  const tables = whole.map((delimiter) => splitRows(body, delimiter).rows);
  const table = tables.find(([head]) => head?.cells.length > 1);
  // Titles may stand above the header.
  const isHeader = ({ cells, line }: Row): boolean =>
    cells.length > 1 &&
    !labels.has(body[line - 1]) &&
    cells.some((name) => ANSWER.test(name.trim()));
  for (const rows of tables) {
    const header = rows.slice(0, MOST_TITLES + 1).findIndex(isHeader);
    if (header >= 0) return fromTable(rows.slice(header));
  }
  if (table) return fromTable(table);

  const unquoted = (line: string): string =>
    labels.has(line) || !/^".*"$/.test(line) ? line : line.slice(1, -1).replaceAll('""', '"');
  const rows = body.map((line, at) => ({ line: at + 1, cells: [unquoted(line)] }));
  const [header] = rows[0].cells;
  const couldAnswer = labels.has(header) || ROW_NUMBER.test(header.trim());
  // pandas heads a column that has no name "0".
  const headed = couldAnswer
    ? rows.length === queries + 1 && (ANSWER.test(header) || header === "0")
    : rows.length === queries + 1 || ANSWER.test(header.trim());
  return { answers: headed ? column(rows.slice(1), 0, header) : column(rows, 0) };
}

export function checkCount(answers: number, queries: number): void {
  if (answers === queries) return;
  const asked = queries === 1 ? "is 1 query" : `are ${queries.toLocaleString("en")} queries`;
  throw new Error(`There ${asked} but ${counted(answers, "answer")}. Give one for each query.`);
}

export async function listingIn(
  source: Source,
  labels: Set<string>,
  queries: number,
): Promise<Listing> {
  const start = signature(await source.read(0, 10));
  const isArray = [NPY_SIGNATURE, "PK\x03\x04"].some((mark) => start.startsWith(mark));
  if (isArray || start.startsWith("\0\0\0\0{", 4)) return await fromArray(source, queries);
  const blocks: string[][] = [];
  let size = 0;
  for await (const lines of lineBlocks(source)) {
    size += lines.reduce((sum, { length }) => sum + length + 16, 0);
    if (size > LARGEST_TEXT) throw new Error("This file is too long to be a list of answers.");
    blocks.push(lines);
  }
  return fromLines(blocks.flat(), labels, queries);
}
