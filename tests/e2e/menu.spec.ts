import { readFile } from "node:fs/promises";
import { dragSlider, expect, resultOf, setFigure, test } from "./support.ts";

async function choose(figure, item) {
  await figure.getByRole("button", { name: "Share and export" }).click();
  await figure.getByRole("button", { name: item }).click();
}

test("a copied link reopens the article at the same figure, settings and numbers", async ({
  page,
  context,
  site,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site}/#figure=recall-bars&store=relu2&seed=7`);
  const figure = page.locator("#recall-bars mm-recall-bars");
  await resultOf(figure);
  const shared = await dragSlider(figure, "memories", 1024);
  await choose(figure, "Copy link");
  await expect(figure.getByText("Copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(
    `${site}/#figure=recall-bars&store=relu2&memories=1024&dim=64&sharpness=auto&seed=7&show=all`,
  );
  await expect(page).toHaveURL(link);

  await page.goto("about:blank");
  await page.goto(link);
  expect(await resultOf(figure)).toEqual(shared);
  await expect(figure).toBeInViewport();
});

test("embed code spells out every setting and the blogger's folder", async ({ openFigure }) => {
  const figure = await openFigure("recall-bars", { store: "softmax", sharpness: 2 });
  await choose(figure, "Embed…");
  await figure.getByLabel("Where the files will live").fill('/a"b');
  const code = figure.getByLabel("Embed code");
  await expect(code).toHaveValue(`<script src="/a&quot;b/matrix-memory.js" defer></script>
<mm-recall-bars store="softmax" memories="48" dim="64" sharpness="2" seed="0" show="all"></mm-recall-bars>`);
  await figure.getByRole("button", { name: "Iframe" }).click();
  await expect(code).toHaveValue(
    /^<div [^>]*><iframe src="\/a&quot;b\/embed.html\?figure=recall-bars&amp;store=softmax&amp;.*seed=0&amp;show=all"/,
  );
  await figure.page().keyboard.press("Escape");
  await expect(code).toBeHidden();
  await expect(figure.getByRole("button", { name: "Share and export" })).toBeFocused();
});

test("downloads show the current state, and reset returns to the author's", async ({
  page,
  openFigure,
}) => {
  const figure = await openFigure("recall-bars", { memories: 20 });
  await dragSlider(figure, "memories", 32);
  await figure.getByRole("button", { name: "Share and export" }).click();
  const download = async (kind) => {
    const saved = page.waitForEvent("download");
    await figure.getByRole("button", { name: `Download ${kind}` }).click();
    return readFile(await (await saved).path());
  };
  expect(String(await download("SVG"))).toContain("32 memories, one bar each");
  expect(
    String(await download("CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(33);
  expect((await download("PNG")).readUInt32BE(16)).toBe(2 * (984 + 24));
  await figure.getByRole("button", { name: "Reset figure" }).click();
  expect((await resultOf(figure)).memories).toBe(20);
});

test("change fires for the reader's edits and not for the page's", async ({ page, openFigure }) => {
  const figure = await openFigure("recall-bars");
  await page.evaluate(() => {
    window.changes = [];
    document.addEventListener("change", ({ target }) =>
      window.changes.push(target.getAttribute("dim")),
    );
  });
  await setFigure(figure, { dim: 8 });
  await figure.getByRole("slider", { name: "Key dimension" }).press("ArrowRight");
  expect(await page.evaluate(() => window.changes)).toEqual(["9"]);
});
