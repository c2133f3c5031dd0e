import { describe, expect, test } from "vitest";
import { analyze } from "../../web/api/analyze.ts";
import { analyzeKeys } from "../../web/engine/keys/analyze.ts";
import type { Keys, Report } from "../../web/engine/keys/report.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { gaussianKeys } from "./gaussian-keys.ts";

function keysOf(...rows: number[][]): Keys {
  return { data: Float32Array.from(rows.flat()), dim: rows[0].length };
}

function storeOf(report: Pick<Report, "stores">, name: string) {
  return report.stores.find(({ store }) => store === name)!;
}

function expectWithin(actual: number | null, expected: number, share: number) {
  expect(Math.abs(actual! / expected - 1)).toBeLessThan(share);
}

/** JSON turns NaN and Infinity into null, so only a finite report survives the round trip. */
function expectFinite(report: Report) {
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
}

describe("small cases with exact answers", () => {
  test("two keys at 60° leak half of each other, whatever their lengths", async () => {
    const report = await analyze(keysOf([3, 0], [0.5, Math.sqrt(0.75)]), { sharpness: 4 });
    expect(storeOf(report, "outer-product").ratio).toBeCloseTo(0.5, 6);
    expect(storeOf(report, "relu2").capacity).toBeCloseTo(17, 3);
    expect(storeOf(report, "relu2").extrapolated).toBe(true);
    expect(storeOf(report, "softmax").ratio).toBeCloseTo(Math.exp(-2), 6);
    expect(storeOf(report, "least-squares")).toMatchObject({ ratio: 0, capacity: null });
    expect(report.effectiveDim).toBeCloseTo(4, 4);
    expect(report.spectrum[0]).toBeCloseTo(0.75, 6);
    expect(report.closestPairs).toMatchObject([{ first: 0, second: 1 }]);
    expect(report.closestPairs[0].share).toBeCloseTo(1, 5);
  });

  test("perpendicular keys have no capacity to estimate, and the notes say so", async () => {
    const report = await analyze(keysOf([1, 0, 0], [0, 2, 0], [0, 0, 3]));
    expect(storeOf(report, "relu")).toMatchObject({ ratio: 0, capacity: null });
    expect(report.effectiveDim).toBeNull();
    expect(report.notes.join(" ")).toMatch(/too little interference .* outer-product, relu/);
    expectFinite(report);
  });

  test("the sharpest softmax on opposite keys neither vanishes nor overflows", async () => {
    const report = await analyze(keysOf([1, 0], [-1, 0]), { sharpness: 256 });
    expect(Math.log(storeOf(report, "softmax").ratio)).toBeCloseTo(-512, 3);
    expect(storeOf(report, "softmax").capacity).toBeNull();
    expectFinite(report);
  });

  test("copies of one key fill every store at once", async () => {
    const report = await analyze(keysOf([1, 2], [1, 2], [1, 2]));
    for (const { capacity } of report.stores) expect(capacity).toBeCloseTo(2, 4);
    expect(report).toMatchObject({ duplicates: 2, withoutDuplicates: null });
  });

  test("huge and tiny numbers keep their direction", async () => {
    const report = await analyze(keysOf([3e38, 3e38], [1e-44, 0]));
    expect(report.closestPairs[0].similarity).toBeCloseTo(Math.SQRT1_2, 6);
  });
});

describe("random keys", () => {
  // A mean of n squared similarities has a relative error of √(2/n); the bounds are 5 of those.
  test.each([
    { count: 300, dim: 50, queries: 300, pairs: 44_850 },
    { count: 6000, dim: 13, queries: 6000, pairs: 1.8e7 },
  ])("$count of dim $dim behave as theory says", async ({ count, dim, queries, pairs }) => {
    const report = await analyze(gaussianKeys(count, dim));
    expect(report).toMatchObject({ count, dim, queries, sharpness: Math.sqrt(dim) });
    expectWithin(report.effectiveDim, dim, 5 * Math.sqrt(2 / pairs));
    for (const { share, randomShare } of report.histogram) {
      expect(Math.abs(share - randomShare)).toBeLessThan(
        5 * Math.sqrt((randomShare + 1e-5) / pairs),
      );
    }
    // The finite-size correction is about 1/dim.
    expectWithin(storeOf(report, "least-squares").capacity, 2 * dim, 2 / dim);
    for (const { curve, ratio } of report.stores) {
      expect(curve.at(-1)).toMatchObject({ memories: count, ratio });
    }
    expect(report.notes.some((note) => note.includes("sample"))).toBe(queries < count);
  });

  test("a seed gives the same bits on any number of workers, and picks the subsets", async () => {
    const keys = gaussianKeys(5000, 6);
    const run = (workers: number, seed: number) =>
      analyzeKeys(openEngine({ workers }), keys, { seed, centre: true, whiten: true });
    const one = await run(1, 3);
    expect(await run(3, 3)).toEqual(one);
    expect((await run(1, 4)).stores[0].curve).not.toEqual(one.stores[0].curve);
  });
});

