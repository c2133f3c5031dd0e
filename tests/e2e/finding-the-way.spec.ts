/** Contents, definitions and references are within reach wherever the reader is. */
import { violations } from "./axe.ts";
import { expect, test } from "./support.ts";

const cardOf = (page) => page.locator(".definition");

test("a term, a symbol and a citation explain themselves on hover and on focus", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/#reading-selectively-the-mlp`);
  const chapter = page.locator(".chapter", { has: page.locator("#powers") });
  const term = chapter.locator(".term", { hasText: "capacities" });
  await term.hover();
  await expect(cardOf(page)).toContainText("The number of memories at which the ratio reaches 1.");
  // It stays while the pointer is on it.
  await cardOf(page).hover();
  await page.waitForTimeout(400);
  await expect(cardOf(page)).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(cardOf(page)).toBeHidden();

  await chapter.locator(".katex-display [data-term]", { hasText: "g" }).first().hover();
  await expect(cardOf(page)).toContainText("The gate, which turns");
  await chapter.locator('.citation a[href="#ref-so2021"]').hover();
  await expect(cardOf(page)).toContainText(/Primer: Searching.*2021/);
  await page.mouse.move(5, 400);
  await expect(cardOf(page)).toBeHidden();

  await page.keyboard.press("Tab");
  await term.focus();
  await expect(cardOf(page)).toContainText("How much fits");
  await expect(term).toHaveAccessibleDescription(/^capacity The number of memories/);
  expect(await violations(page, { within: ".definition, .contents" })).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(page.locator("#how-much-fits")).toBeInViewport();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 660 }, hasTouch: true, isMobile: true });

  test("a tap opens a definition or a reference in place, and its link leads to the other part", async ({
    page,
    site,
  }) => {
    await page.goto(`${site}/model.html#where-is-the-fact`);
    const address = page.url();
    await page.locator('.citation a[href="#ref-meng2022"]').first().tap();
    await expect(cardOf(page)).toContainText("Meng");
    await expect(cardOf(page)).toBeInViewport({ ratio: 1 });
    await page.locator("#where-is-the-fact").tap({ position: { x: 350, y: 5 } });
    await expect(cardOf(page)).toBeHidden();
    await page
      .locator(".term", { hasText: /^gated?$/ })
      .first()
      .tap();
    expect(page.url()).toBe(address);
    await cardOf(page).locator("a").tap();
    await expect(page).toHaveURL(`${site}/index.html#reading-selectively-the-mlp`);
  });

  test("the contents stay on the screen, name the place and the times, and cover no heading", async ({
    page,
    site,
  }) => {
    await page.goto(`${site}/#writing-carefully`);
    const contents = page.getByRole("navigation", { name: "Contents" });
    const bar = contents.locator("summary");
    await expect(bar).toHaveText("Contents 3. Writing carefully");
    await expect(bar).toBeInViewport({ ratio: 1 });
    await bar.tap();
    await expect(contents.locator("[aria-current=location]")).toHaveText("Writing carefully");
    await expect(contents.locator("small")).toHaveText(
      [1, 2, 3, 4].map((part) => new RegExp(`^Part ${part} · about \\d+ minutes$`)),
    );
    await contents.getByRole("link", { name: "Exercises" }).tap();
    await expect(contents.getByRole("link", { name: "Exercises" })).toBeHidden();
    await expect(bar).toHaveText("Contents 7. Exercises");
    const [above, heading] = [
      await bar.boundingBox(),
      await page.locator("#exercises").boundingBox(),
    ];
    expect(heading.y).toBeGreaterThanOrEqual(above.y + above.height);
  });
});

test("the text's fonts come whole only for a rare character", async ({ page, site }) => {
  const whole = [];
  page.on(
    "request",
    (request) => /latin-(wght|\d+)-normal/.test(request.url()) && whole.push(request.url()),
  );
  await page.goto(`${site}/#references`);
  await expect(page.locator(".poster")).toHaveCount(0);
  await page.evaluate(() => document.fonts.ready);
  expect(whole).toEqual([]);
  await page.locator(".colophon p").evaluate((line) => line.append("Øre"));
  await expect.poll(() => whole).toEqual([expect.stringContaining("source-sans-3")]);
});

test("a link from before figures were split still shows the whole figure", async ({
  page,
  site,
}) => {
  const figure = page.locator("#gram-matrix > mm-gram-matrix .drawing");
  await page.goto(`${site}/#figure=gram-matrix&pairs=2&first-key=20&second-key=80`);
  await expect(figure).toContainText(["Gram matrix G"]);
  await page.getByRole("link", { name: "The closer the keys" }).click();
  await expect(figure).toContainText("at 25°");
  await expect(figure).not.toContainText("Gram matrix G");
});
