import Papa from "papaparse";
import { dragSlider, expect, press, resultOf, setFigure, test } from "./support.ts";

const stepOf = (figure) => figure.evaluate((element) => element.result.step);

test("superposition: training holds sixteen facts a unit, and one unit each holds one @all", async ({
  openFigure,
}) => {
  const figure = await openFigure("superposition");
  const trained = await resultOf(figure);
  expect(trained.recalled).toBeGreaterThanOrEqual(0.99);
  expect(trained.firing).toBeCloseTo(0.5, 1);
  const { held, parameters } = trained.sweep.findLast(({ mode }) => mode === "trained");
  expect((4 * held) / parameters).toBeGreaterThan(1.8);

  await press(figure, "Train");
  await expect.poll(() => stepOf(figure)).toBeLessThan(500);
  const watched = await resultOf(figure);
  expect(watched.recalled).toBe(trained.recalled);
  expect(watched.sweep.findLast(({ mode }) => mode === "trained").held).toBeGreaterThan(1.7 * held);

  await press(figure, "One unit each");
  expect((await resultOf(figure)).recalled).toBe(32 / 512);
  await figure.locator(".reader").focus();
  for (const key of ["Home", "ArrowRight", "Enter"]) await figure.page().keyboard.press(key);
  await expect(figure).toHaveAttribute("fact", "2");
  const { activations } = await resultOf(figure);
  expect(activations.flatMap((value, unit) => (value > 0 ? [unit] : []))).toEqual([1]);
  expect((await dragSlider(figure, "units", 64)).recalled).toBe(64 / 512);
});

test.describe("the fact tensor", () => {
  test("has bounds that follow the table as it is typed", async ({ openFigure }) => {
    const figure = await openFigure("fact-tensor");
    const animals = await resultOf(figure);
    expect(animals).toMatchObject({ facts: 8, lowerBound: 3, upperBound: 4 });
    expect(animals.terms).toHaveLength(3);
    await figure.getByRole("textbox").press("Control+End");
    await figure.page().keyboard.type("\neel, sleeps in, pond");
    expect(await resultOf(figure)).toMatchObject({ facts: 9, lowerBound: 4, upperBound: 5 });
  });

  test("takes a spreadsheet's file, keeps its words as text, and hands it to the layer", async ({
    openFigure,
    page,
  }) => {
    const figure = await openFigure("fact-tensor");
    const rows = ["My facts", "", "subject;predicate;object", '猫;"is; was";<img src=x>'];
    const buffer = Buffer.from(`\ufeff${[...rows, '=1+1;"is; was";ñu'].join("\r\n")}`);
    await figure
      .locator("input[type=file]")
      .setInputFiles({ name: "facts.csv", mimeType: "text/csv", buffer });
    await expect(figure).toHaveAttribute("facts", "yours");
    expect((await resultOf(figure)).facts).toBe(2);
    await expect(figure.locator("img")).toHaveCount(0);
    const { data } = Papa.parse(await figure.evaluate((element) => element.toCSV().trim()));
    const facts = data.filter((row) => row[data[0].indexOf("record")] === "fact");
    expect(facts.map((row) => row.at(-1))).toEqual(["facts.csv", "facts.csv"]);
    expect(facts.map((row) => row.slice(0, 3))).toEqual([
      ["猫", "is; was", "<img src=x>"],
      ["'=1+1", "is; was", "ñu"],
    ]);

    await figure.evaluate((element) =>
      element.insertAdjacentHTML("afterend", '<mm-fact-training facts="yours"></mm-fact-training>'),
    );
    const layer = await resultOf(page.locator("mm-fact-training"));
    expect(layer).toMatchObject({ facts: 2, recalled: 1 });
    expect(layer.answers[0].object).toBe("<img src=x>");
  });

  test("names a clash or a limit, and loses neither the text nor the picture", async ({
    openFigure,
  }) => {
    const figure = await openFigure("fact-tensor");
    const crowd = Array.from({ length: 300 }, (_, i) => `s${i}, p, o`).join("\n");
    for (const [text, message] of [
      ["a, b, c\nd, e, f\na, b, z", /1 and 3/],
      [crowd, /256/],
    ]) {
      await figure.getByRole("textbox").fill(text);
      await expect(figure.getByRole("alert")).toContainText(message);
      await expect(figure.getByRole("textbox")).toHaveValue(text);
      expect(await figure.evaluate((element) => element.result.facts)).toBe(8);
    }
  });
});

test.describe("training an attention layer", () => {
  test("runs, pauses, resumes and resets", async ({ openFigure, page }) => {
    const figure = await openFigure("fact-training");
    const unwatched = await resultOf(figure);
    expect(unwatched).toMatchObject({ facts: 320, layerBound: 32, lowerBound: 80, step: 1000 });
    expect(unwatched.recalled).toBeGreaterThanOrEqual(0.9);

    await press(figure, "Reset");
    const untrained = await resultOf(figure);
    expect(untrained.step).toBe(0);
    expect(untrained.recalled).toBeLessThan(0.1);

    await press(figure, "Train");
    await expect.poll(() => stepOf(figure)).toBeGreaterThan(0);
    await press(figure, "Pause");
    await page.waitForTimeout(300);
    const paused = await stepOf(figure);
    await page.waitForTimeout(300);
    expect(await stepOf(figure)).toBe(paused);
    expect(paused).toBeLessThan(1000);
    await press(figure, "Resume");
    expect(await resultOf(figure)).toEqual(unwatched);
  });

  test("splits each logit into parts whose sum gives its probability", async ({ openFigure }) => {
    const figure = await openFigure("fact-training", { facts: "countries" });
    await figure.getByLabel("The subject to ask about").selectOption("Germany");
    await figure.getByLabel("The predicate to ask about").selectOption("speaks");
    const [first, second] = (await resultOf(figure)).answers;
    expect(first.object).toBe("German");
    const logit = ({ direct, heads }) => heads.reduce((a, b) => a + b, direct);
    expect(logit(first) - logit(second)).toBeCloseTo(
      Math.log(first.probability / second.probability),
      2,
    );
  });

  test("with autorun is computing until the last step", async ({ openFigure }) => {
    const figure = await openFigure("fact-training", { autorun: "", "qk-dim": 8, "vo-dim": 1 });
    const { step, recalled } = await figure.evaluate((element) => element.result);
    expect(step).toBe(1000);
    expect(recalled).toBeLessThan(0.85);
  });
});

test("width budget: values beat queries at equal parameters, and rank is no ceiling", async ({
  openFigure,
}) => {
  const figure = await openFigure("width-budget", { autorun: "", seeds: 2 });
  const { runs } = await resultOf(figure);
  expect(runs).toHaveLength(32);
  const cell = (qk, vo) => runs.filter(({ qkDim, voDim }) => qkDim === qk && voDim === vo);
  cell(1, 8).forEach((run, i) => {
    expect(run.parameters).toBe(cell(8, 1)[i].parameters);
    expect(run.recalled).toBeGreaterThan(cell(8, 1)[i].recalled);
  });

  const growing = (await setFigure(figure, { view: "ranks", seeds: 1 })).runs;
  const beyond = growing.filter(({ lowerBound, layerBound }) => lowerBound > layerBound);
  expect(Math.max(...beyond.map(({ confident }) => confident))).toBeGreaterThan(0.95);
});
