import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { layoutFaults } from "../../scripts/layout-faults.ts";
import { EXPECTED, fixturePath, npyBytes } from "../unit/key-files.ts";
import { expect, resultOf, setFigure, test } from "./support.ts";

const choose = (figure, files) => figure.getByLabel("Choose a file").setInputFiles(files);
const ratioOf = ({ stores }, name) => stores.find(({ store }) => store === name).ratio;

function expectRatios(report, reference) {
  for (const [store, ratio] of Object.entries(reference)) {
    expect(Math.abs(ratioOf(report, store) / Number(ratio) - 1), store).toBeLessThan(1e-3);
  }
}

async function paste(figure, text) {
  const opener = figure.getByRole("button", { name: "Paste", expanded: false });
  if (await opener.count()) await opener.click();
  await figure.getByLabel("Keys, one a row").fill(text);
  await figure.getByRole("button", { name: "Measure these keys" }).click();
}

test("the lab's own page opens on the sample, which centring and whitening spread out", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/key-lab.html`);
  const figure = page.locator("mm-key-lab");
  const { treatments, closestLabels } = await resultOf(figure);
  await expect(figure.getByLabel("What was read")).toContainText(
    /float16, shape \[800, 64\].*GPT-2/s,
  );
  expect(treatments.centred.effectiveDim).toBeGreaterThan(2 * treatments.raw.effectiveDim);
  expect(treatments.whitened.effectiveDim).toBeGreaterThan(treatments.centred.effectiveDim);
  await figure.getByRole("button", { name: "Pairs", exact: true }).click();
  await expect(figure.locator(".drawing")).toContainText(closestLabels[0][0]);

  await figure.getByRole("button", { name: "Whitened" }).click();
  expect((await resultOf(figure)).report).toEqual(treatments.whitened);
  await expect(figure.locator(".drawing")).toContainText("centred and whitened");
});

test("without its data, the lab says that its sample is random", async ({ page, openFigure }) => {
  await page.route("**/data/words/*", (route) => route.abort());
  const figure = await openFigure("key-lab");
  await expect(figure.getByLabel("What was read")).toContainText("these are random keys");
  expect((await resultOf(figure)).report.count).toBe(800);
});

test("a dropped file and its labels are measured without a request, and export", async ({
  page,
  openFigure,
}) => {
  const figure = await openFigure("key-lab");
  const requests = [];
  page.on(
    "request",
    (request) => request.url().startsWith("blob:") || requests.push(request.url()),
  );
  const names = ["labels.txt", "keys-deflated.npz"];
  const files = await Promise.all(
    names.map(async (name) => [name, [...(await readFile(fixturePath(name)))]]),
  );
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, files);
  await figure.locator(".stage").dispatchEvent("drop", { dataTransfer });

  const result = await resultOf(figure);
  expect(result.file).toMatchObject({ name: "keys-deflated.npz", type: "float64", shape: [12, 4] });
  expectRatios(result.report, EXPECTED.ratios.keys);
  const { first, second } = result.report.closestPairs[0];
  expect(result.closestLabels[0]).toEqual([EXPECTED.words[first], EXPECTED.words[second]]);

  await figure.getByRole("button", { name: "Share and export" }).click();
  const download = page.waitForEvent("download");
  await figure.getByRole("button", { name: "Download JSON" }).click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8"))).toEqual({
    ...result,
    figure: expect.objectContaining({ partial: false }),
  });
  expect(requests).toEqual([]);
});

test("a checkpoint lists its tensors, transposes, and reports each slice alone", async ({
  openFigure,
}) => {
  const figure = await openFigure("key-lab");
  await choose(figure, fixturePath("model.safetensors"));
  await expect(figure.getByRole("alert")).toContainText("3 tensors of keys. Choose one");

  await figure.getByLabel("Tensor").selectOption("cache [2, 3, 10, 4] float64");
  const { slices } = await resultOf(figure);
  expect(slices).toHaveLength(6);
  slices.forEach((slice, at) => expectRatios(slice, EXPECTED.ratios.cache[at]));
  await figure.getByRole("button", { name: "Slice 1,2" }).click();
  expectRatios((await resultOf(figure)).report, EXPECTED.ratios.cache[5]);

  await figure.getByLabel("Tensor").selectOption("mlp [4, 12] float64");
  await figure.getByLabel("Transpose").check();
  expectRatios((await resultOf(figure)).report, EXPECTED.ratios.keys);
  await expect(figure.getByRole("table")).toHaveCount(0);

  await figure.getByLabel("Add labels").setInputFiles(fixturePath("labels.txt"));
  expect((await resultOf(figure)).closestLabels).toHaveLength(10);

  await figure.getByRole("button", { name: "Remove labels" }).click();
  await figure.getByLabel("Transpose").uncheck();
  await figure.getByLabel("Pattern").fill("*m*");
  await figure.getByLabel("Pattern").press("Enter");
  await figure.getByRole("button", { name: "Tensor embedding" }).click();
  const matches = await resultOf(figure);
  expect(matches.slices.map(({ tensor }) => tensor)).toEqual(["embedding", "mlp"]);
  expectRatios(matches.slices[0], EXPECTED.ratios.keys);
});

test("bad input names its row, and leaves the last result and the text in place", async ({
  openFigure,
}) => {
  const figure = await openFigure("key-lab");
  const before = await resultOf(figure);
  const text = "a,0.5,1.5\nb,NaN,0.5\nc,1.5,2.5";
  await paste(figure, text);
  await expect(figure.getByRole("alert")).toContainText('Pasted text: Row 2, column 2 is "NaN"');
  await expect(figure.getByRole("alert")).toBeInViewport();
  expect(await figure.evaluate((element) => element.result)).toEqual(before);
  await expect(figure.getByLabel("Keys, one a row")).toHaveValue(text);

  await figure.getByRole("button", { name: "Sample" }).click();
  expect(await resultOf(figure)).toEqual(before);
  await expect(figure.getByRole("alert")).toHaveCount(0);
});

test("labels stay text in the page and in exports", async ({ openFigure }) => {
  const figure = await openFigure("key-lab");
  await paste(figure, "<img src=x>\t0.5\t1.5\n=1+1\t0.5\t1.25\n\u001b[2J\uffff\t-1.5\t0.5");
  expect((await resultOf(figure)).closestLabels[0]).toEqual(["<img src=x>", "=1+1"]);
  await setFigure(figure, { chart: "pairs" });
  await expect(figure.locator(".drawing")).toContainText("<img src=x>");
  await expect(figure.locator("img")).toHaveCount(0);

  const { data } = Papa.parse(await figure.evaluate((element) => element.toCSV()), {
    header: true,
  });
  expect(data.find(({ record }) => record === "pair")).toMatchObject({
    first_label: "<img src=x>",
    second_label: "'=1+1",
  });
  const parsed = (element) =>
    new DOMParser()
      .parseFromString(element.toSVG(), "image/svg+xml")
      .querySelector("parsererror, img");
  expect(await figure.evaluate(parsed)).toBeNull();
});

test("on a phone, sentences that start alike are still told apart", async ({
  page,
  openFigure,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const figure = await openFigure("key-lab");
  const start = "Represent this sentence for searching relevant passages: the price of";
  await paste(figure, `${start} tea\t0.5\t1.5\n${start} rice\t0.5\t1.25\nother\t-1.5\t0.5`);
  await setFigure(figure, { chart: "pairs" });
  await expect(figure.locator(".drawing")).toContainText(/of\stea[^]*of\srice/);
});

test("long work shows progress, stops, and can be taken up again", async ({ openFigure }) => {
  const figure = await openFigure("key-lab");
  let state = 1;
  const noise = new Uint8Array(400 * 2048 * 8).map(() => (state = (state * 48271) % 2147483647));
  const header = "{'descr': '|i1', 'fortran_order': False, 'shape': (400, 2048, 8)}";
  const buffer = Buffer.from(npyBytes(header, noise));
  await choose(figure, { name: "cache.npy", mimeType: "", buffer });
  await expect(figure.getByRole("button", { name: "Slice 1", exact: true })).toBeVisible({
    timeout: 60_000,
  });
  await expect(figure.getByRole("progressbar")).toBeAttached();

  await figure.getByRole("button", { name: "Stop" }).click();
  const measured = (await resultOf(figure)).slices.length;
  expect(measured).toBeLessThan(400);
  await expect(figure).toContainText(`${measured} of 400 slices`);
  await figure.getByRole("button", { name: "Measure again" }).click();
  await expect(figure.getByRole("button", { name: `Slice ${measured}`, exact: true })).toBeAttached(
    { timeout: 60_000 },
  );
});

test("on a phone, every chart draws cleanly, even for two perpendicular keys", async ({
  page,
  openFigure,
}) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const figure = await openFigure("key-lab");
  for (const text of [undefined, "1,0\n0,1"]) {
    if (text) await paste(figure, text);
    for (const chart of ["capacity", "curves", "spread", "spectrum", "pairs"]) {
      await setFigure(figure, { chart });
      expect.soft(await figure.evaluate(layoutFaults), chart).toEqual([]);
    }
  }
});

test("a table shows how it was read, asks when that is unclear, and takes the answer", async ({
  page,
  openFigure,
}) => {
  const figure = await openFigure("key-lab");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const open = (name) => choose(figure, fixturePath(`../embeddings/${name}`));
  const expectTrueKeys = async () =>
    expect((await resultOf(figure)).report.effectiveDim).toBeCloseTo(16.34, 2);

  await open("score-column.csv");
  await expectTrueKeys();
  await expect(figure.getByLabel("Role of score")).toHaveValue("out");
  await figure.getByLabel("Role of score").selectOption("key");
  await expect(figure.getByLabel("What was read")).toContainText(/^\s*Warning.*"score"\), holds/);

  await open("unnamed-class-column.csv");
  await expect(figure.getByRole("alert")).toContainText("Column 17 may not be part of the key");
  await figure.getByLabel("Role of Column 17").selectOption("labels");
  await expectTrueKeys();
  await expect(figure.getByLabel("Key columns")).toHaveValue("1-16");

  expect(requests.filter((url) => url.includes("parquet"))).toEqual([]);
  await open("embeddings.parquet");
  await expect(figure.getByLabel("What was read")).toContainText("embeddings.parquet: Parquet");
  await expectTrueKeys();
  expect(requests.filter((url) => url.includes("parquet"))).toHaveLength(1);

  await open("one-empty-head.npy");
  await expect(figure.getByRole("row", { name: /^1 Empty/ })).toBeVisible();
  await expect(figure.getByRole("button", { name: "Slice 2" })).toBeVisible();
});
