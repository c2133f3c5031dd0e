import { dragSlider, expect, resultOf, test } from "./support.ts";

// The ratio of 64 queries is within about 3% of theory, and least squares' is exact to 1%.
// A quarter more or fewer memories moves it by 12%.
const CROSSINGS = [
  ["Outer product", 65],
  ["Least squares", 128],
  ["ReLU²", 2817],
  ["Softmax", 1_272_264],
];

test("dragging M in the article fills each store until its ratio crosses 1", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/#figure=recall-bars&show=all`);
  const figure = page.locator("#recall-bars mm-recall-bars");
  await resultOf(figure);
  for (const [store, capacity] of CROSSINGS) {
    await figure.getByRole("button", { name: store, exact: true }).click();
    const before = await dragSlider(figure, "memories", 0.8 * capacity);
    expect(before.ratio, store).toBeLessThan(1);
    expect(before.ratio, store).toBeGreaterThan(0.7);
    await expect(figure.locator(".drawing")).toContainText("Signal wins");
    const after = await dragSlider(figure, "memories", 1.25 * capacity);
    expect(after.ratio, store).toBeGreaterThan(1);
    expect(after.ratio, store).toBeLessThan(1.3);
    expect(Math.round(after.capacity)).toBe(capacity);
    await expect(figure.locator(".drawing")).toContainText("Interference wins");
  }
});

test("new keys change the measurement but not the theory", async ({ openFigure }) => {
  const figure = await openFigure("recall-bars");
  const first = await resultOf(figure);
  await figure.getByRole("button", { name: "New keys" }).click();
  const second = await resultOf(figure);
  expect(second.ratio).not.toBe(first.ratio);
  expect(second.expectedRatio).toBe(first.expectedRatio);
});

test("merging columns for a phone loses no outlier", async ({ page, openFigure }) => {
  await page.setViewportSize({ width: 320, height: 660 });
  const figure = await openFigure("recall-bars", { memories: 100000 });
  const rows = (await figure.evaluate((element) => element.toCSV())).trim().split("\n").slice(1);
  const cells = rows.map((row) => row.split(",").map(Number));
  expect([cells[0][0], cells.at(-1)[1]]).toEqual([1, 100000]);
  const drawn = await figure.locator(".drawing").evaluate((drawing) => {
    const [bars, , target] = [...drawing.querySelectorAll(":scope > path")].map((path) =>
      path.getBBox(),
    );
    return (target.y + target.height - bars.y) / target.height;
  });
  expect(drawn).toBeCloseTo(Math.max(...cells.map((row) => row[3])), 2);
});

test("the curves are measured to 2²¹, and a key or a pointer reads a value", async ({
  page,
  openFigure,
}) => {
  const figure = await openFigure("capacity-curve");
  const { reached, points, capacities } = await resultOf(figure);
  expect(reached).toBe(2 ** 21);
  capacities.forEach(({ measured }, i) =>
    expect(Math.abs(measured / CROSSINGS[i][1] - 1)).toBeLessThan(0.15),
  );
  const exact = points.filter(({ store, ratio }) => store === "least-squares" && ratio === 0);
  expect(exact.at(-1).memories).toBe(64);
  await expect(figure.locator(".drawing")).toContainText("exactly 0");

  await figure.locator(".reader").focus();
  await page.keyboard.press("End");
  await expect(figure.locator(".tip")).toContainText(
    /Softmax, 2\.1 million memories\s+Measured 1\.2\d, theory 1\.28/,
  );
  const dot = await figure.locator(".cursor circle").boundingBox();
  await page.keyboard.press("Escape");
  await expect(figure.locator(".tip")).toBeHidden();
  await page.mouse.move(dot.x + 4, dot.y + 4);
  await expect(figure.locator(".tip")).toContainText("Softmax, 2.1 million");

  await figure.getByRole("button", { name: "Softmax" }).click();
  expect((await resultOf(figure)).capacities.map(({ store }) => store)).not.toContain("softmax");
});
