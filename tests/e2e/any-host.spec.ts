/** Every figure in other people's layouts, decks and print, and under a finger. */
import { loadFigures } from "../../scripts/site/figures.ts";
import { expect, resultOf, test } from "./hosts.ts";
import { drop } from "./support.ts";

const figures = await loadFigures();
const ALL = figures.map(({ name }) => `<mm-${name}></mm-${name}>`).join("");
const VIEWPORT = '<meta name="viewport" content="width=device-width">';

/** Runs in the page: the width that each figure is drawn at, or what is wrong with it. */
function drawnWidths() {
  return [...document.querySelectorAll("main > *")].map(({ shadowRoot, localName }) => {
    const error = shadowRoot.querySelector(".error")?.textContent;
    return error ?? shadowRoot.querySelector(".drawing")?.viewBox.baseVal.width ?? localName;
  });
}
const expectWidths = (page, width) =>
  expect
    .poll(() => page.evaluate(drawnWidths), { timeout: 100_000 })
    .toEqual(figures.map(() => width));

test("every figure prints unseen, fills any container, keeps its keys and takes drops", async ({
  page,
  host,
}) => {
  test.slow();
  await page.goto(await host(`<body style="margin:0"><main style="width:900px">${ALL}</main>`));

  await test.step("drawn for print without being scrolled to", async () => {
    await expectWidths(page, 900);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  await test.step("containers that shrink to fit", async () => {
    const column = "display:flex;flex-direction:column;align-items:center";
    for (const [style, width] of [
      [column, 984],
      ["display:grid;place-items:center;width:700px", 700],
      ["display:flex;flex-wrap:wrap;justify-content:center;width:340px", 340],
      ["float:left", 984],
      ["width:10px", 240],
    ]) {
      await page.locator("main").evaluate((main, style) => (main.style = style), style);
      await expectWidths(page, width);
    }
    await page.locator("main").evaluate((main) => (main.style = "width:900px"));
    await expectWidths(page, 900);
  });

  await test.step("a file dropped on any part stays on the page", async () => {
    for (const { name, input } of figures) {
      const figure = page.locator(`mm-${name}`);
      expect(await drop(figure.locator(".caption"), { "x.txt": "x" }), name).toBe(true);
      await expect(figure.getByRole("alert")).toContainText(input ? "x.txt" : "takes no files");
    }
  });

  await test.step("keys", async () => {
    await page.evaluate(() => {
      window.leaked = [];
      for (const type of ["keydown", "keypress", "keyup"])
        document.addEventListener(type, ({ key, target }) => {
          window.leaked.push(`${target.localName} ${key}`);
        });
    });
    const uses = {
      ".handle": ["ArrowRight"],
      ".reader": ["ArrowRight"],
      "input[type=range]:enabled": ["ArrowLeft", "PageUp"],
      "textarea:visible": ["n", "ArrowLeft", " "],
      select: ["ArrowDown"],
      ".opener": [" "],
    };
    for (const { name } of figures) {
      for (const [selector, keys] of Object.entries(uses)) {
        const control = page.locator(`mm-${name}`).locator(selector).first();
        if ((await control.count()) === 0) continue;
        await control.evaluate((element) => element.focus({ preventScroll: true }));
        for (const key of keys) await page.keyboard.press(key);
      }
    }
    // A deck must still get the keys that a button has no use for.
    await page.keyboard.press("PageDown");
    const last = `mm-${figures.at(-1).name} PageDown`;
    expect(await page.evaluate(() => window.leaked)).toEqual([last, last]);
  });
});

test("in print, a figure is drawn at the paper's width and no panel covers it", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/fine-print.html#figure=fact-tensor`);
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
