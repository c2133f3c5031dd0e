import { layoutFaults } from "../../scripts/layout-faults.ts";
import { expect, resultOf, test } from "./support.ts";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

const LONG =
  "<b>a label</b> that is far too long for the drawing, and is still listed to its very end";
const KEYS = file("keys.csv", `name,x,y\neast,1.5,0\n"${LONG}",0,5.5\nwest,-1.5,0.1\n`);
const QUERIES = file(
  "queries.csv",
  "name,x,y\nup,0.1,1.5\nleft,2.5,-1.5\nright,2.5,0.5\nhigh,0.5,2.5\n",
);
const ANSWERS = file("answers.txt", "1\n2\n0\n1\n");

test("the lab takes queries and answers in turn, and a wrong file loses nothing", async ({
  page,
  openFigure,
}) => {
  const figure = await openFigure("key-lab");
  const give = (button, files) => figure.getByLabel(button).setInputFiles(files);
  const retrieval = async () => (await resultOf(figure)).report.retrieval;
  await give("Choose a file", KEYS);
  await expect(figure.getByLabel("What was read")).toContainText("keys.csv");
  const caveat = figure.getByText("not a measure of search quality");
  await expect(caveat).toBeVisible();
  await figure.getByText("Closest pairs in full").click();
  await expect(figure.getByRole("list", { name: "Closest pairs" })).toContainText(LONG);

  await give("Add queries", file("wide.csv", "1.5,2,3\n"));
  await expect(figure.getByRole("alert")).toContainText(
    /wide\.csv.*dim 3, but the keys have dim 2/,
  );
  // More queries than keys make sense only with their answers.
  await give("Add queries", QUERIES);
  await expect(figure.getByRole("alert")).toContainText("4 queries but 3 keys");
  await give("Add answers", ANSWERS);
  await expect(figure.locator(".drawing")).toContainText("4 queries among 3 keys");
  expect(await retrieval()).toMatchObject({
    top1: 0.75,
    confused: [{ queryLabel: "left", answerLabel: "west" }],
  });
  await expect(caveat).toBeHidden();
  expect(await figure.evaluate((element) => element.toCSV())).toMatch(
    /^confused,.*left,west,east,/m,
  );

  await give("Add query labels", file("names.txt", "only one\n"));
  await expect(figure.getByRole("alert")).toContainText("In the queries");
  await expect(figure.locator(".drawing")).toContainText("75.0%");
  await figure.getByRole("button", { name: "Remove queries" }).click();
  await expect.poll(retrieval).toBeNull();

  await give("Choose a file", [ANSWERS, QUERIES, KEYS]);
  await expect.poll(retrieval).toMatchObject({ top1: 0.75 });

  await figure.getByRole("button", { name: "Search example" }).click();
  await expect(figure.locator(".drawing")).toContainText("Search with fewer dimensions");
  await expect(figure.getByLabel("What was read")).toContainText("WordNet");
  await resultOf(figure);
  for (const width of [1100, 720, 320]) {
    await page.setViewportSize({ width, height: 900 });
    await expect.poll(() => figure.evaluate(layoutFaults)).toEqual([]);
  }
  await figure.getByRole("button", { name: "Stores", exact: true }).click();
  await expect(figure.locator(".drawing")).toContainText("Read with the queries");
});

test("files dropped on open keys join them, and every drop can be undone", async ({
  openFigure,
}) => {
  const figure = await openFigure("key-lab");
  const give = (...files) => figure.getByLabel("Choose a file").setInputFiles(files);
  const sample = (name) => `tests/fixtures/search/${name}`;
  const report = async () => (await resultOf(figure)).report;
  const press = (name) => figure.getByRole("button", { name }).click();
  for (const name of ["corpus.jsonl", "queries.jsonl", "qrels-several.tsv"]) {
    await give(sample(name));
    await resultOf(figure);
  }
  await expect.poll(report).toMatchObject({ count: 80, retrieval: { top1: 0.8 } });
  await expect(figure.locator(".drawing text").first()).toContainText("an answer for 80.0%");

  await give(sample("packed-bits.npy"));
  await expect(figure.getByRole("alert")).toContainText("packed bits");
  await expect(figure.getByRole("button", { name: "Remove queries" })).toBeVisible();
  await expect(figure.getByLabel("Role of embedding")).toBeVisible();
  await press("Packed bits");
  await expect.poll(report).toMatchObject({ dim: 64, retrieval: null });
  await press("Back to corpus.jsonl");
  await expect.poll(report).toMatchObject({ dim: 16, retrieval: { top1: 0.8 } });
  await press("Take queries.jsonl as keys");
  await expect.poll(report).toMatchObject({ count: 30, retrieval: null });
});

test("mm-accuracy's dots follow its lines, and its capacity grows with the parameters", async ({
  openFigure,
}) => {
  const { points, widths, requiredDim, requiredNumbers } = await resultOf(
    await openFigure("accuracy"),
  );
  expect(points.length).toBeGreaterThan(10);
  for (const { accuracy, accuracyError, expectedAccuracy } of points)
    expect(Math.abs(accuracy - expectedAccuracy)).toBeLessThan(4 * accuracyError + 0.01);
  const [narrow, wide] = [64, 256].map((dim) => widths.find((width) => width.dim === dim));
  expect(wide.measuredCapacity / narrow.measuredCapacity).toBeGreaterThan(12);
  expect(wide.ratioCapacity / narrow.ratioCapacity).toBeCloseTo(4, 0);
  expect([requiredDim, requiredNumbers]).toEqual([992, 992 ** 2]);
});
