/** Any figure can fill the screen, and keys step through a page's figures. */
import { layoutFaults } from "../../scripts/layout-faults.ts";
import { violations } from "./axe.ts";
import { legibility } from "./figure-checks.ts";
import { expect, test } from "./hosts.ts";
import { dragHandle, press, resultOf } from "./support.ts";

const shown = (page) => page.getByRole("dialog", { name: "Full screen" });
const presented = (page) => page.locator("[status]", { has: shown(page) });

test.describe("at 1920 × 1080", () => {
  test.use({ viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" });

  test("the lesson runs from the keyboard, with its questions and states", async ({
    page,
    site,
  }) => {
    await page.goto(`${site}/teach.html#the-puzzle`);
    await expect(page.locator(".poster")).toHaveCount(0);
    expect(await violations(page)).toEqual([]);
    const first = page.locator("mm-picture-recall").first();
    await first.getByRole("button", { name: "Full screen" }).press("Enter");
    await expect(shown(page).getByRole("heading")).toContainText("Which will lose it first");
    expect(await page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
    await shown(page).getByRole("button", { name: "A thousand" }).press("Enter");
    expect((await resultOf(first)).memories).toBe(1000);
    expect(await violations(page)).toEqual([]);

    // A handle keeps its arrows, and a remote control still steps.
    await first.locator(".handle").press("ArrowRight");
    expect((await resultOf(first)).memories).toBeGreaterThan(1000);
    await page.keyboard.press("PageDown");
    await expect(shown(page).getByRole("heading")).toContainText("Where must the query point");
    const before = (await resultOf(presented(page))).overlap;
    expect((await dragHandle(presented(page), "query", 200, 0)).overlap).toBeGreaterThan(
      before + 0.3,
    );
    await press(shown(page), "Next figure");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowLeft");
    await expect(shown(page).getByRole("heading")).toContainText("60° apart");

    await page.keyboard.press("Escape");
    await expect(shown(page)).toHaveCount(0);
    const last = page.locator("mm-gram-matrix");
    await expect(last).toBeInViewport();
    await expect(last.getByRole("button", { name: "Full screen" })).toBeFocused();
    await expect(last.locator(".drawing")).toHaveAttribute("viewBox", /^0 0 984 /);
    await expect.poll(() => page.evaluate(() => document.fullscreenElement)).toBeNull();
  });

  test("every slide, in every state, keeps its labels at 20 px and its answer to itself", async ({
    page,
    site,
  }) => {
    await page.goto(`${site}/teach.html#the-puzzle`);
    await expect(page.locator(".poster")).toHaveCount(0);
    const slides = await page.locator("figure > [status]").all();
    await press(slides[0], "Full screen");
    for (const [i, figure] of slides.entries()) {
      const states = await figure.locator(".bar button:not([aria-label])").all();
      await expect(figure.getByRole("group", { name: /Presets|Recorded/ })).toHaveCount(0);
      if (i === 1) await expect(figure.locator(".mm")).not.toContainText(/right angle/i);
      if (i === 8) await expect(figure.locator(".drawing")).toContainText("pronoun");
      for (const state of [null, ...states, ...(await figure.locator(".more:visible").all())]) {
        await state?.click();
        await resultOf(figure);
        await expect(async () => {
          const { smallest, fits } = await figure.evaluate(legibility);
          expect([smallest >= 20, fits], `slide ${i + 1}, at ${smallest} px`).toEqual([true, true]);
        }).toPass({ timeout: 5000, intervals: [50] });
      }
      const faults = await figure.evaluate(layoutFaults);
      // The screen is wider than the element's place in the page.
      expect(faults.filter((fault) => !fault.endsWith("overflows"))).toEqual([]);
      await page.keyboard.press("PageDown");
    }
  });
});

test.describe("on a phone that has no full screen to give", () => {
  test.use({ viewport: { width: 390, height: 660 }, hasTouch: true, isMobile: true });

  test("a figure takes the window, and taps step and leave", async ({ page, site }) => {
    await page.addInitScript(() => delete Element.prototype.requestFullscreen);
    await page.goto(`${site}/#figure=one-pair`);
    await expect(page.locator(".poster")).toHaveCount(0);
    for (const name of ["Share and export", "Full screen"])
      await page.locator("mm-one-pair").getByRole("button", { name }).tap();
    await shown(page).getByRole("button", { name: "Next figure" }).tap();
    await expect(shown(page).getByRole("heading")).toHaveText("Pairs leak into each other");
    await shown(page).getByRole("button", { name: "Three" }).tap();
    expect((await resultOf(presented(page))).leaks).toHaveLength(3);
    await shown(page).getByRole("button", { name: "Leave full screen" }).tap();
    await expect(shown(page)).toHaveCount(0);
  });
});
