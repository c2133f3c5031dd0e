/** embed.html, for iframes, and the gallery. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ROOT } from "../../scripts/shell.ts";
import { loadFigures } from "../../scripts/site/figures.ts";
import { attributeName } from "../../web/kit/figure/params.ts";
import { expect, ratioInNode, resultOf, test } from "./hosts.ts";
import { dragSlider } from "./support.ts";

const SETTINGS = "figure=recall-bars&store=relu2&memories=3000";

test("an iframe follows its figure's height, with the listener from the docs", async ({
  page,
  host,
  site,
}) => {
  const docs = readFileSync(join(ROOT, "docs", "embedding.md"), "utf8");
  const [listener] = /<script>[^]*?matrix-memory:height[^]*?<\/script>/.exec(docs);
  const iframe = `<iframe src="${site}/embed.html?${SETTINGS}" width="100%" height="100" frameborder="0"></iframe>`;
  await page.goto(await host(listener + iframe, { scripts: 0 }));
  const inside = page.frameLocator("iframe");
  expect((await resultOf(inside.locator("mm-recall-bars"))).ratio).toBe(await ratioInNode());

  const slack = () =>
    inside
      .locator("html")
      .evaluate((html) => innerHeight - Math.ceil(html.getBoundingClientRect().height));
  for (const width of [1000, 320, 1000]) {
    await page.setViewportSize({ width, height: 900 });
    await expect(inside.locator(".drawing")).toHaveClass(width < 680 ? /narrow/ : /wide/);
    await expect.poll(slack).toBe(0);
  }
});

test("the credit in a sandboxed iframe opens the article", async ({ page, host, site }) => {
  const iframe = `<iframe sandbox="allow-scripts allow-popups" src="${site}/embed.html?${SETTINGS}" width="700" height="600">`;
  await page.goto(await host(iframe, { scripts: 0 }));
  const opened = page.context().waitForEvent("page");
  await page
    .frameLocator("iframe")
    .getByRole("link", { name: "How much can a layer remember?" })
    .click();
  await expect((await opened).locator("h1")).toContainText("remember");
});

test("a sandboxed iframe works, and can be dark", async ({ page, host, site }) => {
  const iframe = `<iframe sandbox="allow-scripts" src="${site}/embed.html?${SETTINGS}&theme=dark" width="700" height="600">`;
  await page.goto(await host(iframe, { scripts: 0 }));
  const figure = page.frameLocator("iframe").locator("mm-recall-bars");
  expect((await resultOf(figure)).ratio).toBe(await ratioInNode());
  await expect(figure).toHaveCSS("color", "rgb(255, 255, 255)");
});

test("an embed address sets the figure's own attributes and no others", async ({ page, site }) => {
  await page.goto(`${site}/embed.html?${SETTINGS}&onclick=alert(1)&style=display:none&hidden`);
  const figure = page.locator("mm-recall-bars");
  await resultOf(figure);
  const names = await figure.evaluate((element) => element.getAttributeNames());
  expect(names.sort()).toEqual(["memories", "status", "store"]);
});

test("the gallery has every figure with its attributes and its code", async ({ page, site }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto(`${site}/gallery.html`);
  const figures = await loadFigures();
  await expect(page.locator(".gallery > section")).toHaveCount(figures.length);
  for (const { name, params } of figures) {
    const section = page.locator(`section#${name}`);
    await expect(section.locator(`mm-${name}`)).toHaveAttribute("status", /./);
    const listed = await section.locator(":scope > table td:first-child").allTextContents();
    const snippet = await section.locator(".snippet code").textContent();
    for (const attribute of Object.keys(params).map(attributeName)) {
      expect(listed).toContain(attribute);
      expect(snippet).toContain(` ${attribute}="`);
    }
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test("the gallery warns while its code leaves out the reader's own data", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/gallery.html`);
  for (const { name, input } of (await loadFigures()).filter(({ input }) => input)) {
    const [figure, snippet] = [`mm-${name}`, ".snippet"].map((one) =>
      page.locator(`#${name} ${one}`),
    );
    await figure.scrollIntoViewIfNeeded();
    await resultOf(figure);
    await expect(snippet).not.toContainText("leaves out");
    await figure.evaluate((element, param) => element.setAttribute(param, "yours"), input.param);
    await expect(snippet).toContainText(`This code leaves out your own ${input.noun}.`);
  }
});

test("code copied from the gallery shows the same figure on another page", async ({
  page,
  context,
  host,
  site,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site}/gallery.html`);
  await page.locator("#folder").fill(site);
  const section = page.locator("section#recall-bars");
  const shown = await dragSlider(section.locator("mm-recall-bars"), "memories", 512);
  await expect(section.locator(".columns")).toContainText("first_memory, last_memory");

  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  const { violations } = await page.evaluate(() =>
    window.axe.run({ include: [".gallery > :not(section)", "section#recall-bars"] }),
  );
  expect(violations.map(({ id }) => id)).toEqual([]);

  await expect(section.locator(".snippet")).toContainText(`${site}/matrix-memory.js`);
  await page.getByLabel("Fetch only the figures on my page").check();
  await expect(section.locator(".snippet")).toContainText(`${site}/matrix-memory-loader.js`);
  await section.locator(".snippet button").click();
  await expect(section.locator(".snippet button")).toHaveText("Copied");
  const code = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto(await host(code, { scripts: 0 }));
  expect(await resultOf(page.locator("mm-recall-bars"))).toEqual(shown);
});
