import { describe, expect, test } from "vitest";
import { analyze, readKeys } from "../../web/api/index.ts";
import { matchLabels } from "../../web/formats/labels.ts";
import { command, scratch } from "./analyze-program.ts";
import { keyRows, npyOf, rowsOf } from "./key-files.ts";

const { saved } = scratch();
const KEYS = keyRows(30, 8, 1);
const OTHER = keyRows(30, 8, 2);
const WORDS = KEYS.map((_, row) => `word ${row}`);
const run = (stem: string, keys = KEYS) =>
  Object.fromEntries(keys[0].map((_, at) => [stem + at, keys.map((key) => key[at])]));
const each = (cell: (row: number) => unknown) => KEYS.map((_, row) => cell(row));

function csv(columns: Record<string, unknown[]>, header = true) {
  const text = (cell) => (Array.isArray(cell) ? `"[${cell.join(", ")}]"` : cell);
  const rows = each((row) => Object.values(columns).map((cells) => text(cells[row])));
  return [...(header ? [Object.keys(columns)] : []), ...rows].join("\n");
}
const read = (text: BlobPart, options = {}) => readKeys(new Blob([text]), options);

describe("the rule", () => {
  test.each<[string, Record<string, unknown[]>]>([
    ["year", { year: each((row) => 1990 + (row % 7)) }],
    ["sentiment", { sentiment: OTHER.map(([x]) => x) }],
    ["bbox", { bbox: each((row) => [row + 0.5, 3.25, 80.5, 91.75]) }],
    ["input_ids", { input_ids: each((row) => KEYS[0].map((_, at) => 100 * at + row)) }],
    [
      "umap0",
      run(
        "umap",
        OTHER.map((key) => key.slice(0, 2)),
      ),
    ],
  ])("leaves %s out beside a run or a list, and says so", async (name, extra) => {
    for (const key of [run("e"), { embedding: KEYS }]) {
      const keys = await read(csv({ text: WORDS, ...extra, ...key }));
      expect([rowsOf(keys), keys.labels]).toEqual([KEYS, WORDS]);
      expect(keys.notes.at(-1)).toMatch(new RegExp(`^Left out: .*"${name}"`));
    }
  });

  test("takes unlike names together when nothing else could be the key", async () => {
    const [length, width, height] = Object.values(run("e"));
    const keys = await read(csv({ id: each((row) => row + 5), length, width, height }));
    expect(rowsOf(keys)).toEqual(KEYS.map((key) => key.slice(0, 3)));
  });

  test("asks about the first component of an SVD, which has one sign", async () => {
    const falling = KEYS.map((key) => key.map((x, at) => (at > 0 ? x / 2 ** at : Math.abs(x))));
    await expect(read(falling.join("\n"))).rejects.toThrow(/Column 1 may not.*1-8 keeps it/);
    expect(rowsOf(await read(falling.join("\n"), { columns: "1-8" }))).toEqual(falling);
  });

  test.each<[string, string, RegExp]>([
    ["two lists", csv({ title_vec: KEYS, body_vec: OTHER }), /one of: title_vec, body_vec\./],
    ["a name left blank", csv(run("e")).replace("e7", ""), /Column 8 may not be part/],
    ["two runs", csv({ ...run("a"), ...run("b", OTHER) }), /one of: a0-a7, b0-b7\./],
    [
      "only ids",
      csv({ text: WORDS, input_ids: each((row) => [row, 5, 9]) }),
      /"input_ids"\), does not look like/,
    ],
    [
      "an unnamed score",
      csv({ ...run("e"), score: OTHER.map(([x]) => Math.abs(x)) }, false),
      /Column 9 may not be part.*1-8 leaves it out/,
    ],
  ])("asks about %s", async (_, text, question) => {
    await expect(read(text)).rejects.toThrow(question);
  });
});

describe("tables that pandas has joined", () => {
  const numbered = csv(run(""));
  const beside = (head: string, cell: (row: number) => unknown) =>
    numbered.split("\n").map((line, at) => [line, at > 0 ? cell(at - 1) : head]);

  test("a repeated header is no key", async () => {
    const keys = await read(`${numbered}\n${numbered}`);
    expect(rowsOf(keys)).toEqual([...KEYS, ...KEYS]);
    expect(keys.notes).toContain("Rows that repeat the header were skipped.");
  });

  test.each([
    ["text", beside("0", (row) => WORDS[row])],
    ["a class", beside("0", (row) => row % 3)],
    ["a renamed class", beside("0.1", (row) => row % 3)],
    ["a class in front", beside("0", (row) => row % 3).map((parts) => parts.reverse())],
    ["a projection", beside("0,1", (row) => OTHER[row].slice(0, 2))],
  ])("%s under a number of its own stays out", async (_, lines) => {
    expect(rowsOf(await read(lines.join("\n")))).toEqual(KEYS);
  });

  test("a run that has lost its first names is a question", async () => {
    const long = Object.values({ ...run("a"), ...run("b", OTHER) });
    const names = long.map((cells, at) => [at < 2 ? `e${at}_x` : `e${at}`, cells]);
    await expect(read(csv(Object.fromEntries(names)))).rejects.toThrow(/"e0_x".*may not be part/);
  });
});

