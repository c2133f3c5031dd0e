/** What the reader made is kept, and a refused file changes nothing. */
import { readFileSync } from "node:fs";
import { fixturePath, npyBytes } from "../unit/key-files.ts";
import { drop, expect, press, resultOf, shared, test } from "./support.ts";

const MINE = "Al, likes, tea\nBo, likes, jam";
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const table = (figure) => figure.getByRole("textbox", { name: "Facts, one a row" });

test.describe("a table of facts", () => {
  test("outlasts typing in an example, a copy of one, a file and a reload", async ({
    openFigure,
    page,
  }) => {
    let figure = await openFigure("fact-tensor");
    await table(figure).fill(MINE);
    await press(figure, "Animals");
    await expect(table(figure)).toHaveValue(/^owl/);
    await table(figure).press("x");
    await press(figure, "Yours");
    await expect(table(figure)).toHaveValue(MINE);

    await press(figure, "Animals");
    await expect(table(figure)).toHaveValue(/^owl/);
    await press(figure, "Edit this one");
    await table(figure).press("Control+End");
    await page.keyboard.type("s");
    await expect(table(figure)).toHaveValue(/woods$/);
    await drop(figure.locator(".stage"), { "one.csv": "a,b,c" });
    await expect(table(figure)).toHaveValue("a,b,c");

    figure = await openFigure("fact-tensor", { facts: "yours" });
    for (const text of [/woods$/, MINE, "a,b,c"]) {
      await press(figure, "Bring back earlier table");
      await expect(table(figure)).toHaveValue(text);
    }
    await table(figure).fill("");
    await press(figure, "Forget all");
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test("is there after a reload of the article, and in another tab", async ({ page, site }) => {
    await page.goto(`${site}/trained-keys.html#figure=fact-tensor`);
    const figure = page.locator("#fact-tensor > mm-fact-tensor");
    await resultOf(figure);
    await table(figure).fill(MINE);
    await expect(page).toHaveURL(/facts=yours/);
    await page.reload();
    expect((await resultOf(figure)).facts).toBe(2);
    await expect(table(figure)).toHaveValue(MINE);

    const other = await page.context().newPage();
    await other.goto(`${site}/embed.html?figure=fact-tensor&facts=yours`);
    await table(other).fill(`${MINE}\nCy, likes, pie`);
    await expect(table(figure)).toHaveValue(/pie$/);
  });

  test("opens as version 1 saved it, and survives a damaged or refusing store", async ({
    openFigure,
    page,
  }) => {
    const save = (text) =>
      page.evaluate((text) => localStorage.setItem("matrix-memory:facts:1", text), text);
    await openFigure("fact-tensor");
    await save('["a, b, c\\nd, e, f", "x, y, z"]');
    expect((await resultOf(await openFigure("fact-tensor", { facts: "yours" }))).facts).toBe(2);
    await save('{"text": 3}');
    const figure = await openFigure("fact-tensor", { facts: "yours" });
    expect((await resultOf(figure)).facts).toBe(8);

    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("Full");
      };
    });
    await table(figure).fill(MINE);
    expect((await resultOf(figure)).facts).toBe(2);
    await expect(figure.locator(".notice")).toContainText("will not keep your facts");
  });

  test("takes a typed row under rows from a spreadsheet", async ({ openFigure, page }) => {
    const figure = await openFigure("fact-tensor");
    await table(figure).fill("Al\tlikes\ttea\nBo\tlikes\tjam\nCy\tlikes\tpie");
    await page.keyboard.type("\nDi, likes, milk");
    expect((await resultOf(figure)).facts).toBe(4);
  });

  test("says how it was read, and keeps the reader's other choice", async ({ openFigure }) => {
    let figure = await openFigure("fact-tensor");
    await table(figure).fill("Country,Capital,Currency\nFrance,Paris,Euro\nJapan,Tokyo,Yen");
    await expect(figure).toContainText("4 facts, such as France → Capital → Paris");
    await figure.getByLabel("How the table is read").selectOption("header");
    expect((await resultOf(figure)).facts).toBe(2);
    figure = await openFigure("fact-tensor", { facts: "yours" });
    await expect(figure.getByLabel("How the table is read")).toHaveValue("header");
  });

  test("still trains after a wrong file, and leaves a run on other facts alone", async ({
    openFigure,
    page,
  }) => {
    const figure = await openFigure("fact-tensor");
    await figure.evaluate((element) =>
      element.insertAdjacentHTML("afterend", '<mm-fact-training facts="yours"></mm-fact-training>'),
    );
    const layer = page.locator("mm-fact-training");
    await table(figure).fill(MINE);
    for (const files of [{ "cat.png": PNG }, { "clash.csv": "a,b,c\na,b,d" }]) {
      await drop(table(figure), files);
      await expect(figure.getByRole("alert")).toContainText(Object.keys(files)[0]);
      await expect(table(figure)).toHaveValue(MINE);
      expect(await resultOf(layer)).toMatchObject({ facts: 2, recalled: 1 });
    }

    await drop(layer.locator(".stage"), { "three.csv": "a,b,c\nd,b,e\nf,b,g" });
    expect((await resultOf(layer)).facts).toBe(3);
    await press(layer, "Random");
    await press(layer, "Reset");
    await table(figure).fill(MINE);
    expect((await resultOf(layer)).step).toBe(0);
  });

  test("has its error beside it on a phone", async ({ openFigure, page }) => {
    await page.setViewportSize({ width: 390, height: 420 });
    const figure = await openFigure("fact-tensor");
    await table(figure).fill("a, b, c\nd, e");
    await expect(figure.getByRole("alert")).toContainText("Row 2 has no object");
    await expect(figure.getByRole("alert")).toBeInViewport({ ratio: 1 });
    await expect(table(figure)).toBeInViewport();
  });
});

