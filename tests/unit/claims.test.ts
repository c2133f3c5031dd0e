// Claims in the prose that a reader can put to a figure's dials.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { is } from "../../scripts/site/tree.ts";
import { elementsOf, wordsOf } from "../built-pages.ts";
import { shown } from "./figures.ts";

const finePrint = wordsOf(elementsOf("fine-print").find(({ node }) => is(node, "main")).node);
const numberAfter = (words) => Number(new RegExp(`${words} (\\d+\\.\\d+)`).exec(finePrint)?.[1]);

async function capacities(attributes) {
  const { result } = await shown("fine-print", { "query-similarity": 1, ...attributes });
  return Object.fromEntries(result.capacities.map(({ store, measured }) => [store, measured]));
}

test("GPT-2 starts at the sharpness that is quoted, where softmax holds less than a matrix", async () => {
  const sharpness = 768 * 0.02 ** 2 * 8;
  expect(numberAfter("sharpness of about")).toBeCloseTo(sharpness, 1);
  const [ideal, blunt] = [await capacities(), await capacities({ sharpness })];
  expect(Math.abs(blunt.softmax / 114 - 1)).toBeLessThan(0.02);
  expect({ ...blunt, softmax: 0 }).toEqual({ ...ideal, softmax: 0 });
  expect(blunt.softmax).toBeLessThan(blunt["least-squares"]);
});

test("the log rule can fail although 2β > ln M₀, as the derivation says", async () => {
  const { result } = await shown("long-context", { dim: 16, "reference-length": 256 });
  const log = result.points.filter(
    ({ sharpnessRule, memories }) => sharpnessRule === "log" && memories >= 256,
  );
  expect(2 * log[0].sharpness).toBeGreaterThan(Math.log(256));
  const ratios = log.map(({ expectedRatio }) => expectedRatio);
  expect(ratios).toEqual(ratios.toSorted((a, b) => a - b));
  expect(ratios[0]).toBeLessThan(1);
  expect(ratios.at(-1)).toBeGreaterThan(1);
});

test("at the ends of the dials softmax loses its lead, and skew flatters least squares", async () => {
  const vague = await capacities({ "query-similarity": 0.3 });
  expect(vague.softmax).toBeLessThan(vague.relu2);

  const skewed = { "query-similarity": 1, "key-skew": 4 };
  const capacity = (await capacities(skewed))["least-squares"];
  const { points } = (await shown("fine-print", skewed)).result;
  const dots = points.filter(({ store }) => store === "least-squares");
  const beyond = dots.findIndex(({ memories }) => memories > capacity);
  const median = numberAfter("median query has a ratio of");
  expect(median).toBeGreaterThan(dots[beyond - 1].medianRatio);
  expect(median).toBeLessThan(dots[beyond].medianRatio);
});

test("the table says that it is theory, and the README quotes its capacity of ReLU²", async () => {
  const { result, text } = await shown("capacity-table");
  for (const width of [984, 358]) expect(text(width)).toContain("Capacity in theory");
  const { capacity } = result.stores.find(({ store }) => store === "relu2");
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  expect(readme).toContain(Number(capacity.toPrecision(2)).toLocaleString("en-GB"));
});

test("the Gram figure shows its leak as a product, and owns up to a clean read", async () => {
  const attributes = { "first-key": 20 };
  const set = (changes) => shown("gram-matrix", Object.assign(attributes, changes));
  expect((await set({ "second-key": 80 })).text()).toMatch(
    /cos θ at 60° 0\.50 × length of value 2 1\.08 = length of the leak 0\.54/,
  );
  expect((await set({ "second-key": 140, target: 2 })).text()).toMatch(
    /\|cos θ\| at 120° 0\.50 × length of value 1 1\.09/,
  );

  const { result, text } = await set({ pairs: 3, target: 1, "second-key": 110, "third-key": -70 });
  expect(result.leak).toBeCloseTo(0, 12);
  // Keys 2 and 3 lie on one line, so each returns the whole of the other's value.
  expect(result.leaks[1]).toBeCloseTo(Math.hypot(0.9, 0.55), 12);
  expect(result.leaks[2]).toBeCloseTo(Math.hypot(0.25, 1.05), 12);
  expect(text()).toContain("Clean, but key 2 leaks");
  expect(text()).toMatch(/key 1 none leak with key 2 1\.05 leak with key 3 1\.08/);

  // Both keys on offer read cleanly, and only the third gives the store away.
  expect((await set({ "third-key": 155, "third-value": "0,0" })).text()).toContain(
    "Clean, but key 3 leaks",
  );
  const lucky = await set({ "first-value": "1,0", "second-value": "1,0" });
  for (const words of [lucky.text(), lucky.description])
    expect(words).toContain("Lucky values hide a leak");
  expect((await set({ pairs: 2 })).text()).toContain("Values and the read");
});
