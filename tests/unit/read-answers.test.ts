import { describe, expect, test } from "vitest";
import { readAnswers } from "../../web/formats/answers.ts";
import { blobSource } from "../../web/formats/source.ts";

const KEYS = { count: 4, labels: ["cat", "dog, large", 'a "hat"', "answer"] };
const QUERIES = { count: 3, labels: ["q1", "q2", "q3"] };

const graded = (contents, keys = KEYS) =>
  readAnswers(blobSource(new Blob([contents])), keys, QUERIES);
const read = async (contents, keys = KEYS) =>
  (await graded(contents, keys)).flatMap((some) => some.map(({ key }) => key));

function npy(descr, shape, numbers) {
  const header = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape}), }\n`;
  return new Blob([
    Uint8Array.of(0x93),
    "NUMPY",
    Uint8Array.of(1, 0, header.length, 0),
    header,
    numbers,
  ]);
}

describe("answers are read from", () => {
  test.each([
    ["lines", "2\n0\n1\n"],
    ["lines with Windows' marks", "\ufeff2\r\n0\r\n1\r\n\r\n"],
    [
      "numpy.savetxt",
      "2.000000000000000000e+00\n0.000000000000000000e+00\n1.000000000000000000e+00\n",
    ],
    ["a column with a header", "gold\n2\n0\n1"],
    ["a column under a header that is also a label", "answer\n2\n0\n1"],
    ["a Series with no name", ",0\n0,2\n1,0\n2,1\n"],
    ["a Series with no name or index", "0\n2\n0\n1\n"],
    ["one row", "2, 0, 1\n"],
    ["one row with spaces", "2 0 1"],
    ["a table", "text,answer,score\nx,2,1\ny,0,1\nz,1,1\n"],
    ["a table under a title", "sep=;\nMy results\n\nquery;answer\n0;2\n1;0\n2;1\n"],
    ["a table in another order", "query;key\n2;1\n0;2\n1;0\n"],
    [
      "relevance judgements",
      'query-id\tcorpus-id\tscore\nq3\tdog, large\t1\nq2\tcat\t1\nq1\t"a ""hat"""\t1\n',
    ],
    ["labels", 'a "hat"\ncat\ndog, large\n'],
    ["quoted labels", 'label\n"a ""hat"""\ncat\n"dog, large"\n'],
    ["JSON", "[2,\n 0, 1]"],
    ["JSON in a code fence", "```json\n[2, 0, 1]\n```"],
    ["JSON with labels", '["a \\"hat\\"", "cat", "dog, large"]'],
    ["JSON by query", '{"q2": 0, "q3": 1, "q1": 2}'],
    [
      "JSON Lines",
      '{"query": 1, "answer": 0}\n{"query": 0, "answer": 2}\n{"query": 2, "answer": 1}\n',
    ],
    ["TREC's judgements", "q3 0 1 1\nq1 0 2 1\nq2 0 0 2\n"],
    ["an array", npy("<i8", "3,", BigInt64Array.of(2n, 0n, 1n))],
    ["a column of floats", npy("<f4", "3, 1", Float32Array.of(2, 0, 1))],
  ])("%s", async (_name, contents) => {
    expect(await read(contents)).toEqual([2, 0, 1]);
  });
});

test("labels that are numbers are never confused with rows", async () => {
  const fromOne = { count: 4, labels: ["1", "2", "3", "4"] };
  await expect(read("3\n1\n2\n", fromOne)).rejects.toThrow(/Head them "key row" or "key label"/);
  expect(await read("key label\n3\n1\n2\n", fromOne)).toEqual([2, 0, 1]);
  expect(await read("key row\n3\n1\n2\n", fromOne)).toEqual([3, 1, 2]);
  expect(await read("4\n1\n2\n", fromOne)).toEqual([3, 0, 1]);
});

test.each([
  ["", /empty/],
  ["1\n2\n", /3 queries but 2 answers/],
  ["1\n2\n3\n0\n", /3 queries but 4 answers/],
  ["1\n4\n2\n", /Line 2 is "4", not the row of a key from 0 to 3\. Rows count from 0/],
  ["1\n\n2\n", /Line 2 is ""/],
  ["1\n1.5\n2\n", /Line 2 is "1.5"/],
  ["cat\ncow\ncat\n", /Line 2 is "cow", which is the label of no key/],
  ["[1, null, 2]", /Entry 1 is "null"/],
  ["[1, 2", /JSON/],
  ["a,b\n1,2\n1,2\n1,2\n", /Head the one to use "answer"/],
  ["query,answer\n0,1\n1\n2,1\n", /Line 3 has 1 cell/],
  ["query-id,corpus-id,score\n0,1,1\n1,2,high\n2,1,1\n", /Line 3 has a score of "high"/],
  [npy("<i4", "3, 2", new Int32Array(6)), /shape \[3, 2\].*first column/],
  [npy("<f4", "3,", Float32Array.of(0, NaN, 1)), /Entry 1 is "NaN"/],
])("bad answers are refused, with the place: %#", async (contents, message) => {
  await expect(read(contents)).rejects.toThrow(message);
});

test("ids are matched beside labels, and never taken for rows", async () => {
  const keys = { ...KEYS, ids: ["3", "2", "1", "0"] };
  await expect(read("1\n3\n2\n", keys)).rejects.toThrow(/Head them "key row" or "key id"/);
  expect(await read("query-id,corpus-id\nq1,1\nq2,3\nq3,2\n", keys)).toEqual([2, 0, 1]);
  expect(await read("cat\ncat\nanswer\n", keys)).toEqual([0, 0, 3]);
  await expect(read("doc_id\n1\n2\n9\n", keys)).rejects.toThrow(/"9", which is the id of no key/);
});

test("a query may have several answers, or none, and a document may be missing", async () => {
  expect(await graded("query,answer,score\nq1,cat,2\nq3,cow,1\nq1,answer,0\n")).toEqual([
    [
      { key: 0, grade: 2 },
      { key: 3, grade: 0 },
    ],
    [],
    [{ key: null, grade: 1 }],
  ]);
});

test("a label that two keys share names neither", async () => {
  const twins = { count: 3, labels: ["a", "a", "b"] };
  await expect(read("b\na\nb\n", twins)).rejects.toThrow(/Line 2.*more than one key/);
});
