/** The article's code loads in pieces, as it is needed. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bytesOf, untilFirstFigure } from "../first-figure.ts";
import { expect, policy, ratioInNode, resultOf, test } from "./hosts.ts";
import { SITE } from "./support.ts";

const PLACED = /<mm-([\w-]+) data-article/g;

test("the first page asks for one figure's code until that is live, and never for another part's", async ({
  page,
  site,
}) => {
  const figuresOf = (file) =>
    new Set([...readFileSync(join(SITE, file), "utf8").matchAll(PLACED)].map(([, name]) => name));
  const [own, others] = [
    figuresOf("index.html"),
    [...figuresOf("fine-print.html"), ...figuresOf("trained-keys.html")],
  ];
  const scripts = [];
  page.on(
    "request",
    (request) => request.resourceType() === "script" && scripts.push(request.url()),
  );
  const figuresAsked = () =>
    new Set(
      [...own, ...others].filter((name) => scripts.some((url) => url.includes(`/code/${name}-`))),
    );
  // The opening figure cannot go live while this holds back the engine.
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/code/kit-*", (route) => released.then(() => route.continue()));

  await page.goto(site, { waitUntil: "domcontentloaded" });
  const opening = page.locator("#picture-recall > mm-picture-recall");
  await expect
    .poll(() => opening.locator("progress").evaluate((bar) => bar.value))
    .toBeGreaterThan(0);
  await expect(opening.locator(".drawing:visible")).toHaveCount(1);
  expect(figuresAsked()).toEqual(new Set(["picture-recall"]));

  release();
  await resultOf(opening);
  await expect(page.locator("[data-article]:not(:defined)")).toHaveCount(0);
  expect(figuresAsked()).toEqual(own);
  expect(scripts.filter((url) => url.includes("matrix-memory.js"))).toEqual([]);
  expect(new Set(scripts).size).toBe(scripts.length);
});

for (const [address, budget] of [
  ["index.html", 240],
  ["model.html", 240],
  ["fine-print.html", 350],
  ["trained-keys.html", 300],
  ["fine-print.html#figure=forgetting", 350],
]) {
  test(`the first figure at ${address} is live within ${budget} KB, gzipped`, async ({
    page,
    site,
  }) => {
    const { paths } = await untilFirstFigure(page, `${site}/${address}`);
    expect(paths).toContainEqual(expect.stringContaining("/code/kit-"));
    expect(bytesOf(SITE, paths)).toBeLessThanOrEqual(1000 * budget);
  });
}

for (const [how, answer, reason] of [
  ["is cut off", (route) => route.abort(), "the network"],
  [
    "is replaced",
    (route) => route.fulfill({ contentType: "text/javascript", body: "" }),
    "not the file",
  ],
]) {
  test(`when its code ${how}, a figure says so, keeps its picture, and can try again`, async ({
    page,
    site,
  }) => {
    await page.route("**/code/recall-bars-*", answer);
    await page.goto(`${site}/#figure=recall-bars&store=relu2&memories=3000`);
    const figure = page.locator("#recall-bars mm-recall-bars");
    await expect(figure).toHaveAttribute("status", "error");
    await expect(figure.getByRole("alert")).toContainText("Could not load code/recall-bars-");
    await expect(figure.getByRole("alert")).toContainText(reason);
    await expect(figure.locator(".drawing:visible")).toHaveCount(1);

    // Until the rest have loaded, the page may yet try again by itself.
    await expect(page.locator("[data-article]:not(:defined, mm-recall-bars)")).toHaveCount(0);
    await page.unrouteAll();
    await figure.getByRole("button", { name: "Try again" }).click();
    expect((await resultOf(figure)).ratio).toBe(await ratioInNode());
    await expect(page.getByRole("alert")).toHaveCount(0);
    // The link's settings came after the article's own, which reset returns to.
    await figure.getByRole("button", { name: "Share and export" }).click();
    await figure.getByRole("button", { name: "Reset figure" }).click();
    expect((await resultOf(figure)).memories).toBe(48);
  });
}

test("pieces load from another origin without CORS, under Trusted Types, and leave no global", async ({
  page,
  host,
  site,
}) => {
  const body = `<script src="${site}/article.js" defer></script>
    <figure><mm-recall-bars data-article store="relu2" memories="3000"></mm-recall-bars></figure>`;
  const headers = policy(site, { extra: "require-trusted-types-for 'script'" });
  const globals = () =>
    page.evaluate(() =>
      Object.keys(window).filter((name) => !/^(lit[A-Z]|__playwright)/.test(name)),
    );
  await page.goto(await host("", { scripts: 0 }));
  const before = await globals();
  await page.goto(await host(body, { scripts: 0, headers }));
  expect((await resultOf(page.locator("mm-recall-bars"))).ratio).toBe(await ratioInNode());
  expect(await globals()).toEqual(before);
});

test("a reload far down the page brings the figure there to life", async ({ page, site }) => {
  await page.goto(site);
  const figure = page.locator("mm-gate-shape");
  await figure.scrollIntoViewIfNeeded();
  await resultOf(figure);
  await page.reload();
  await resultOf(figure);
  await expect(figure).toBeInViewport();
});
