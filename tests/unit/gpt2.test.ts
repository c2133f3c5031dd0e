import { openAsBlob, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/shell.ts";
import type { Report } from "../../web/engine/keys/report.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { measureTreatments } from "../../web/figures/real-keys/open-head.ts";
import { HISTOGRAM_TOTAL, keysFile } from "../../web/figures/real-keys/stored.ts";
import type { StoredDetail, Summary } from "../../web/figures/real-keys/stored.ts";
import { readKeys } from "../../web/formats/read-keys.ts";
import numpy from "./reference/analyze.json";

const FOLDER = join(ROOT, "public/data/gpt2");
const TREATMENTS = ["raw", "centred", "whitened"] as const;

const read = (name: string) => JSON.parse(readFileSync(join(FOLDER, name), "utf8"));
const summary: Summary = read("summary.json");
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

const measured = new Map<string, ReturnType<typeof measureTreatments>>();
async function measure(file: string) {
  const keys = await readKeys(await openAsBlob(join(FOLDER, file)));
  if (!measured.has(file)) measured.set(file, measureTreatments(openEngine(), keys));
  return measured.get(file)!;
}

function storeOf({ stores }: Pick<Report, "stores">, name: string) {
  return stores.find(({ store }) => store === name)!;
}

function expectWithin(actual: number | null, expected: number, share: number, what = "") {
  expect(Math.abs(actual! / expected - 1), what).toBeLessThanOrEqual(share);
}

describe("analyze against NumPy, on a head of GPT-2", () => {
  function expectSameStores(report: Report["withoutDuplicates"], expected: typeof numpy.raw) {
    expect(report!.count).toBe(expected.count);
    expectWithin(report!.effectiveDim, expected.effectiveDim, 1e-5);
    for (const [store, ratio] of Object.entries(expected.ratios)) {
      expectWithin(storeOf(report!, store).ratio, ratio, 1e-5, store);
    }
    // Each side has its own random subsets; over seeds, ours spreads by about 1.5%.
    expectWithin(storeOf(report!, "least-squares").capacity, expected.leastSquaresCapacity, 0.05);
  }

  test.each(TREATMENTS)("%s keys", async (treatment) => {
    const report = (await measure(numpy.head))[treatment];
    const expected = numpy[treatment];
    expectSameStores(report, expected);
    expected.spectrum.forEach((share, i) => expectWithin(report.spectrum[i], share, 1e-5));
    expected.histogram.forEach((share, i) => {
      const bins = report.histogram.slice(10 * i, 10 * i + 10);
      expect(sum(bins.map((bin) => bin.share))).toBeCloseTo(share, 5);
    });
    expected.closest.forEach((s, i) => expect(report.closestPairs[i].similarity).toBeCloseTo(s, 5));
    expectWithin(sum(report.closestPairs.map((pair) => pair.share)), expected.closestShare, 1e-4);
  });

  test("without its duplicates", async () => {
    const { centred } = await measure(numpy.head);
    expect(centred.duplicates).toBe(numpy.centred.count - numpy.distinct.count);
    expectSameStores(centred.withoutDuplicates, numpy.distinct);
  });
});

describe("the stored numbers", () => {
  const shipped = summary.heads.filter((head) => head.shipped);

  test.each(shipped)("of layer $layer, head $head are what analyze gives", async (head) => {
    const live = await measure(keysFile(head.layer, head.head));
    const details: StoredDetail = read(`layer-${head.layer}.json`)[head.head];
    for (const treatment of TREATMENTS) {
      const [report, stored, detail] = [live[treatment], head[treatment], details[treatment]];
      // They are stored to four digits, and the spectrum to two.
      expectWithin(report.effectiveDim, stored.effectiveDim, 5e-4);
      summary.stores.forEach((store, i) => {
        const { ratio, capacity, randomCapacity } = storeOf(report, store);
        expectWithin(ratio, stored.ratios[i], 5e-4, store);
        expectWithin(capacity, stored.capacities[i], 5e-4, store);
        expectWithin(randomCapacity, summary.randomCapacities[i], 5e-4, store);
      });
      report.spectrum.forEach((share, i) => expectWithin(share, detail.spectrum[i], 0.05));
      report.histogram.forEach(({ share }, i) => {
        expect(Math.abs(share * HISTOGRAM_TOTAL - detail.histogram[i])).toBeLessThan(1);
      });
      expect(report.closestPairs.map(({ first, second }) => [first, second])).toEqual(
        detail.closestPairs.map((pair) => pair.slice(0, 2)),
      );
    }
  });

  test("cover every head in order, and fit in 4 MB with the keys of six", () => {
    expect(summary.heads.map(({ layer, head }) => 12 * layer + head)).toEqual([
      ...Array(144).keys(),
    ]);
    const files = readdirSync(FOLDER);
    expect(files.filter((file) => file.endsWith(".npy")).sort()).toEqual(
      shipped.map(({ layer, head }) => keysFile(layer, head)).sort(),
    );
    expect(shipped).toHaveLength(6);
    expect(sum(files.map((file) => statSync(join(FOLDER, file)).size))).toBeLessThan(4e6);
  });

  test("come from the credited text", () => {
    const tokens: string[] = read("tokens.json");
    expect(tokens).toHaveLength(summary.count);
    const text = readFileSync(join(ROOT, "scripts/gpt2/tom-sawyer.txt"), "utf8");
    expect(text.startsWith(tokens.join(""))).toBe(true);
  });
});
