/** Which key each query seeks: its row from 0, or its label. */
import { openKeyFile } from "./key-file.ts";
import { NPY_SIGNATURE } from "./npy.ts";
import { splitRows, type Row } from "./rows.ts";
import { upTo } from "./sample.ts";
import { signature, type Source } from "./source.ts";
import { product, showShape, subjectOf } from "./tensor.ts";
import { lineBlocks } from "./text.ts";
import { counted, listed, quote } from "./wording.ts";

/** What answers can refer to: the keys, or the queries. */
export interface Items {
  count: number;
  labels?: readonly string[] | undefined;
}

/** One mention of an item. Without `as`, its text must show whether it is a row or a label. */
interface Entry {
  text: string;
  /** Such as "Line 3". */
  where: string;
  as?: "row" | "label" | undefined;
}

interface Listing {
  answers: Entry[];
  /** If the file says which query each answer is for. */
  queries?: Entry[];
}

const LARGEST_TEXT = 2 ** 26;
const MOST_TITLES = 8;
const ANSWER =
  /^(answer|key|target|gold|relevant|doc(ument)?|corpus|passage|label|row)s?([\s_-]?(id|index|row|label)s?)?$/i;
const QUERY = /^(q|query|queries|question)([\s_-]?(id|index|row|label)s?)?$/i;
const ROW_NUMBER = /^[+-]?\d+(\.0*)?(e\+?\d+)?$|^\d\.\d+e\+\d+$/i;

const kindUnder = (header: string): Entry["as"] =>
  /rows?$/i.test(header.trim()) ? "row" : /labels?$/i.test(header.trim()) ? "label" : undefined;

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

function fromJson(text: string): Listing {
  const list = JSON.parse(text) as unknown[];
  return {
    answers: list.map((item, at) => {
      const where = `Entry ${at}`;
      if (typeof item === "string") return { text: item, where, as: "label" };
      if (typeof item === "number") return { text: String(item), where, as: "row" };
      throw new Error(`${where} is ${quote(JSON.stringify(item))}, neither a row nor a label.`);
    }),
  };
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

function fromLines(lines: string[], keys: Items, queries: number): Listing {
  const labels = new Set(keys.labels);
  const body = lines.slice(0, lines.findLastIndex((line) => line.trim() !== "") + 1);
  if (body.length === 0) throw new Error("This file is empty.");
  const [first] = body;
  if (!labels.has(first) && /^\s*\[/.test(first)) {
    try {
      return fromJson(body.join("\n"));
    } catch (cause) {
      if (!(cause instanceof SyntaxError)) throw cause;
      throw new Error("This file starts as a JSON list does, but is not one.", { cause });
    }
  }
  const inOneRow = body.length === 1 ? first.trim().split(/[\s,;]+/) : [];
  if (inOneRow.length > 1 && inOneRow.every((text) => ROW_NUMBER.test(text)))
    return { answers: inOneRow.map((text, at) => ({ text, where: `Entry ${at}` })) };
  // A label may hold commas and quotes.
  const whole = labels.has(first) ? [] : (["\t", ",", ";"] as const);
  const tables = whole.map((delimiter) => splitRows(body, delimiter).rows);
  const table = tables.find(([head]) => head?.cells.length > 1);
  // Titles may stand above the header.
  const isHeader = ({ cells }: Row): boolean =>
    cells.length > 1 && cells.some((name) => ANSWER.test(name.trim()) && !labels.has(name));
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

function checkCount(answers: number, queries: number): void {
  if (answers === queries) return;
  const asked = queries === 1 ? "is 1 query" : `are ${queries.toLocaleString("en")} queries`;
  throw new Error(`There ${asked} but ${counted(answers, "answer")}. Give one for each query.`);
}

/** The row of each entry among `items`. */
function resolve(entries: Entry[], { count, labels = [] }: Items, noun: string): number[] {
  const SEVERAL = -1;
  const rowOf = new Map<string, number>();
  labels.forEach((label, row) => rowOf.set(label, rowOf.has(label) ? SEVERAL : row));
  const named = ({ text }: Entry): number | undefined => rowOf.get(text) ?? rowOf.get(text.trim());
  const numbered = ({ text }: Entry): number => (ROW_NUMBER.test(text.trim()) ? Number(text) : NaN);

  const byRow = (entry: Entry): number => {
    const row = numbered(entry);
    if (Number.isInteger(row) && row >= 0 && row < count) return row;
    const hint = row === count ? " Rows count from 0." : "";
    throw new Error(
      `${entry.where} is ${quote(entry.text)}, not the row of a ${noun} from 0 to ${count - 1}.${hint}`,
    );
  };
  const byLabel = (entry: Entry): number => {
    const row = named(entry);
    if (row !== undefined && row !== SEVERAL) return row;
    const why = row === SEVERAL ? `more than one ${noun}. Give rows instead` : `no ${noun}`;
    throw new Error(`${entry.where} is ${quote(entry.text)}, which is the label of ${why}.`);
  };

  const unsure = entries.filter(({ as }) => !as);
  const numbers = unsure.filter((entry) => !Number.isNaN(numbered(entry))).length;
  const allNamed = unsure.every((entry) => named(entry) !== undefined);
  const allRows = unsure.every((entry) => numbered(entry) >= 0 && numbered(entry) < count);
  if (allNamed && allRows && unsure.some((entry) => named(entry) !== numbered(entry))) {
    throw new Error(
      `These numbers could be rows from 0, or labels that are numbers. Head them "${noun} row" or "${noun} label".`,
    );
  }
  const mostlyWords = labels.length > 0 && 2 * numbers <= unsure.length;
  const guess = (allNamed && !allRows) || mostlyWords ? "label" : "row";
  return entries.map((entry) => ((entry.as ?? guess) === "row" ? byRow(entry) : byLabel(entry)));
}

async function listingIn(source: Source, keys: Items, queries: number): Promise<Listing> {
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
  return fromLines(blocks.flat(), keys, queries);
}

/** For each query in order, the row of the key that it seeks. */
export async function readAnswers(source: Source, keys: Items, queries: Items): Promise<number[]> {
  const listing = await listingIn(source, keys, queries.count);
  const asked = listing.queries && resolve(listing.queries, queries, "query");
  const seen = new Set<number>();
  const again = listing.queries?.find((_, at) => seen.size === seen.add(asked?.[at] ?? 0).size);
  if (again) {
    throw new Error(
      `${again.where} gives ${quote(again.text)} a second answer. Keep one for each query.`,
    );
  }
  checkCount(listing.answers.length, queries.count);
  const rows = resolve(listing.answers, keys, "key");
  const ordered = [...rows];
  asked?.forEach((query, at) => (ordered[query] = rows[at]));
  return ordered;
}
