/** An address that the article has ever had opens its place, in whichever part that now is. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PARTS } from "../../web/article/parts.ts";
import { expect, test } from "./hosts.ts";
import { resultOf, SITE } from "./support.ts";

const { headings, references, figures, phrases } = JSON.parse(
  readFileSync(new URL("../fixtures/addresses.json", import.meta.url), "utf8"),
);

/** tests/unit/addresses.test.ts finds every one. Loading a part takes seconds, so few are opened. */
const sample = (addresses) =>
  process.env.MM_LOAD_ALL ? addresses : [addresses[0], addresses.at(-1)];

/** Opens each `[fragment, expected]` as a shared link arrives. */
async function openEach({ page, site }, addresses, check) {
  if (process.env.MM_LOAD_ALL) test.setTimeout(0);
  for (const address of sample(addresses)) {
    await page.goto("about:blank");
    await page.goto(`${site}/index.html#${address[0]}`, { waitUntil: "commit" });
    await check(page, ...address);
  }
}

test("a heading's address opens that heading", ({ page, site }) =>
  openEach({ page, site }, Object.entries(headings), async (page, id, text) => {
    const heading = page.locator(`:is(h2, h3)#${id}`);
    await expect(heading, id).toHaveText(text);
    await expect(heading, id).toBeInViewport({ ratio: 1 });
  }));

test("a reference's address opens it @all", ({ page, site }) =>
  openEach({ page, site }, Object.entries(references), async (page, id, title) => {
    await expect(page.locator(`li#${id}:target cite`), id).toHaveText(title);
    await expect(page.locator(`li#${id}`), id).toBeInViewport();
  }));

test("a figure's address opens it @all", ({ page, site }) =>
  openEach({ page, site }, Object.entries(figures), (page, id, tag) =>
    expect(page.locator(`figure#${id} > ${tag}`), id).toBeInViewport(),
  ));

test("a phrase's address opens its figure, with its settings", ({ page, site }) =>
  openEach(
    { page, site },
    phrases.map((address) => [address]),
    async (page, address) => {
      const { figure, at = figure, ...settings } = Object.fromEntries(new URLSearchParams(address));
      const element = page.locator(`figure#${at} > mm-${figure}`);
      await expect(element.locator(".menu button"), address).toBeAttached();
      await expect(element, address).toBeInViewport({ ratio: 0.9 });
      const attributes = await element.evaluate(({ attributes }) =>
        Object.fromEntries([...attributes].map(({ name, value }) => [name, value])),
      );
      expect(attributes, address).toMatchObject(settings);
      await expect(element.locator(".notice"), address).toHaveCount(0);
    },
  ));

test("a moved figure opens under a sub-path and from file://, and Back leaves @all", async ({
  page,
  serveFolder,
}) => {
  const link = "#figure=forgetting&writes=30";
  for (const base of [await serveFolder(SITE, "/blog/memory"), pathToFileURL(SITE).href]) {
    await page.goto(`${base}/embed.html`);
    await page.goto(`${base}/index.html${link}`, { waitUntil: "commit" });
    await expect(page).toHaveURL(`${base}/fine-print.html${link}`);
    expect(
      (await resultOf(page.locator("#forgetting > mm-forgetting"))).rules[0].signal,
    ).toHaveLength(30);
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

test("a link and answers from before the third part was split open in the fourth", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    const save = (id, progress) =>
      localStorage.setItem(`matrix-memory-progress-1-${id}`, JSON.stringify(progress));
    save("predict-trained-layer", { guess: 0.25, outcome: { recalled: 1 } });
    save("exercise-fewest-units", { solved: true });
  });
  const link = "#figure=fact-tensor&vectors=5&show=argmax&at=argmax-rank";
  await page.goto(`${site}/fine-print.html${link}`, { waitUntil: "commit" });
  await expect(page).toHaveURL(`${site}/trained-keys.html${link}`);
  const figure = page.locator("#argmax-rank > mm-fact-tensor");
  await resultOf(figure);
  await expect(figure).toHaveAttribute("vectors", "5");
  await expect(page.locator("#predict-trained-layer .verdict")).toContainText("Too low.");
  await expect(page.locator("#exercise-fewest-units .state")).toHaveText("Solved");
  // The page above it takes its true height meanwhile.
  await expect(page.locator(".poster")).toHaveCount(0);
  await expect(figure).toBeInViewport({ ratio: 1 });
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
    expect(address).toMatch(
      new RegExp(`^${site}/(${PARTS.join("|")}).html#figure=${tag.slice(3)}&`),
    );
    expect(await (await page.request.get(address)).text()).toContain(`<${tag} data-article`);
  }

  const copied = async (figure) => {
    await figure.getByRole("button", { name: "Share and export" }).click();
    await figure.getByRole("button", { name: "Copy link" }).click();
    return figure.getByLabel("Link", { exact: true }).inputValue();
  };
  const forgetting = page.locator("mm-forgetting").last();
  const link = await copied(forgetting);
  expect(link).toContain(`${site}/fine-print.html#figure=forgetting&`);
  await page.goto(link);
  await resultOf(forgetting);
  expect(await copied(forgetting)).toBe(link);
});
