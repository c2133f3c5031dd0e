/** An address that the article has ever had opens its place, in whichever part that now is. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "./hosts.ts";
import { resultOf, SITE } from "./support.ts";

const { headings, references, figures, phrases } = JSON.parse(
  readFileSync(new URL("../fixtures/addresses.json", import.meta.url), "utf8"),
);

/** From another page, as a shared link arrives. */
async function arrive(page, address) {
  await page.goto("about:blank");
  await page.goto(address, { waitUntil: "commit" });
}

test("every heading's address opens that heading", async ({ page, site }) => {
  test.slow();
  for (const [id, text] of Object.entries(headings)) {
    await arrive(page, `${site}/index.html#${id}`);
    const heading = page.locator(`:is(h2, h3)#${id}`);
    await expect(heading, id).toHaveText(text);
    await expect(heading, id).toBeInViewport({ ratio: 1 });
  }
});

test("every reference's and figure's address opens it", async ({ page, site }) => {
  test.slow();
  for (const [id, title] of Object.entries(references)) {
    await arrive(page, `${site}/index.html#${id}`);
    await expect(page.locator(`li#${id}:target cite`), id).toHaveText(title);
    await expect(page.locator(`li#${id}`), id).toBeInViewport();
  }
  for (const [id, tag] of Object.entries(figures)) {
    await arrive(page, `${site}/index.html#${id}`);
    await expect(page.locator(`figure#${id} > ${tag}`), id).toBeInViewport();
  }
});

test("every phrase's address opens its figure, with its settings", async ({ page, site }) => {
  test.slow();
  for (const address of phrases) {
    const { figure, at = figure, ...settings } = Object.fromEntries(new URLSearchParams(address));
    await arrive(page, `${site}/index.html#${address}`);
    const element = page.locator(`figure#${at} > mm-${figure}`);
    await expect(element.locator(".menu button"), address).toBeAttached();
    await expect(element, address).toBeInViewport({ ratio: 0.9 });
    for (const [name, text] of Object.entries(settings)) {
      await expect(element, address).toHaveAttribute(name, text);
    }
    await expect(element.locator(".notice"), address).toHaveCount(0);
  }
});

test("a moved figure opens under a sub-path and from file://, and Back leaves", async ({
  page,
  serveFolder,
}) => {
  const link = "#figure=forgetting&writes=30";
  for (const base of [await serveFolder(SITE, "/blog/memory"), pathToFileURL(SITE).href]) {
    await page.goto(`${base}/embed.html`);
    await page.goto(`${base}/index.html${link}`, { waitUntil: "commit" });
    await expect(page).toHaveURL(`${base}/fine-print.html${link}`);
    expect((await resultOf(page.locator("mm-forgetting"))).rules[0].signal).toHaveLength(30);
    await page.goBack();
    await expect(page).toHaveURL(`${base}/embed.html`);
  }
});

test("an address typed over an open part goes to the other, either way", async ({ page, site }) => {
  await page.goto(site);
  await page.evaluate(() => (location.hash = "your-own-keys"));
  await expect(page.getByRole("heading", { name: "Your own keys" })).toBeInViewport();
  await page.waitForLoadState();
  await page.evaluate(() => (location.hash = "figure=recall-bars&at=softmax-bars&memories=9"));
  expect((await resultOf(page.locator("#softmax-bars mm-recall-bars"))).memories).toBe(9);
});

test("without JavaScript, a moved address shows a link to its place", async ({ browser, site }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(`${site}/index.html#your-own-keys`);
  const link = page.locator(".elsewhere a:visible");
  await expect(link).toBeInViewport();
  await link.click();
  await expect(page.getByRole("heading", { name: "Your own keys" })).toBeInViewport();
  await page.close();
});

test("every embedded figure's credit and link lead straight to the part that shows it", async ({
  page,
  host,
  site,
}) => {
  const tags = [...new Set(Object.values(figures))];
  await page.goto(await host(tags.map((tag) => `<${tag}></${tag}>`).join("")));
  for (const tag of tags) {
    const address = await page.locator(`${tag} .caption a`).getAttribute("href");
    expect(address).toMatch(new RegExp(`^${site}/(index|fine-print).html#figure=${tag.slice(3)}&`));
    expect(await (await page.request.get(address)).text()).toContain(`<${tag} data-article`);
  }

  const copied = async (figure) => {
    await figure.getByRole("button", { name: "Share and export" }).click();
    await figure.getByRole("button", { name: "Copy link" }).click();
    return figure.getByLabel("Link", { exact: true }).inputValue();
  };
  const forgetting = page.locator("mm-forgetting");
  const link = await copied(forgetting);
  expect(link).toContain(`${site}/fine-print.html#figure=forgetting&`);
  await page.goto(link);
  await resultOf(forgetting);
  expect(await copied(forgetting)).toBe(link);
});
