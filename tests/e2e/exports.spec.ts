/** What pictures and tables say about themselves. */
import { readFile } from "node:fs/promises";
import { layoutFaults } from "../../scripts/layout-faults.ts";
import { npyBytes } from "../unit/key-files.ts";
import { ARTICLE_FONT, exportsOf, inWideFont, parse } from "./figure-checks.ts";
import { borrow, OTHER_BROWSERS } from "./other-browsers.ts";
import { expect, resultOf, setFigure, test } from "./support.ts";

for (const { name, packages, path, open } of OTHER_BROWSERS) {
  test(`labels of several spans stay apart in a wide font, in ${name} @all`, async ({ site }) => {
    test.skip(!path && !process.env.CI, `Needs ${name}: apt-get install ${packages}`);
    const names = ["capacity-table", "recall-bars", "dual-basis"];
    const browser = await borrow(open, path);
    try {
      await browser.goto(`${site}/blank.html`);
      const exportOne = async ([name, font, exportsOf]) => {
        const figure = document.createElement(`mm-${name}`);
        document.querySelector("main").replaceChildren(figure);
        return await (0, eval)(exportsOf)(figure, font);
      };
      for (const name of names) {
        const { pictures } = await browser.evaluate(exportOne, [
          name,
          ARTICLE_FONT,
          `(${exportsOf})`,
        ]);
        const { faults } = await browser.evaluate(inWideFont, [pictures, `(${layoutFaults})`]);
        expect(faults, name).toEqual([]);
      }
    } finally {
      await browser.close();
    }
  });
}

/** Runs in the page: for each line under the drawing, its text and where the PNG's ink ends. */
async function legendOf(figure) {
  const svg = new DOMParser().parseFromString(figure.toSVG(), "image/svg+xml");
  const image = await createImageBitmap(await figure.toPNG());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return [...svg.querySelectorAll("svg > g + g > text")].map((line) => {
    const { e: left, f: top } = line.parentNode.transform.baseVal[0].matrix;
    const y = 2 * (top + Number(line.getAttribute("y")) - 3);
    const row = context.getImageData(0, Math.round(y), image.width, 1).data;
    const inked = row.findLastIndex((level) => level < 200) / 4 / 2 - left;
    return { text: line.textContent, filled: inked / line.getAttribute("textLength") };
  });
}

test("a picture spells out the settings that apply, as PNG too", async ({ openFigure }) => {
  const figure = await openFigure("recall-bars", { store: "relu2", memories: 3000, dim: 16 });
  const lines = await figure.evaluate(legendOf);
  expect(lines.map(({ text }) => text)).toEqual([
    "The weight of every memory in one recall",
    "Store: ReLU² · Memories M: 3,000 · Key dimension d: 16 · Seed: 0",
  ]);
  for (const { filled } of lines) expect(filled).toBeCloseTo(1, 1);
  await setFigure(figure, { store: "softmax" });
  expect((await figure.evaluate(legendOf))[1].text).toContain("Sharpness β: 4 (automatic)");
});

test("superposition's table holds the layer on show beside the chart's rows", async ({
  openFigure,
}) => {
  const figure = await openFigure("superposition", {
    mode: "unit-per-fact",
    memories: 40,
    fact: 3,
  });
  const { sweep, recalled, activations } = await resultOf(figure);
  const { data } = parse(await figure.evaluate((element) => element.toCSV()));
  expect(data.map((row) => Number(row.facts_held))).toEqual(sweep.map(({ held }) => held));
  expect(Number(data[0].layer_recalled)).toBe(Math.round(40 * recalled));
  expect(JSON.parse(data[0].layer_missed_facts)).toHaveLength(Math.round(40 * (1 - recalled)));
  expect(JSON.parse(data[0].layer_activations)).toEqual(activations);
});

test("a part of a figure has its own title and caption, everywhere", async ({ openFigure }) => {
  const figure = await openFigure("fact-tensor", { show: "argmax" });
  const title = "Argmax raises a matrix’s rank";
  const lines = await figure.evaluate(legendOf);
  expect(lines.map(({ text }) => text)).toEqual([title, "Vectors: 8"]);
  for (const role of ["group", "img"])
    await expect(figure.getByRole(role, { name: title })).toBeVisible();
  await expect(figure.locator(".caption")).toContainText("round a circle");
  await figure.getByRole("button", { name: "Full screen" }).click();
  await expect(figure.getByText(title)).toBeVisible();
});

const press = (figure, name) => figure.getByRole("button", { name, exact: true }).click();

async function download(figure, ...presses) {
  const started = figure.page().waitForEvent("download");
  for (const name of presses) await press(figure, name);
  const file = await started;
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

/** Runs in the page: presses buttons within one task, so that no result can come between them. */
function pressAtOnce(figure, names) {
  for (const name of names) {
    const buttons = [...figure.shadowRoot.querySelectorAll("button")];
    buttons.find((button) => (button.ariaLabel ?? button.textContent.trim()) === name).click();
  }
  return figure.shadowRoot.querySelector(".menu [role=status]")?.textContent;
}

test("a download waits for the run, says when it is partial, and is never empty", async ({
  page,
  openFigure,
}) => {
  const figure = await openFigure("width-budget", { seeds: 1 });
  const files = [];
  page.on("download", (file) => files.push(file.suggestedFilename()));
  await press(figure, "Reset");
  await resultOf(figure);
  await press(figure, "Share and export");
  await press(figure, "Download CSV");
  await expect(figure.getByText("Nothing to save")).toBeVisible();

  const twice = ["Train", "Download CSV", "Download CSV"];
  const waited = download(figure);
  expect(await figure.evaluate(pressAtOnce, twice)).toContain("Waiting for the result");
  const { data } = parse((await waited).text);
  expect(data).toHaveLength((await resultOf(figure)).runs.length);
  expect(data[0].figure_partial).toBe("false");

  // Pausing closes the menu, and the reader must still be told.
  await setFigure(figure, { seeds: 10 });
  await press(figure, "Train");
  const paused = await download(figure, "Share and export", "Download SVG", "Pause");
  expect(paused.text).toContain("(partial result)");
  await expect(figure.getByText("It is partial")).toBeVisible();
  expect(files).toEqual(["width-budget.csv", "width-budget-partial.svg"]);
});

test("the key lab's downloads name the file and settings, and own up to a stop", async ({
  openFigure,
}) => {
  const figure = await openFigure("key-lab", { treatment: "centred" });
  let state = 1;
  const noise = new Uint8Array(400 * 2048 * 8).map(() => (state = (state * 48271) % 2147483647));
  const header = "{'descr': '|i1', 'fortran_order': False, 'shape': (400, 2048, 8)}";
  const buffer = Buffer.from(npyBytes(header, noise));
  await figure
    .getByLabel("Choose a file")
    .setInputFiles({ name: "cache.npy", mimeType: "", buffer });
  await expect(figure.getByRole("button", { name: "Slice 1", exact: true })).toBeVisible();
  await press(figure, "Stop");

  const json = await download(figure, "Share and export", "Download JSON");
  await expect(figure.getByText("It is partial")).toBeVisible();
  expect(JSON.parse(json.text)).toMatchObject({
    slices: (await resultOf(figure)).slices,
    figure: {
      title: expect.stringContaining("keys"),
      partial: true,
      settings: { treatment: "centred" },
      source: "cache.npy, slice 0",
    },
  });
  const csv = await download(figure, "Download CSV");
  expect(parse(csv.text).data[0]).toMatchObject({ file: "cache.npy", figure_partial: "true" });
});
