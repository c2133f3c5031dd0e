/** Figures in print, and under a finger. */
import { expect, resultOf, test } from "./hosts.ts";

const VIEWPORT = '<meta name="viewport" content="width=device-width">';

test("figures are drawn for print without being scrolled to", async ({ page, host }) => {
  const tags = ["recall-bars", "next-word", "fact-tensor", "key-lab"].map(
    (name) => `<mm-${name}></mm-${name}>`,
  );
  await page.goto(
    await host(`<main style="width:900px;margin-top:3000px">${tags.join("")}</main>`),
  );
  await expect(page.locator('.drawing[viewBox^="0 0 900 "]')).toHaveCount(tags.length);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("in print, a figure is drawn at the paper's width and no panel covers it", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/trained-keys.html#figure=fact-tensor`);
  const figure = page.locator("#fact-tensor > mm-fact-tensor");
  await resultOf(figure);
  await figure.evaluate((element) =>
    matchMedia("print").addEventListener("change", ({ matches }) => {
      if (!matches) return;
      const part = (selector) => element.shadowRoot.querySelector(selector);
      const [drawing, panel] = [".drawing", ".panel"].map((s) => part(s).getBoundingClientRect());
      window.printed = {
        scale: drawing.width / part(".drawing").viewBox.baseVal.width,
        covered: panel.width > 0 && panel.bottom > drawing.top,
      };
    }),
  );
  await page.pdf({ format: "A4", pageRanges: "1" });
  expect(await page.evaluate(() => window.printed)).toEqual({
    scale: expect.closeTo(1, 2),
    covered: false,
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("a scroll that starts on a slider leaves it alone, but a slide or tap moves it", async ({
    page,
    host,
  }) => {
    const room = '<div style="height:3000px"></div>';
    await page.goto(await host(`${VIEWPORT}<mm-recall-bars dim="64"></mm-recall-bars>${room}`));
    const figure = page.locator("mm-recall-bars");
    const slider = figure.locator("input[name=dim]");
    await resultOf(figure);
    const thumb = await slider.inputValue();
    const session = await page.context().newCDPSession(page);
    async function touch(share, dx, dy) {
      await page.evaluate(() => scrollTo(0, 0));
      const box = await slider.boundingBox();
      const [x, y] = [box.x + share * box.width, box.y + box.height / 2];
      const send = (type, touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await send("touchStart", [{ x, y }]);
      for (let i = 1; i <= 20 && (dx || dy); i++)
        await send("touchMove", [{ x: x + (dx * i) / 20, y: y + (dy * i) / 20 }]);
      // A finger that rests before it lifts leaves no fling behind.
      await page.waitForTimeout(dy ? 200 : 0);
      await send("touchEnd", []);
    }
    const dim = async () => Number(await figure.getAttribute("dim"));

    await touch(0.2, 10, -150);
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await dim()).toBe(64);
    await expect(slider).toHaveValue(thumb);

    await touch(0.4, 170, 4);
    await expect.poll(dim).toBe(256);
    await touch(0.15, 0, 0);
    await expect.poll(dim).toBeLessThan(16);
  });
});
