/** Known keys, with random company, in every container: the keys come back, or a question does. */
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readKeys } from "../../web/formats/read-keys.ts";
import { keyRows, rowsOf } from "./key-files.ts";

type Column = [name: string, cells: unknown[]];

const noise = (row: number, salt: number) => Math.abs(Math.sin(12.9898 * row + salt) * 43758.5) % 1;
const some = (length: number, item: (at: number) => number) =>
  Array.from({ length }, (_, at) => item(at));

const EXTRAS: Record<string, (row: number) => unknown> = {
  id: (row) => 1000 + 7 * row,
  label: (row) => Math.floor(5 * noise(row, 1)),
  year: (row) => 1990 + Math.floor(30 * noise(row, 2)),
  score: (row) => 10 * noise(row, 3),
  n_tokens: (row) => 20 + Math.floor(400 * noise(row, 4)),
  price: (row) => Math.round(9999 * noise(row, 5)) / 100,
  bbox: (row) => some(4, (at) => 640 * noise(row, at)),
  input_ids: (row) => some(24, (at) => Math.floor(30_000 * noise(row, at))),
  tokens: (row) => some(2 + (row % 9), (at) => Math.floor(30_000 * noise(row, at))),
};

const PIECES = [
  "# ",
  "#",
  ",",
  ";",
  "\t",
  '"',
  '""',
  "\n",
  "\n\n",
  "\n# ",
  " ",
  "|",
  "[",
  "}",
  "\\",
];
const WORDS = ["note", "0.5", "1,2", "[1.5, 2.5]", "nan", "...", "é猫🦉", "\n0.5,1.5,2.5\n"];
const awkward = fc
  .array(fc.constantFrom(...PIECES, ...WORDS), { maxLength: 6 })
  .map((pieces) => `${pieces.join("")}x`);

const LISTS: ((list: number[]) => string)[] = [
  (list) => `[${list.join(", ")}]`,
  (list) => `[${list.map((x) => `np.float32(${x})`).join(", ")}]`,
  (list) => `[${list.map((x, at) => ` ${x}${at % 6 === 5 ? "\n" : ""}`).join(" ")}]`,
  (list) => `array([${list.join(",\n  ")}], dtype=float32)`,
  (list) => `{${list.join()}}`,
];

const records = (columns: Column[]) =>
  columns[0][1].map((_, row) =>
    Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]])),
  );

function delimited(columns: Column[], how, header: boolean) {
  // pandas writes whole numbers as 3.0 once a column has held a NaN.
  const text = (cell) =>
    Array.isArray(cell)
      ? LISTS[how.list](cell)
      : how.floats && Number.isInteger(cell)
        ? `${cell}.0`
        : cell;
  const rows = columns[0][1].map((_, row) => columns.map(([, cells]) => text(cells[row])));
  return Papa.unparse([...(header ? [columns.map(([name]) => name)] : []), ...rows], {
    delimiter: how.delimiter,
    newline: "\n",
  });
}

function parquet(columns: Column[], how) {
  const element = (name, cell) =>
    Array.isArray(cell)
      ? [
          { name, repetition_type: "OPTIONAL", converted_type: "LIST", num_children: 1 },
          { name: "list", repetition_type: "REPEATED", num_children: 1 },
          ...element("element", 0),
        ]
      : typeof cell === "string"
        ? [{ name, repetition_type: "OPTIONAL", type: "BYTE_ARRAY", converted_type: "UTF8" }]
        : [{ name, repetition_type: "OPTIONAL", type: "DOUBLE" }];
  return parquetWriteBuffer({
    columnData: columns.map(([name, data]) => ({ name, data })),
    schema: [
      { name: "root", num_children: columns.length },
      ...columns.flatMap(([name, [cell]]) => element(name, cell)),
    ],
    rowGroupSize: how.floats ? 7 : 1000,
  });
}

const CONTAINERS: Record<string, (columns: Column[], how) => string | ArrayBuffer> = {
  "text with a header": (columns, how) => delimited(columns, how, true),
  "text with no header": (columns, how) => delimited(columns, how, false),
  "JSON Lines": (columns) =>
    records(columns)
      .map((record) => JSON.stringify(record))
      .join("\n"),
  "an array of objects": (columns, how) => JSON.stringify(records(columns), null, how.list),
  "an API's reply": (columns) =>
    JSON.stringify({ model: "m", data: records(columns), usage: { total: 9 } }),
  Parquet: parquet,
};

const tables = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  count: fc.integer({ min: 24, max: 40 }),
  dim: fc.integer({ min: 8, max: 24 }),
  key: fc.constantFrom("", "e", "dim_", "V", "embedding", "features"),
  before: fc.shuffledSubarray(["text", ...Object.keys(EXTRAS)], { maxLength: 3 }),
  after: fc.shuffledSubarray(["text", ...Object.keys(EXTRAS)], { maxLength: 3 }),
  texts: fc.array(awkward, { minLength: 40, maxLength: 40 }),
  delimiter: fc.constantFrom(",", ";", "\t"),
  list: fc.nat(LISTS.length - 1),
  floats: fc.boolean(),
  gzip: fc.boolean(),
});

const RUNS = 120;

test.each(Object.entries(CONTAINERS))("%s", async (container, write) => {
  const named = container !== "text with no header";
  let answered = 0;
  const property = fc.asyncProperty(tables, async (how) => {
    const keys = keyRows(how.count, how.dim, how.seed);
    const extra = (name: string): Column => [
      name,
      keys.map((_, row) => (name === "text" ? how.texts[row] + row : EXTRAS[name](row))),
    ];
    const key: Column[] = ["embedding", "features"].includes(how.key)
      ? [[how.key, keys]]
      : keys[0].map((_, at) => [how.key + at, keys.map((one) => one[at])]);
    const after = how.after.filter((name) => !how.before.includes(name));
    const contents = write([...how.before.map(extra), ...key, ...after.map(extra)], how);
    const file = new Blob([
      how.gzip && typeof contents === "string" ? gzipSync(contents) : contents,
    ]);

    const found = await readKeys(file).catch(async (error) => {
      // With names to go by there is nothing to ask. Without, the answer must work.
      if (named) throw error;
      expect(error.message).toMatch(/(may not be part of the key|The key could be).*--columns/);
      answered++;
      const from = how.before.length + 1;
      return await readKeys(file, { columns: `@${from}-${from + key.length - 1}` });
    });
    expect(rowsOf(found)).toEqual(keys);
    if (!named) return;
    for (const name of [...how.before, ...after]) expect(found.notes.join()).toContain(`${name}"`);
    if ([...how.before, ...after].includes("text")) expect(found.labels).toEqual(extra("text")[1]);
  });
  await fc.assert(property, { seed: 15, numRuns: RUNS });
  expect(answered).toBeLessThan(RUNS / 2);
});
