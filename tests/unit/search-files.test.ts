/** Files as people who evaluate search have them, through the command. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { analyze, readKeys } from "../../web/api/index.ts";
import { command, scratch } from "./analyze-program.ts";
import { keyRows, npyOf, rowsOf } from "./key-files.ts";
import PYTREC from "./reference/judgements.json" with { type: "json" };

const { saved } = scratch();
const path = (name: string) => (name.includes("/") ? name : `tests/fixtures/search/${name}`);
const read = (name: string, options = {}) =>
  readKeys(new File([readFileSync(path(name))], name), options);
const blob = (...parts: BlobPart[]) => readKeys(new Blob(parts));
const lines = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).join("\n");

async function searched(keys: string, queries: string, answers?: string) {
  const flags = ["--queries", path(queries), ...(answers ? ["--answers", path(answers)] : [])];
  const { out, err } = await command(path(keys), ...flags, "--json");
  const report = JSON.parse(out);
  return { ...report, said: `${report.notes.join(" ")} ${err}` };
}

describe("files written by NumPy and pandas", () => {
  const PLAIN = [0.7333, 0.8206, 30];

  test.each<[string, string, string | undefined, number[], RegExp?]>([
    ["corpus.jsonl", "queries.jsonl", "qrels.tsv", PLAIN],
    ["corpus.jsonl", "queries.jsonl", "qrels-several.tsv", [0.8, 0.8594, 30]],
    [
      "corpus.jsonl",
      "queries.jsonl",
      "qrels-partial.tsv",
      [0.65, 0.7558, 20],
      /9 went unscored for want of any judgement[^]*lack 1 document/,
    ],
    ["corpus.jsonl", "queries.jsonl", "qrels.json", PLAIN],
    ["keys.npy", "queries.npy", "answers.parquet", PLAIN],
    [
      "corpus-with-queries.jsonl",
      "queries.jsonl",
      "qrels.tsv",
      [0.7333, 0.8014, 30],
      /30 passed over/,
    ],
    ["keys-with-ids.csv", "queries-shuffled.csv", undefined, PLAIN, /the key that has its id/],
    ["batch-keys.jsonl", "batch-queries.jsonl", undefined, PLAIN, /the key that has its id/],
    ["keys.npy", "queries-columns-sorted.csv", undefined, PLAIN, /order of their numbers/],
  ])("%s, %s and %s", async (keys, queries, answers, [top1, reciprocal, count], note = /^/) => {
    const { retrieval, said } = await searched(keys, queries, answers);
    expect(retrieval.queries).toBe(count);
    expect(retrieval.top1).toBeCloseTo(top1, 4);
    expect(retrieval.meanReciprocalRank).toBeCloseTo(reciprocal, 4);
    expect(said).toMatch(note);
  });

  test("least squares' capacity is where its ratio first reaches 1, before its spike", async () => {
    const { stores } = await searched("spike-keys.npy", "spike-queries.npy");
    // NumPy's random subsets first reach 1 with 29 keys, so the crossing is between 28 and 29.
    expect(stores[1].store).toBe("least-squares");
    expect(Math.abs(stores[1].capacity - 28.5)).toBeLessThan(1);
  });

  test("a long table is refused, with the cure", async () => {
    await expect(read("long.csv")).rejects.toThrow(/long table.*Pivot/);
  });

  test("an outsized column is a question", async () => {
    await expect(read("extra-column.csv")).rejects.toThrow(/Column 129 may not.*1-128 leaves/);
    const report = await analyze(await read("extra-column.csv", { columns: "1-128" }));
    expect(report.effectiveDim).toBeCloseTo(123.1, 1);
  });

  test("packed bits are a question, with two answers", async () => {
    await expect(read("packed-bits.npy")).rejects.toThrow(/bytes.*or eight packed bits/);
    expect((await read("packed-bits.npy", { packedBits: false })).dim).toBe(8);
    const report = JSON.parse(
      (await command(path("packed-bits.npy"), "--packed-bits", "--json")).out,
    );
    expect(report.dim).toBe(64);
    expect(report.effectiveDim).toBeCloseTo(67.16, 2);
  });

  test(".fvecs and .fbin are read whatever their names, and refused if they are cut", async () => {
    const { data } = await read("keys.npy");
    const fvecs = readFileSync(path("keys.fvecs"));
    const fbin = Buffer.concat(
      [Uint32Array.of(80, 16), data].map(({ buffer }) => Buffer.from(buffer)),
    );
    for (const [name, bytes] of Object.entries({ "a.fvecs": fvecs, "a.fbin": fbin })) {
      expect(await blob(bytes)).toMatchObject({ data, dim: 16 });
      await expect(readKeys(new File([bytes.subarray(0, -4)], name))).rejects.toThrow(/truncated/);
    }
  });
});

describe.each(PYTREC)("pytrec_eval's scores over $scored queries", (reference) => {
  const rows = Object.entries(reference.qrels).flatMap(([query, grades]) =>
    Object.entries(grades).map(([key, grade]) => [query, key, grade]),
  );
  const columns = ["query-id", "corpus-id", "score"];
  const table = columns.map((name, at) => ({ name, data: rows.map((row) => row[at]) }));

  test.each<[string, string | Uint8Array]>([
    ["BEIR's text", [columns, ...rows].map((row) => row.join("\t")).join("\n")],
    ["TREC's text", rows.map(([query, key, grade]) => `${query} 0 ${key} ${grade}`).join("\n")],
    ["JSON", JSON.stringify(reference.qrels)],
    [
      "JSON Lines",
      lines(rows.map(([query_id, doc_id, relevance]) => ({ query_id, doc_id, relevance }))),
    ],
    ["Parquet", new Uint8Array(parquetWriteBuffer({ columnData: table }))],
  ])("come from %s", async (_, judgements) => {
    const { retrieval } = await searched(
      saved("corpus", lines(reference.keys.map((vector, row) => ({ _id: `d${row}`, vector })))),
      saved(
        "queries",
        lines(Object.entries(reference.queries).map(([_id, vector]) => ({ _id, vector }))),
      ),
      saved("qrels", judgements),
    );
    expect(retrieval.queries).toBe(reference.scored);
    for (const [name, score] of Object.entries(reference.scores))
      expect(retrieval[name], name).toBeCloseTo(score, 10);
  });
});

describe("in any order", () => {
  const [COUNT, DIM] = [24, 12];
  const keys = keyRows(COUNT, DIM, 1);
  const noise = keyRows(COUNT, DIM, 2);
  const queries = keys.map((key, row) => key.map((x, at) => Math.fround(x + 1.5 * noise[row][at])));
  const order = (length: number) =>
    fc.shuffledSubarray([...Array(length).keys()], { minLength: length });
  const namings = fc.record({
    id: fc.constantFrom("id", "_id", "doc_id", "custom_id"),
    prefix: fc.constantFrom("", "10", "doc-"),
    stem: fc.constantFrom("e", "dim_", "V", ""),
  });
  const csv = (vectors: number[][], rows: number[], columns: number[], { id, prefix, stem }) =>
    [
      [id, ...columns.map((at) => stem + at)],
      ...rows.map((row) => [prefix + row, ...columns.map((at) => vectors[row][at])]),
    ].join("\n");
  const vectors = (rows: number[][]) => ({ data: Float32Array.from(rows.flat()), dim: DIM });

  test("rows are matched by id, and columns by number", async () => {
    const { retrieval } = await analyze(vectors(keys), { queries: vectors(queries) });
    expect(Math.abs(retrieval.top1 - 0.5)).toBeLessThan(0.4);
    const orders = fc.tuple(order(COUNT), order(DIM));
    const property = fc.asyncProperty(orders, orders, namings, async (held, asked, how) => {
      const found = await analyze(await blob(csv(keys, ...held, how)), {
        queries: await blob(csv(queries, ...asked, how)),
      });
      expect(found.retrieval.top1).toBe(retrieval.top1);
      expect(found.retrieval.meanReciprocalRank).toBeCloseTo(retrieval.meanReciprocalRank, 12);
    });
    await fc.assert(property, { seed: 28, numRuns: 40 });
  });

  test("a long table is never taken for keys", async () => {
    const headers = fc.constantFrom(
      null,
      ["word", "dimension", "value"],
      ["id", "k", "x"],
      ["a", "variable", "b"],
    );
    const forms = fc.record({
      header: headers,
      key: fc.constantFrom("", "w"),
      coordinate: fc.constantFrom("", "e"),
      index: fc.boolean(),
      melted: fc.boolean(),
      shuffled: fc.option(order(COUNT * DIM), { freq: 2 }),
      columns: order(3),
    });
    const property = fc.asyncProperty(forms, async (how) => {
      const rows = Array.from({ length: COUNT * DIM }, (_, place) => {
        const at = how.shuffled?.[place] ?? place;
        const [row, column] = how.melted
          ? [at % COUNT, Math.floor(at / COUNT)]
          : [Math.floor(at / DIM), at % DIM];
        return [how.key + row, how.coordinate + column, keys[row][column]];
      });
      const line = (cells, index) => [
        ...(how.index ? [index] : []),
        ...how.columns.map((at) => cells[at]),
      ];
      const text = [...(how.header ? [line(how.header, "")] : []), ...rows.map(line)].join("\n");
      await expect(blob(text)).rejects.toThrow(/long table|Each row needs two or more numbers/);
    });
    await fc.assert(property, { seed: 28, numRuns: 200 });
  });
});

describe("ids", () => {
  const keys = keyRows(20, 6, 5);
  const file = (rows: number[][], id: (row: number) => unknown, field = "_id") =>
    lines(rows.map((vector, row) => ({ [field]: id(row), vector })));

  test("that are bare numbers mark a query's own key only if the vectors agree", async () => {
    const said = async (noise: number) => {
      const queries = keys.map((key, row) => key.map((x, at) => x + noise * keys.at(row - 1)[at]));
      const [held, asked] = await Promise.all(
        [keys, queries].map((rows) => blob(file(rows, (row) => 101 + row))),
      );
      const { notes } = await analyze(held, {
        queries: asked,
        answers: keys.map(() => []).with(0, [1]),
      });
      return notes.join();
    };
    expect(await said(1e-6)).toMatch(/1 passed over/);
    expect(await said(0.6)).not.toMatch(/passed over/);
  });

  test("that differ only before their numbers pair a batch's replies", async () => {
    const { retrieval } = await analyze(
      await blob(file(keys, (row) => `doc-${row}`, "custom_id")),
      {
        queries: await blob(file(keys.toReversed(), (row) => `query-${19 - row}`, "custom_id")),
      },
    );
    expect(retrieval.top1).toBe(1);
  });

  test("come from a column or an array called ids", async () => {
    const ids = keys.map((_, row) => row + Number(row > 4));
    const archive = zipSync({
      "ids.npy": npyOf([20], ids),
      "vectors.npy": npyOf([20, 6], keys.flat()),
    });
    for (const contents of [archive, JSON.stringify({ ids, embeddings: keys })])
      expect((await blob(contents)).ids).toEqual(ids.map(String));
  });
});

test("packed bits are the same with a sign or without, in any format", async () => {
  const bits = async (rows: number[][]) =>
    rowsOf(await readKeys(new Blob([JSON.stringify(rows)]), { packedBits: true }));
  const rows = [
    [0b10100000, 255],
    [0, 1],
  ];
  expect((await bits(rows))[0].slice(0, 4)).toEqual([1, -1, 1, -1]);
  expect(await bits(rows.map((row) => row.map((byte) => byte - 128)))).toEqual(await bits(rows));
});

describe("without ids", () => {
  const keys = keyRows(40, 6, 3);
  const vectors = (rows: number[][]) => blob(npyOf([rows.length, 6], rows.flat()));
  const near = (key: number[]) => key.map((x) => x + 0.01);

  test("queries that were copied among the keys pass over their copies", async () => {
    const queries = keys.slice(0, 10).map(near);
    const report = await analyze(await vectors([...keys, ...queries]), {
      queries: await vectors(queries),
    });
    expect(report.retrieval.top1).toBe(1);
    expect(report.notes.join()).toMatch(/10 passed over a key that is the query itself/);
  });

  test("one key that equals a query is still a wrong answer", async () => {
    const queries = keys.slice(0, 10).map(near);
    const report = await analyze(await vectors([...keys, queries[0]]), {
      queries: await vectors(queries),
    });
    expect(report.retrieval.top1).toBe(0.9);
  });

  test("an infinite ratio is null, and is said in words", async () => {
    const opposite = saved(
      "q.npy",
      npyOf(
        [40, 6],
        keys.flat().map((x) => -x),
      ),
    );
    const file = saved("k.npy", npyOf([40, 6], keys.flat()));
    const { stores, said } = await searched(file, opposite);
    expect(stores.find(({ store }) => store === "relu")).toMatchObject({
      ratio: null,
      capacity: 1,
    });
    expect(said).toMatch(/no weight under relu,.*infinite/);
    expect((await command(file, "--queries", opposite)).out).toMatch(/^relu +infinite/m);
  });
});

test("a Parquet column that cannot be read spoils the file only if it is the key", async () => {
  const keys = keyRows(12, 8, 4);
  const written = (first: unknown[], second: unknown[]) => {
    const columnData = [
      { name: "extra", data: first },
      ...keys[0].map((_, at) => ({ name: `e${at}`, data: second.map((key) => key[at]) })),
    ];
    return new Uint8Array(parquetWriteBuffer({ columnData }));
  };
  // The first column's page starts after the four bytes of the signature.
  const bytes = written(
    keys.map((_, row) => `note ${row}`),
    keys,
  ).fill(255, 5, 24);
  expect(rowsOf(await blob(bytes))).toEqual(keys);
  await expect(readKeys(new Blob([bytes]), { columns: "extra,e0" })).rejects.toThrow(/damaged/);
});