describe("awkward rows", () => {
  test("one duplicate decides softmax's capacity, so the result is also given without it", async () => {
    const keys = gaussianKeys(2000, 384);
    keys.data.copyWithin(1500 * 384, 7 * 384, 8 * 384);
    const report = await analyze(keys);
    expectWithin(storeOf(report, "softmax").capacity, (2000 * 1999) / 2, 1e-3);
    expect(report.closestPairs[0]).toMatchObject({ first: 7, second: 1500 });
    expect(report.closestPairs[0].share).toBeCloseTo(1, 3);
    expect(report).toMatchObject({ duplicates: 1, withoutDuplicates: { count: 1999 } });
    expect(storeOf(report.withoutDuplicates!, "softmax").capacity).toBeGreaterThan(1e16);
    expect(report.notes.join(" ")).toMatch(/1 row repeats.*closest pairs cause 100%/);
  });

  test("zero rows are left out, and pairs still name rows of the input", async () => {
    const report = await analyze(keysOf([0, -0], [0, 1], [0, 0], [1, 0], [1, 0.1]));
    expect(report).toMatchObject({ count: 3, duplicates: 0 });
    expect(report.closestPairs[0]).toMatchObject({ first: 3, second: 4 });
    expect(report.notes).toContain("2 rows were all zeros, and left out.");
  });

  test("centring leaves out a row that equals the mean", async () => {
    const report = await analyze(keysOf([1, 1], [2, 2], [3, 3]), { centre: true });
    expect(report.closestPairs).toMatchObject([{ first: 0, second: 2 }]);
    expect(report.notes).toContain("1 row was zero after centring, and left out.");
  });

  test("whitening is skipped up to dim + 1 keys, and doubted below four times dim", async () => {
    const whitened = (count: number) => analyze(gaussianKeys(count, 8), { whiten: true });
    const [few, some, enough] = await Promise.all([9, 10, 32].map(whitened));
    expect([few.whitened, some.whitened]).toEqual([false, true]);
    expect(few.notes.join()).toContain("Whitening was skipped");
    expect(some.notes.join()).toContain("Whitening flatters");
    expect(enough.notes.join()).not.toContain("Whitening");
  });

  test("whitening undoes a skew and drops a direction that is not used", async () => {
    const keys = gaussianKeys(1000, 9, (column) => (column === 4 ? 0 : 3 ** -column));
    const report = await analyze(keys, { whiten: true });
    expectWithin(report.effectiveDim, 8, 0.02);
    expect(report.notes.join()).toContain("dropped 1 of the 9 directions");
  });
});

describe("bad input", () => {
  const good = keysOf([1, 0], [1, 1]);
  test.each([
    [undefined, {}, /keys must be \{ data, dim \}/],
    [{ data: [1, 0, 0, 1], dim: 2 }, {}, /Float32Array/],
    [{ ...good, dim: 1 }, {}, /dim must be .* 2 to 4096, not 1/],
    [{ ...good, dim: 3 }, {}, /4 numbers, which do not make rows of 3/],
    [keysOf([1, 0], [1, NaN]), {}, /row 2 has NaN in column 2/],
    [keysOf([-Infinity, 0], [1, 1]), {}, /row 1 has -Infinity in column 1/],
    [keysOf([1, 0]), {}, /at least 2 keys, not 1/],
    [{ data: new Float32Array(), dim: 2 }, {}, /at least 2 keys, not 0/],
    [keysOf([1, 0], [0, 0]), {}, /not 1 once rows of zeros/],
    [keysOf([1, 2], [1, 2]), { centre: true }, /rows are all the same/],
    [{ data: new Float32Array(2 ** 26 + 2), dim: 2 }, {}, /at most 67108864 numbers/],
    [good, { sharpness: 0 }, /sharpness must be above 0/],
    [good, { seed: -1 }, /seed must be/],
    [good, { whiten: "yes" }, /whiten must be true or false/],
    [good, { center: true }, /unknown option "center"; the options are centre/],
  ])("case %# is refused with its cause", async (keys, options, message) => {
    await expect(analyze(keys as Keys, options)).rejects.toThrow(message);
    expect((await analyze(good)).count).toBe(2);
  });
});

describe("long work", () => {
  test("progress climbs to 1, and the keys are left as they were", async () => {
    const keys = gaussianKeys(5000, 16);
    const seen: number[] = [];
    await analyze(keys, { centre: true, onProgress: (share) => seen.push(share) });
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect(seen.at(-2)).toBeGreaterThan(0.9);
    expect(seen.at(-1)).toBe(1);
    expect(keys).toEqual(gaussianKeys(5000, 16));
  });

  test("cancelling stops it part of the way", async () => {
    const controller = new AbortController();
    let reached = 0;
    const onProgress = (share: number) => {
      reached = share;
      if (share > 0.1) controller.abort(new Error("enough"));
    };
    const work = analyze(gaussianKeys(50_000, 8), { signal: controller.signal, onProgress });
    await expect(work).rejects.toThrow("enough");
    expect(reached).toBeLessThan(0.3);
  });
});

test("a large set's histogram, which bins a sample of its later keys, is unbiased", async () => {
  const [count, inFull, stride] = [30_000, 8192, 8];
  const { histogram } = await analyze(gaussianKeys(count, 13));
  // A key that stands for `stride` keys adds `stride` times their variance.
  const pairs = (1024 * count ** 2) / (inFull + stride * (count - inFull));
  for (const { share, randomShare } of histogram) {
    expect(Math.abs(share - randomShare)).toBeLessThan(5 * Math.sqrt((randomShare + 1e-5) / pairs));
  }
});
