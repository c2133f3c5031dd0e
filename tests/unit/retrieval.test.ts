import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyze, readKeys } from "../../web/api/index.ts";
import { analyzeKeys } from "../../web/engine/keys/analyze.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { gaussianKeys } from "./gaussian-keys.ts";
import NUMPY from "./reference/retrieval.json" with { type: "json" };

const shipped = (name) => readFileSync(`public/data/search/${name}`);
const rowsOf = (...rows) => ({ data: Float32Array.from(rows.flat()), dim: rows[0].length });
const ratioOf = ({ stores }, name) => stores.find(({ store }) => store === name).ratio;

test.each([
  ["raw", {}],
  ["centred", { centre: true }],
  ["whitened", { centre: true, whiten: true }],
  ["whitenedAlone", { whiten: true }],
])("the search example agrees with NumPy's, %s", async (name, treatment) => {
  const keys = await readKeys(new Blob([shipped("keys.npy")]));
  const queries = await readKeys(new Blob([shipped("queries.npy")]));
  const answers = String(shipped("answers.txt")).trim().split("\n").map(Number);
  const report = await analyze(keys, { ...treatment, queries, answers, sharpness: 8 });
  const { scores, byDim, ratios, confused } = NUMPY[name];
  const expectScores = (found, { top1, top10, meanReciprocalRank }) => {
    expect(found).toMatchObject({ top1, top10 });
    expect(found.meanReciprocalRank).toBeCloseTo(meanReciprocalRank, 5);
  };

  expectScores(report.retrieval, scores);
  for (const { dim, pca, truncation } of [
    ...byDim,
    { dim: 384, pca: scores, truncation: scores },
  ]) {
    const found = report.retrieval.byDim.find((one) => one.dim === dim);
    expectScores(found.pca, pca);
    expectScores(found.truncation, truncation);
  }
  expect(report.stores).toHaveLength(Object.keys(ratios).length);
  for (const { store, ratio } of report.stores)
    expect(ratio / ratios[store], store).toBeCloseTo(1, 4);
  expect(report.retrieval.confused.map((one) => [one.query, one.rank, one.nearest])).toEqual(
    confused,
  );
});

