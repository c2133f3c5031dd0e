import { layoutFaults, redrawn } from "../../scripts/layout-faults.ts";
import { figureFiles } from "../../scripts/site/figures.ts";
import { PARTS } from "../../web/article/parts.ts";
import { violations } from "./axe.ts";
import { expect, openFolds, resultOf, test, watchShifts } from "./support.ts";

const FIGURES = "figure > [data-article]";

async function readThrough(page) {
  await page.evaluate(openFolds);
  for (const figure of await page.locator(FIGURES).all()) {
    await figure.scrollIntoViewIfNeeded();
    await resultOf(figure);
  }
}

async function expectNoFaults(page, width) {
  for (const figure of await page.locator(FIGURES).all()) {
    await figure.evaluate(redrawn);
    const id = await figure.evaluate((element) => element.parentElement.id);
    expect.soft(await figure.evaluate(layoutFaults), `${id} at ${width} px`).toEqual([]);
  }
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth))
    .toBeLessThanOrEqual(width);
}

/** Runs in the page: what each control of a figure, or of its poster, shows. */
function controlsOf(figure) {
  const controls = (figure.shadowRoot ?? figure).querySelectorAll(
    "input:not(.number), .value-box, select, textarea, [aria-pressed]",
  );
  return [...controls].map((control) => ({
    name: control.name || control.ariaLabel || control.textContent.trim(),
    on: control.checked ?? control.ariaPressed,
    // A poster's text area shows the start of its text as a placeholder.
    shows: (control.value || control.placeholder || control.dataset.shown || "").slice(0, 500),
  }));
}

for (const part of PARTS)
  test.describe(`${part}.html, read from top to bottom`, () => {
    let page;
    let shifted;
    const requests = [];
    const errors = [];

    test.beforeAll(async ({ browser, site }) => {
      test.setTimeout(300_000);
      page = await browser.newPage({
        viewport: { width: 1280, height: 900 },
        reducedMotion: "reduce",
      });
      page.on("request", (request) => requests.push(request.url()));
      page.on("pageerror", (error) => errors.push(error.message));
      await page.addInitScript(watchShifts);
      await page.goto(`${site}/${part}.html`);
      await readThrough(page);
      shifted = await page.evaluate(() => window.shifted);
    });
    test.afterAll(() => page.close());

    test("shifts no layout and asks no other host", async ({ site }) => {
      expect(shifted).toBeLessThan(0.02);
      expect(requests.filter((address) => !address.replace(/^blob:/, "").startsWith(site))).toEqual(
        [],
      );
      expect(errors).toEqual([]);
    });

    test("has posters whose controls are set as the live figures' are", async ({ browser }) => {
      const still = await browser.newPage({ javaScriptEnabled: false });
      await still.goto(page.url());
      const controlsIn = async (one) =>
        Promise.all(
          (await one.locator(FIGURES).all()).map((figure) => figure.evaluate(controlsOf)),
        );
      const posters = await controlsIn(still);
      await still.close();
      expect(posters.flat().length).toBeGreaterThan(20);
      expect(posters).toEqual(await controlsIn(page));
    });

    for (const colorScheme of ["light", "dark"]) {
      test(`gives axe nothing to report in the ${colorScheme} theme`, async () => {
        await page.emulateMedia({ colorScheme });
        await page
          .locator(".derivation")
          .evaluateAll((all) => all.forEach((details) => (details.open = true)));
        // Only colours differ between the themes.
        const only = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
        expect(await violations(page, { only })).toEqual([]);
      });
    }

    test("prints every exercise with its figure, hint and answer", async () => {
      const stills = page.locator(".exercise > img");
      const loaded = () => stills.evaluateAll((all) => all.map((one) => one.naturalWidth > 0));
      expect(await loaded()).toEqual(Array(5).fill(false));
      await page.pdf({ format: "A4", pageRanges: "1" });
      expect(await loaded()).toEqual(Array(5).fill(true));
      await page.emulateMedia({ media: "print" });
      const hidden = await page
        .locator(".exercise :is(p, img):not(.verdict), .answer p")
        .evaluateAll((all) => all.filter((one) => !one.checkVisibility()).length);
      await page.emulateMedia({ media: null });
      expect(hidden).toBe(0);
    });

    for (const width of [320, 390, 720, 1600]) {
      test(`has nothing that overflows, overlaps or is clipped at ${width} px`, async () => {
        await page.setViewportSize({ width, height: 900 });
        await expectNoFaults(page, width);
      });
    }
  });

