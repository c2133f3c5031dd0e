/** The records in a JSON object: itself, or those of the collection of vectors that it wraps. */
import { listed, quote } from "../wording.ts";
import { namesEmbedding, namesExtra } from "./names.ts";
import { isNumberList } from "./records.ts";

export type JsonObject = Record<string, unknown>;
/** A record's fields, with nested ones under dotted names. */
export type Fields = [name: string, value: unknown][];

/** Deeper or wider objects, such as a sparse vector, stay in one cell. */
const DEEPEST = 6;
const MOST_NESTED_FIELDS = 32;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isVector = (value: unknown): value is unknown[] =>
  Array.isArray(value) &&
  value.length > 1 && isNumberList(value);

function fieldsOf(value: unknown, path = "", depth = 0): Fields {
  if (!isObject(value)) return [[path, value]];
  const entries = Object.entries(value);
  const isSparse =
    entries.length > MOST_NESTED_FIELDS || entries.some(([name]) => /^\d+$/.test(name));
  if (depth > DEEPEST || (depth > 0 && isSparse)) return [[path, value]];
  return entries.flatMap(([name, inner]) =>
    fieldsOf(inner, path ? `${path}.${name}` : name, depth + 1),
  );
}

/** How surely fields hold a key: 3 for a list named so, 2 for another list, 1 for loose numbers. */
function promiseOf(fields: Fields): number {
  const lists = fields.filter(([name, value]) => isVector(value) && !(name && namesExtra(name)));
  if (lists.length > 0) return lists.some(([name]) => namesEmbedding(name)) ? 3 : 2;
  const decimals = fields.filter(
    ([, value]) => typeof value === "number" && !Number.isInteger(value),
  );
  return Number(decimals.length > 1);
}

/**
 * An API's reply wraps its rows in an array, perhaps with others of the same length beside it.
 * Each row also takes the wrapper's own fields. `wanted` is a column that the reader has named.
 */
export function recordsIn(object: JsonObject, wanted = ""): Fields[] {
  const fields = fieldsOf(object);
  const collections = fields.flatMap(([name, value]) => {
    if (!Array.isArray(value) || typeof value[0] !== "object" || value[0] === null) return [];
    const asked = wanted === name || wanted.startsWith(`${name}.`);
    return {
      name,
      items: value as unknown[],
      promise: asked ? 4 : promiseOf(fieldsOf(value[0], name)),
    };
  });
  const best = collections.reduce((most, { promise }) => Math.max(most, promise), 0);
  const named = fields.some(([name, value]) => name === wanted && isVector(value));
  if (named || best <= promiseOf(fields)) return [fields];

  const rivals = collections.filter(({ promise }) => promise === best);
  const { length } = rivals[0].items;
  if (rivals.some(({ items }) => items.length !== length)) {
    const each = rivals.map(({ name, items }) => `${quote(name)} has ${items.length}`);
    throw new Error(
      `This JSON holds several sets of vectors: ${listed(each, 12)}. Name one as the key's column (--columns).`,
    );
  }
  const isBeside = (value: unknown): value is unknown[] =>
    Array.isArray(value) && value.length === length;
  const shared = fields.filter(([, value]) => !Array.isArray(value));
  const columns = fields.filter(([, value]) => isBeside(value));
  const unused: Fields = fields
    .filter(([, value]) => Array.isArray(value) && !isBeside(value))
    .map(([name]) => [name, {}]);
  return Array.from({ length }, (_, row) => [
    ...columns.flatMap(([name, value]) => fieldsOf((value as unknown[])[row], name)),
    ...shared,
    ...unused,
  ]);
}

const sameLengths = (lists: unknown[][]): boolean =>
  lists.every(({ length }) => length === lists[0].length);

/** What pandas writes with orient="split". */
function splitFrame({ columns, index, data }: JsonObject): Fields[] | undefined {
  if (!Array.isArray(columns) || !Array.isArray(data)) return undefined;
  if (!data.every((row) => Array.isArray(row) && row.length === columns.length)) return undefined;
  return (data as unknown[][]).map((row, at) => [
    ...(Array.isArray(index) ? [["index", index[at]] as Fields[number]] : []),
    ...row.map((value, column): Fields[number] => [String(columns[column]), value]),
  ]);
}

/** An object of objects: columns by row, as pandas writes by default, or rows by name. */
function nestedFrame(entries: [string, JsonObject][]): Fields[] | undefined {
  const rowNames = Object.keys(entries[0][1]);
  const isColumn = ([, inner]: [string, JsonObject]): boolean =>
    Object.values(inner).every(isVector);
  if (rowNames.length > 1 && entries.some(isColumn)) {
    return rowNames.map((row) => [
      ...entries.map(([name, inner]): Fields[number] => [name, inner[row]]),
      ["index", row],
    ]);
  }
  const rows = entries.map(([name, inner]) => [...fieldsOf(inner), ["index", name]] as Fields);
  if (rows.every((fields) => promiseOf(fields) > 1)) return rows;
  if (!rows.some((fields) => promiseOf(fields) > 0)) return undefined;
  throw new Error(
    'This JSON is an object of objects, whose rows could run either way. In pandas, save it with to_json(orient="records").',
  );
}

/** The further shapes that a file may have when it is one object. */
export function recordsInDocument(document: JsonObject, wanted?: string): Fields[] {
  const entries = Object.entries(document);
  const values = Object.values(document);
  const frame = splitFrame(document);
  if (frame) return frame;
  const records = recordsIn(document, wanted);
  if (records.length > 1 || entries.length === 0) return records;
  if (values.every(isObject)) return nestedFrame(entries as [string, JsonObject][]) ?? records;
  if (entries.length < 2 || !values.every(Array.isArray)) return records;
  // Vectors by their names, or columns with one of text among them.
  if (values.every(isVector))
    return entries.map(([name, vector]) => [
      ["name", name],
      ["vector", vector],
    ]);
  if (!sameLengths(values)) return records;
  return values[0].map((_, row) =>
    entries.map(([name], at): Fields[number] => [name, values[at][row]]),
  );
}
