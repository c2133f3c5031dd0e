/** The further shapes that JSON may have when the whole file is one object. */
import {
  fieldsOf,
  isObject,
  isVector,
  promiseOf,
  recordsIn,
  type Fields,
  type JsonObject,
} from "./json-records.ts";

type Entries = <Value>(object: Record<string, Value>) => [string, Value][];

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
function nestedFrame(frame: JsonObject, entriesOf: Entries): Fields[] | undefined {
  const entries = entriesOf(frame as Record<string, JsonObject>);
  const rowNames = entriesOf(entries[0][1]).map(([name]) => name);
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

/** A vector database's reply may wrap its records, each under its id. */
function holdsRecords(value: unknown): value is JsonObject {
  const inner = isObject(value) ? Object.values(value) : [];
  return inner.length > 1 && inner.every((one) => isObject(one) && promiseOf(fieldsOf(one)) > 1);
}

export function recordsInDocument(
  document: JsonObject,
  order: Map<string, number>,
  wanted?: string,
): Fields[] {
  const entriesOf: Entries = (object) => {
    const entries = Object.entries(object);
    const numbered = /^\d+$/.test(entries[0]?.[0] ?? "");
    return numbered
      ? entries.sort(([a], [b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0))
      : entries;
  };
  const entries = entriesOf(document);
  const values = entries.map(([, value]) => value);
  const frame = splitFrame(document);
  if (frame) return frame;
  const records = recordsIn(document, wanted);
  if (records.length > 1 || entries.length === 0) return records;
  const wrapped = values.filter(holdsRecords);
  if (wrapped.length === 1) return nestedFrame(wrapped[0], entriesOf) ?? records;
  if (values.every(isObject)) return nestedFrame(document, entriesOf) ?? records;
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