describe("a vector in one cell", () => {
  const table = (cell: (key: number[]) => string) =>
    csv({
      id: WORDS,
      start: each((row) => 9 * row),
      end: each((row) => 9 * row + 8),
      embedding: KEYS.map(cell),
    });

  test.each<(key: number[]) => string>([
    (key) => key.join(" "),
    (key) => key.join(";"),
    (key) => key.join("|"),
    (key) => `"${key.join()}"`,
    (key) => `"tf.Tensor(\n[${key.join(" ")}], shape=(8,), dtype=float32)"`,
    (key) => `"[array([${key.join(",\n ")}], dtype=float32)]"`,
  ])("is read in form %#", async (cell) => {
    const keys = await read(table(cell));
    expect([rowsOf(keys), keys.labels]).toEqual([KEYS, WORDS]);
  });

  test("that cannot be read is not replaced by the numbers beside it", async () => {
    const text = table((key) => Buffer.from(Float32Array.from(key).buffer).toString("base64"));
    for (const options of [{}, { columns: "embedding" }]) {
      await expect(read(text, options)).rejects.toThrow(/"embedding"\) holds.*base64/);
    }
  });
});

describe("the reader's choice", () => {
  const TABLE = csv({
    text: WORDS,
    class: each((row) => row % 3),
    ...run("a", OTHER),
    ...run("b"),
  });

  test.each([
    ["b0-b7"],
    ["b*"],
    ["11-18"],
    ["b0,b1,13-18"],
    [Object.keys(run("b"))],
    [[11, "b1-b7"]],
  ])("columns: %j", async (columns) => {
    expect(rowsOf(await read(TABLE, { columns }))).toEqual(KEYS);
  });

  test.each([
    ["class", "2"],
    [2, "2"],
    [false, undefined],
  ])("labelColumn: %j", async (labelColumn, third) => {
    expect((await read(TABLE, { columns: "b*", labelColumn })).labels?.[2]).toBe(third);
  });

  test("numbers are pandas' names where they can be, and @ makes them places", async () => {
    const text = csv(run(""));
    expect(rowsOf(await read(text, { columns: "1-3" }))[0]).toEqual(KEYS[0].slice(1, 4));
    expect(rowsOf(await read(text, { columns: "@1-3" }))[0]).toEqual(KEYS[0].slice(0, 3));
  });

  test("applies to an array too", async () => {
    const array = npyOf(
      [30, 9],
      KEYS.flatMap((key, row) => [...key, row + 100]),
    );
    const keys = await read(array, { labelColumn: 9 });
    expect([rowsOf(keys), keys.labels?.[1], keys.shape]).toEqual([KEYS, "101", [30, 9]]);
  });

  test("has flags", async () => {
    const flags = ["--columns", "b0-b7", "--label-column", "class"];
    const { out } = await command(saved("two.csv", TABLE), ...flags);
    expect(out).toMatch(/The key is columns 11.*"b7"[^]*"class".* as labels[^]*30 keys of dim 8/);
  });

  test.each([
    [{ columns: "e*" }, /no column "e\*".*1 to 18.*"text", "class"/],
    [{ columns: "text,b0" }, /Row 2, column 1 is "word 0"/],
    [{ columns: "b*", labelColumn: "b0" }, /both the labels and part of the key/],
    [{ columns: "b*", labelColumn: "a*" }, /labels are one column/],
    [{ columns: 5 }, /columns must be a list/],
  ])("%j is refused", async (options, message) => {
    await expect(read(TABLE, options)).rejects.toThrow(message);
  });

  test("a misspelt option is refused by name", async () => {
    await expect(read(csv(run("e")), { tranpose: true })).rejects.toThrow(
      /unknown option "tranpose".*transpose/,
    );
  });
});