test("the parts lead to one another, each with its own references, and use every figure", async ({
  page,
  site,
}) => {
  const used = [];
  await page.goto(site);
  for (const [i] of PARTS.entries()) {
    used.push(
      ...(await page
        .locator(FIGURES)
        .evaluateAll((all) => all.map(({ localName }) => localName.slice(3)))),
    );
    const cited = await page
      .locator(".citation a")
      .evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    const listed = await page
      .locator(".references li")
      .evaluateAll((all) => all.map(({ id }) => `#${id}`));
    expect(listed).toEqual([...new Set(cited)]);
    await page.getByRole("navigation", { name: "Parts" }).getByRole("link").click();
    await page.waitForURL(`${site}/${PARTS[(i + 1) % PARTS.length]}.html`);
  }
  expect(new Set(used)).toEqual(new Set(figureFiles().map(({ name }) => name)));
});

test("a sign that only closed folds use has its font in time for print", async ({ page, site }) => {
  await page.goto(`${site}/#top`);
  await expect(page.locator(".mathbb:not(details *)")).toHaveCount(0);
  await page.waitForFunction(() => document.fonts.check("1em KaTeX_AMS"), null, {
    timeout: 20_000,
  });
});

test("a phrase sets its figure and brings it into view", async ({ page, site }) => {
  await page.goto(site);
  await page
    .getByRole("link", { name: /^Push.*past 64/ })
    .first()
    .click();
  const figure = page.locator("#recall-bars mm-recall-bars");
  expect(await resultOf(figure)).toMatchObject({ memories: 80, fails: true });
  await expect(figure).toBeInViewport();
  await expect(figure.locator(".description")).toContainText("80 memories");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 660 }, hasTouch: true, isMobile: true });

  test("a figure and its controls share the screen, and a tap reads a value", async ({
    page,
    site,
  }) => {
    await page.goto(`${site}/#figure=recall-bars`);
    const figure = page.locator("#recall-bars mm-recall-bars");
    await resultOf(figure);
    await figure.locator(".reader").tap({ position: { x: 200, y: 130 } });
    await expect(figure.locator(".tip")).toContainText(/Weight/);

    for (const part of PARTS) {
      await page.goto(`${site}/${part}.html#references`);
      await expect(page.locator(".poster")).toHaveCount(0);
      for (const one of await page.locator(FIGURES).all()) {
        const [stage, controls] = await Promise.all(
          [".stage", ".controls"].map((part) => one.locator(part).first().boundingBox()),
        );
        const id = await one.evaluate((element) => element.parentElement.id);
        expect.soft(controls.y + controls.height - stage.y, id).toBeLessThanOrEqual(660);
      }
    }
  });
});

for (const part of PARTS)
  test(`without JavaScript ${part}.html shows its text, formulas and opening states, and prints its derivations`, async ({
    browser,
    site,
  }) => {
    const page = await browser.newPage({ javaScriptEnabled: false });
    await page.goto(`${site}/${part}.html`);
    await expect(page.getByRole("heading", { name: "References" })).toBeVisible();
    await expect(page.locator(".chapter > .katex-display").first()).toBeVisible();
    const count = await page.locator(`${FIGURES}:not(.derivation *)`).count();
    for (const [width, layout] of [
      [1280, "wide"],
      [390, "narrow"],
    ]) {
      await page.setViewportSize({ width, height: 900 });
      await expect(page.locator(".drawing:visible")).toHaveCount(count);
      await expect(page.locator(`.drawing.${layout}:visible:has(text)`)).toHaveCount(count);
    }
    const derivationsShow = () =>
      page
        .locator(".derivation > :last-child")
        .evaluateAll((ends) => [...new Set(ends.map((end) => end.checkVisibility()))]);
    expect(await derivationsShow()).toEqual([false]);
    // Nothing may look, or be announced, as if it could be pressed.
    await expect(page.locator(".phrase:any-link, main button:enabled:visible")).toHaveCount(0);
    await expect(page.locator(".phrase").first()).toHaveCSS("border-bottom-width", "0px");
    await page.emulateMedia({ media: "print" });
    expect(await derivationsShow()).toEqual([true]);
    await page.close();
  });

test("a jump to a far chapter or figure lands on it @all", async ({ page, site }) => {
  await page.goto(`${site}/trained-keys.html`);
  const contents = page.getByRole("navigation", { name: "Contents" });
  await contents.getByText("Contents").click();
  await contents.getByRole("link", { name: "Your own keys" }).click();
  await resultOf(page.locator("mm-key-lab"));
  await expect(page.getByRole("heading", { name: "Your own keys" })).toBeInViewport();
  await page.goto(`${site}/blank.html`);
  await page.goto(`${site}/#figure=forgetting`);
  await resultOf(page.locator("#forgetting > mm-forgetting"));
  await expect(page.locator("#forgetting > mm-forgetting")).toBeInViewport({ ratio: 1 });
});

test("the theme switch overrides the system and is remembered", async ({ page, site }) => {
  await page.goto(site);
  await page.getByRole("button", { name: "Dark theme" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 24, 28)");
});