test.describe("the key lab", () => {
  test("keeps a cache's table and treatments through refused files", async ({ openFigure }) => {
    const figure = await openFigure("key-lab");
    const checkpoint = { "model.safetensors": readFileSync(fixturePath("model.safetensors")) };
    await drop(figure.locator(".stage"), checkpoint);
    await figure.getByLabel("Tensor").selectOption("cache [2, 3, 10, 4] float64");
    const before = await resultOf(figure);
    for (const files of [{ "cat.png": PNG }, { "holes.csv": "1,2\nNaN,3\n4,5" }]) {
      await drop(figure.locator(".stage"), files);
      await expect(figure.getByRole("alert")).toContainText(Object.keys(files)[0]);
      await expect(figure.getByRole("button", { name: "Slice 1,2" })).toBeVisible();
      await expect(figure.getByLabel("Tensor")).toHaveValue(/cache/);
      expect(await resultOf(figure)).toEqual(before);
    }
    await press(figure, "Whitened");
    expect((await resultOf(figure)).report).toEqual(before.treatments.whitened);
    await expect(figure.getByRole("alert")).toHaveCount(0);
  });

  test("offers to transpose a file that it refuses for its shape", async ({ openFigure }) => {
    const figure = await openFigure("key-lab");
    const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 4200)}";
    const numbers = new Uint8Array(3 * 4200).map((_, at) => 1 + ((at * at) % 251));
    await drop(figure.locator(".stage"), { "wide.npy": npyBytes(header, numbers) });
    await expect(figure.getByRole("alert")).toContainText("Transposing it would fit");
    await figure.getByLabel("Transpose").click();
    expect((await resultOf(figure)).report).toMatchObject({ count: 4200, dim: 3 });
  });

  test("shows the sample for a phrase, and keeps the reader's file", async ({ page, site }) => {
    await page.goto(`${site}/trained-keys.html#figure=key-lab`);
    const figure = page.locator("mm-key-lab");
    const sample = await resultOf(figure);
    await drop(figure.locator(".stage"), { "mine.csv": "1,0\n0,1\n1,1" });
    expect((await resultOf(figure)).report.count).toBe(3);
    await page.getByRole("link", { name: "Centre the keys" }).click();
    await expect(figure).toHaveAttribute("treatment", "centred");
    expect((await resultOf(figure)).report).toEqual(sample.treatments.centred);
    await press(figure, "Back to mine.csv");
    expect((await resultOf(figure)).report.count).toBe(3);
  });
});

for (const [name, noun, files] of [
  ["fact-tensor", "facts", { "mine.csv": MINE }],
  ["fact-training", "facts", { "mine.csv": MINE }],
  ["key-lab", "keys", { "mine.csv": "1,0\n0,1\n1,1" }],
]) {
  test(`${name} tells sender and receiver that their ${noun} are left out${name === "fact-tensor" ? "" : " @all"}`, async ({
    openFigure,
    browser,
  }) => {
    const figure = await openFigure(name);
    await drop(figure.locator(".stage"), files);
    await resultOf(figure);
    await expect(figure.locator(".notice")).toHaveCount(0);
    for (const item of ["Copy link", "Embed…"]) {
      await press(figure, "Share and export");
      await press(figure, item);
      await expect(figure.locator(".sheet")).toContainText(`leaves out your own ${noun}`);
      await figure.page().keyboard.press("Escape");
    }

    const receiver = await browser.newPage();
    await receiver.goto(await shared(figure));
    const notice = receiver.locator(`mm-${name} .notice`);
    await expect(notice).toContainText(`leave out the sender’s own ${noun}`);
    await expect(notice).toBeInViewport();
    await receiver.close();
  });
}