describe("one coordinate with most of the energy", () => {
  const swamped = KEYS.map((key, row) => key.with(5, 40 + row));

  test("is the report's first note, with the share that it holds", async () => {
    const shares = swamped.map((key) => key[5] ** 2 / Math.hypot(...key) ** 2);
    const report = await analyze(await read(JSON.stringify(swamped), { columns: "1-8" }));
    expect(report.dominant?.coordinate).toBe(5);
    expect(report.dominant?.share).toBeCloseTo(shares.reduce((a, b) => a + b) / 30, 6);
    expect(report.notes[0]).toMatch(/^One coordinate, number 6 counting from 1, holds 99%/);
  });

  test.each([
    ["a.npy", npyOf([30, 8], swamped.flat()), "number 6"],
    ["a.csv", csv(run("e", swamped)), 'column 6 \\("e5"\\)'],
    ["b.csv", csv({ vector: swamped }), 'number 6 in column 1 \\("vector"\\)'],
    ["b.npy", npyOf([2, 30, 8], [KEYS, swamped].flat(2)), "number 6"],
  ])("heads the command's report on %s", async (name, contents, coordinate) => {
    const { out } = await command(saved(name, contents));
    expect(out).toMatch(new RegExp(`^Warning: (\\[1\\]: )?One coordinate, ${coordinate}`));
  });
});

describe("a file of labels", () => {
  test.each<[string[], string | undefined, string[]]>([
    [["a", "b"], undefined, ["a", "b"]],
    [["label", "a", "b"], undefined, ["a", "b"]],
    [["label", "b"], undefined, ["label", "b"]],
    [["word\tcount", "a\t3", '"\t4'], undefined, ["a", '"']],
    [["a\t3", "b\t4"], undefined, ["a", "b"]],
    [["id\ttitle", "1\ta", "2\tb"], "title", ["a", "b"]],
    [["id;title", "1;a", "2;b"], "title", ["a", "b"]],
    [["one, two", "three, four"], undefined, ["one, two", "three, four"]],
  ])("%j, column %j", (lines, column, labels) => {
    expect(matchLabels({ lines, column }, 2).labels).toEqual(labels);
  });

  test("a header does not stand in for a missing label", () => {
    const lines = ["word\tcount", "a\t3", "b\t4"];
    expect(() => matchLabels({ lines }, 3)).toThrow("3 keys but 2 labels");
  });
});

describe("JSON as programs write it", () => {
  const lines = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).join("\n");
  test.each<[string, unknown, boolean]>([
    ["a list beside its texts", { id: "r1", texts: WORDS, embeddings: KEYS }, true],
    ["a list by type", { embeddings: { float: KEYS }, meta: { tokens: 9 } }, false],
    ["nested values", { embeddings: KEYS.map((values) => ({ values })) }, false],
    ["vectors by name", Object.fromEntries(WORDS.map((word, row) => [word, KEYS[row]])), true],
    [
      "fields in any order",
      each((row) => (row % 2 ? { v: KEYS[row], w: WORDS[row] } : { w: WORDS[row], v: KEYS[row] })),
      true,
    ],
    ["numbers in quotes", { rows: KEYS.map((key) => ({ v: key.map(String) })) }, false],
    [
      "a Float32Array",
      each((row) => ({ page: row, end: 9, v: Float32Array.from(KEYS[row]) })),
      false,
    ],
    [
      "records under their ids",
      {
        vectors: Object.fromEntries(each((row) => [WORDS[row], { values: KEYS[row] }])),
        namespace: "",
      },
      true,
    ],
    ["the answer to one query", { ids: [WORDS], embeddings: [KEYS] }, true],
    ["lines of arrays", lines(KEYS), false],
    [
      "a reply on each line",
      lines(
        each((row) => ({
          custom_id: WORDS[row],
          response: { body: { data: [{ index: 0, embedding: KEYS[row] }] } },
        })),
      ),
      true,
    ],
  ])("%s", async (_, value, labelled) => {
    const keys = await read(typeof value === "string" ? value : JSON.stringify(value));
    expect([rowsOf(keys), keys.labels]).toEqual([KEYS, labelled ? WORDS : undefined]);
  });

  test("vectors under whole numbers keep the file's order", async () => {
    const keys = await read(`{${each((row) => `"${99 - row}": [${KEYS[row]}]`)}}`);
    expect([rowsOf(keys), keys.labels?.[0]]).toEqual([KEYS, "99"]);
  });

  test.each([
    [lines([{ v: KEYS[0] }, { v: KEYS[1] }, { v: null }]), /Row 3, column 1 \("v"\) is empty/],
    [
      lines([{ v: KEYS[0] }, { v: KEYS[1] }, { v: [1.5, 2] }]),
      /Row 3.* 2 numbers, but other rows have 8/,
    ],
    [lines([{ v: KEYS[0] }, { v: KEYS[1] }]).slice(0, -9), /truncated/],
    [JSON.stringify({ train: KEYS, test: OTHER.slice(9) }), /"train" has 30, "test" has 21/],
    [
      JSON.stringify({ a: [{ v: KEYS[0] }], b: each((row) => ({ v: KEYS[row] })) }),
      /"b\.v" has 30/,
    ],
    [JSON.stringify({ data: each(() => ({ embedding: "AAAAPwAAgL8AAABAAABAQA==" })) }), /base64/],
  ])("refusal %#", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
