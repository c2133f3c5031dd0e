/** Dark Reader's own engine, as the extension runs it, must not repaint a figure. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, resultOf, test } from "./hosts.ts";

const ENGINE = readFileSync(createRequire(import.meta.url).resolve("darkreader"), "utf8");
const NAMES = ["recall-bars", "picture-recall", "one-pair"];

async function darken(page) {
  await page.addScriptTag({ content: ENGINE });
  await page.evaluate(() => window.DarkReader.enable({}));
}

/** Runs in the page: how each mark and control of each figure is painted. */
function paints(figures) {
  return figures.flatMap(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll(".drawing *, .controls *")].map((one) => {
      const { fill, stroke, backgroundColor } = getComputedStyle(one);
      return `${fill} ${stroke} ${backgroundColor}`;
    }),
  );
}

test("on a blog that it darkens, figures wear their own dark colours, whichever came first", async ({
  page,
  host,
}) => {
  const tags = NAMES.map((name) => `<mm-${name}></mm-${name}>`).join("");
  const seen = async () => {
    for (const name of NAMES) await resultOf(page.locator(`mm-${name}`));
    return page.locator("main > *").evaluateAll(paints);
  };
  await page.setViewportSize({ width: 1000, height: 1600 });
  await page.goto(await host(`<main style="--mm-background: #fdf6e3">${tags}</main>`));
  await seen();
  await darken(page);
  const text = await page.locator("main").evaluate((main) => getComputedStyle(main).color);
  const dark = await page.context().newPage();
  await dark.setViewportSize(page.viewportSize());
  await dark.goto(await host(`<main style="color: ${text}">${tags}</main>`));
  for (const name of NAMES) await resultOf(dark.locator(`mm-${name}`));
  const expected = await dark.locator("main > *").evaluateAll(paints);

  await expect.poll(seen, { timeout: 5000 }).toEqual(expected);
  await page.locator("main").evaluate((main, tags) => (main.innerHTML = tags), tags);
  await expect.poll(seen, { timeout: 5000 }).toEqual(expected);
  await page.evaluate(() => window.DarkReader.enable({ sepia: 0, grayscale: 0, textStroke: 0.1 }));
  await expect.poll(seen, { timeout: 5000 }).toEqual(expected);
});

for (const address of ["index.html", "gallery.html", "embed.html?figure=recall-bars"])
  test(`${address} answers it with its own dark theme`, async ({ page, site }) => {
    await page.goto(`${site}/${address}`);
    await darken(page);
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await expect(page.locator("head > style.darkreader")).toHaveCount(0);
  });
