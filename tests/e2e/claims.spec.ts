/** Claims in the prose that a reader can put to a figure's dials. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, resultOf, setFigure, SITE, test } from "./support.ts";

/** A part's prose, with its folds and notes, and with formulas as plain symbols. */
function proseOf(page, name) {
  return page.evaluate(
    (html) => {
      const main = new DOMParser().parseFromString(html, "text/html").querySelector("main");
      for (const part of main.querySelectorAll(".katex-html, .citation, [data-article]"))
        part.remove();
      return main.textContent.replace(/\u2061/g, "").replace(/\s+/g, " ");
    },
    readFileSync(join(SITE, `${name}.html`), "utf8"),
  );
}

const bars = ({ capacities }) =>
  Object.fromEntries(capacities.map(({ store, measured }) => [store, measured]));

test("the sharpness is a fourth assumption, and GPT-2 starts far below √d", async ({
  page,
  openFigure,
}) => {
  const prose = await proseOf(page, "fine-print");
  expect
    .soft(prose)
    .toMatch(/entries have variance 1.*GPT-2.*starts training.*sharpness of about 2\.5/);
  expect.soft(prose).toContain("four assumptions");

  const figure = await openFigure("fine-print", { "query-similarity": 1 });
  const ideal = bars(await resultOf(figure));
  const blunt = bars(await setFigure(figure, { sharpness: 768 * 0.02 ** 2 * 8 }));
  expect(Math.abs(blunt.softmax / 114 - 1)).toBeLessThan(0.02);
  expect({ ...blunt, softmax: 0 }).toEqual({ ...ideal, softmax: 0 });
  expect(blunt.softmax).toBeLessThan(blunt["least-squares"]);
  await figure.getByRole("button", { name: "Ideal" }).click();
  expect(bars(await resultOf(figure))).toEqual(ideal);
});

test("the log rule can fail although 2β > ln M₀, as the derivation says", async ({
  page,
  openFigure,
}) => {
  const prose = await proseOf(page, "fine-print");
  expect.soft(prose).toContain("2β>lnM0. That condition is necessary but not sufficient");
  const figure = await openFigure("long-context", { dim: 16, "reference-length": 256 });
  const log = (await resultOf(figure)).points.filter(
    ({ sharpnessRule, memories }) => sharpnessRule === "log" && memories >= 256,
  );
  expect(2 * log[0].sharpness).toBeGreaterThan(Math.log(256));
  const ratios = log.map(({ expectedRatio }) => expectedRatio);
  expect(ratios).toEqual(ratios.toSorted((a, b) => a - b));
  expect(ratios[0]).toBeLessThan(1);
  expect(ratios.at(-1)).toBeGreaterThan(1);
});

test("at the ends of the dials softmax loses its lead, and skew flatters least squares", async ({
  page,
  openFigure,
}) => {
  const prose = await proseOf(page, "fine-print");
  expect.soft(prose).not.toContain("stays far ahead");
  expect.soft(prose).toContain("Up to α=1 it is slight");
  const figure = await openFigure("fine-print", { "query-similarity": 0.3 });
  const vague = bars(await resultOf(figure));
  expect(vague.softmax).toBeLessThan(vague.relu2);

  const crowded = await setFigure(figure, { "query-similarity": 1, "key-skew": 4 });
  const capacity = bars(crowded)["least-squares"];
  const dots = crowded.points.filter(({ store }) => store === "least-squares");
  const beyond = dots.findIndex(({ memories }) => memories > capacity);
  const median = Number(/median query has a ratio of (\d+\.\d+)/.exec(prose)?.[1]);
  expect(median).toBeGreaterThan(dots[beyond - 1].medianRatio);
  expect(median).toBeLessThan(dots[beyond].medianRatio);
});

test("claims name their measure and their source", async ({ page, openFigure }) => {
  const first = await proseOf(page, "index");
  expect.soft(first).toContain("By our ratio, a matrix holds about as many memories");
  expect.soft(first).toContain("With 64 dimensions, in theory");
  expect.soft(await proseOf(page, "fine-print")).toContain("Every store’s capacity in theory");
  expect
    .soft(await proseOf(page, "fine-print"))
    .toContain("the simplest of three constructions by Garcia");
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 900 });
    const table = await openFigure("capacity-table");
    await expect(table.locator(".drawing")).toContainText("Capacity in theory");
  }
});

test("the README quotes the capacity of ReLU² that the table shows", async ({ openFigure }) => {
  const { stores } = await resultOf(await openFigure("capacity-table"));
  const { capacity } = stores.find(({ store }) => store === "relu2");
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  expect(readme).toContain(`about ${Number(capacity.toPrecision(2)).toLocaleString("en-GB")} and`);
});

test("the Gram figure shows its leak as a product, and owns up to a clean read", async ({
  openFigure,
}) => {
  const figure = await openFigure("gram-matrix", { "first-key": 20, "second-key": 80 });
  const drawing = figure.locator(".drawing");
  await expect(drawing).toContainText(
    /cos θ at 60°\s*0\.50\s*× length of value 2\s*1\.08\s*= length of the leak\s*0\.54/,
  );
  await setFigure(figure, { "second-key": 140, target: 2 });
  await expect(drawing).toContainText(/\|cos θ\| at 120°\s*0\.50\s*× length of value 1\s*1\.09/);

  const { leak, leaks } = await setFigure(figure, {
    pairs: 3,
    target: 1,
    "second-key": 110,
    "third-key": -70,
  });
  expect(leak).toBeCloseTo(0, 12);
  // Keys 2 and 3 lie on one line, so each returns the whole of the other's value.
  expect(leaks[1]).toBeCloseTo(Math.hypot(0.9, 0.55), 12);
  expect(leaks[2]).toBeCloseTo(Math.hypot(0.25, 1.05), 12);
  await expect(drawing).toContainText("Clean, but key 2 leaks");
  await expect(drawing).toContainText(
    /key 1\s*none\s*leak with key 2\s*1\.05\s*leak with key 3\s*1\.08/,
  );

  // Both keys on offer read cleanly, and only the third gives the store away.
  await setFigure(figure, { "third-key": 155, "third-value": "0,0" });
  await expect(drawing).toContainText("Clean, but key 3 leaks");
  await setFigure(figure, { "first-value": "1,0", "second-value": "1,0" });
  await expect(drawing).toContainText("Lucky values hide a leak");
  await expect(figure.locator(".description")).toContainText("Lucky values hide a leak");
  await setFigure(figure, { pairs: 2 });
  await expect(drawing).toContainText("Values and the read");
});