describe("small cases", () => {
  const keys = { ...rowsOf([1, 0], [0, 5], [-1, 0]), labels: ["east", "north", "west"] };

  test("ranks are by cosine, and a confused query is named", async () => {
    const queries = { ...rowsOf([2, 1], [2, 1], [2, 1]), labels: ["a", "b", "c"] };
    const { retrieval } = await analyze(keys, { queries });
    expect(retrieval).toMatchObject({ queries: 3, top1: 1 / 3, top10: 1 });
    expect(retrieval.meanReciprocalRank).toBeCloseTo(11 / 18, 12);
    expect(retrieval.confused).toMatchObject([
      { query: 2, rank: 3, queryLabel: "c", answerLabel: "west", nearestLabel: "east" },
      { query: 1, rank: 2, answer: 1, nearest: 0 },
    ]);
  });

  test("keys that are their own queries give the ratios of no queries", async () => {
    const own = gaussianKeys(300, 20);
    const [plain, asked] = [await analyze(own), await analyze(own, { queries: own })];
    expect([plain.retrieval, asked.retrieval.top1]).toEqual([null, 1]);
    for (const { store, ratio } of plain.stores)
      expect(ratioOf(asked, store) / ratio).toBeCloseTo(1, 4);
  });

  test("rows of zeros shift no answer, and their queries are noted", async () => {
    const gappy = rowsOf([0, 0], [1, 0], [0, 1]);
    const queries = rowsOf([1, 1], [0.1, 1], [0, 0], [1, 0.1]);
    const { retrieval, notes } = await analyze(gappy, { queries, answers: [0, 2, 1, 2] });
    expect(retrieval).toMatchObject({ queries: 2, top1: 0.5 });
    expect(retrieval.confused).toMatchObject([{ query: 3, answer: 2, nearest: 1 }]);
    expect(notes.join(" ")).toMatch(/Of the 4 queries, 2 went unscored for want of a direction/);
  });

  test("of two copies of a key, the earlier comes first", async () => {
    const twice = rowsOf([1, 2], [1, 2], [3, -1], [0, 1]);
    const report = await analyze(twice, { queries: rowsOf([1, 2], [1, 2]) });
    expect(report.retrieval).toMatchObject({ top1: 0.5, confused: [{ query: 1, rank: 2 }] });
    expect(ratioOf(report.withoutDuplicates, "relu")).toBeLessThan(ratioOf(report, "relu"));
  });

  test("whitened truncation is whitening of the cut keys, even where those lack directions", async () => {
    const [own, noise] = [gaussianKeys(200, 20), gaussianKeys(200, 20, undefined, 5)];
    const data = own.data.map(
      (_, at) => own.data[at - (at % 20) + ((at % 20) % 5)] + own.data[at - (at % 20) + 5],
    );
    const asked = data.map((x, at) => x + noise.data[at]);
    const cut = (numbers, dim) => ({ data: numbers.filter((_, at) => at % 20 < dim), dim });
    const search = async (dim) =>
      (await analyze(cut(data, dim), { queries: cut(asked, dim), whiten: true })).retrieval;
    for (const { dim, truncation } of (await search(20)).byDim)
      expect(await search(dim)).toMatchObject(truncation);
  });

  test("centring warns of queries on another scale, and only then", async () => {
    const own = gaussianKeys(50, 8);
    const notes = async (scale, centre) =>
      (
        await analyze(own, { queries: { dim: 8, data: own.data.map((x) => scale * x) }, centre })
      ).notes.join(" ");
    expect(await notes(0.2, true)).toMatch(/queries are 0\.20 times as long/);
    expect([await notes(1, true), await notes(0.2, false)].join()).not.toMatch(/as long|chance/);
  });

  test("answers that count from 1 draw a note", async () => {
    const own = gaussianKeys(500, 16);
    const answers = Array.from({ length: 500 }, (_, query) => (query + 1) % 500);
    expect((await analyze(own, { queries: own, answers })).notes.join(" ")).toMatch(/count from 0/);
  });

  test.each([
    [{ queries: rowsOf([1, 2, 3]) }, /queries have dim 3, but the keys have dim 2/],
    [{ queries: rowsOf([1, 2], [1, 2], [1, 2], [1, 2]) }, /4 queries but 3 keys/],
    [
      { queries: rowsOf([1, 2]), answers: [0, 1] },
      /answers must have one entry for each of the 1 queries, not 2/,
    ],
    [
      { queries: rowsOf([1, 2]), answers: [3] },
      /answers\[0\] must be a row of the keys, from 0 to 2, not 3/,
    ],
    [{ queries: rowsOf([1, 2]), answers: ["1"] }, /answers\[0\].*not "1"/],
    [{ queries: rowsOf([1, NaN]) }, /^queries.*NaN/],
    [{ queries: { data: Float32Array.of(1, 2, 3), dim: 2 } }, /queries must hold whole rows/],
    [{ queries: [[1, 2]] }, /queries must be \{ data, dim \}/],
    [{ queries: { ...rowsOf([1, 2]), rows: [7] } }, /the queries are a sample/],
    [{ answers: [0] }, /answers were given without queries/],
    [{ pairs: 0 }, /pairs/],
  ])("bad questions are refused by name: %#", async (options, message) => {
    const refusal = analyze(keys, options);
    await expect(refusal).rejects.toThrow(message);
    await expect(refusal).rejects.toBeInstanceOf(RangeError);
  });
});

test("across several blocks and slices, ranks are those of a plain search", async () => {
  const [count, asked, dim] = [9000, 1100, 6];
  const [keys, queries] = [gaussianKeys(count, dim), gaussianKeys(asked, dim, undefined, 7)];
  const answers = Array.from({ length: asked }, (_, query) => (query * 8111) % count);
  const row = ({ data }, at) => data.subarray(at * dim, (at + 1) * dim);
  answers.forEach((answer, query) =>
    queries.data.set(
      row(queries, query).map((x, c) => 0.3 * x + row(keys, answer)[c]),
      query * dim,
    ),
  );
  const lengths = Array.from({ length: count }, (_, key) => Math.hypot(...row(keys, key)));
  const score = (query, key) => {
    let sum = 0;
    for (let c = 0; c < dim; c++) sum += queries.data[query * dim + c] * keys.data[key * dim + c];
    return sum / lengths[key];
  };
  const ranks = answers.map((answer, query) => {
    const own = score(query, answer);
    return lengths.reduce((rank, _, key) => rank + Number(score(query, key) > own), 1);
  });

  const run = (workers) =>
    analyzeKeys(openEngine({ workers }), keys, { queries, answers, pairs: 25 });
  const { retrieval } = await run(1);
  expect(retrieval.top10).toBe(ranks.filter((rank) => rank <= 10).length / asked);
  expect(retrieval.meanReciprocalRank).toBeCloseTo(
    ranks.reduce((sum, rank) => sum + 1 / rank, 0) / asked,
    6,
  );
  expect(retrieval.confused.map(({ rank }) => rank)).toEqual(
    ranks.toSorted((a, b) => b - a).slice(0, 25),
  );
  expect((await run(3)).retrieval).toEqual(retrieval);
});
