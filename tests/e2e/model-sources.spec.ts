/** Packing and caching in a browser, with a tiny model and a stand-in for the hub. */
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/shell.ts";
import { openModel } from "../../web/api/model.ts";
import { failingAt, refuse, standInHub, THREE_SHARDS } from "../stand-in-hub.ts";
import { writeTinyCheckpoint } from "../unit/tiny-model.ts";
import { expect, test } from "./hosts.ts";

let folder, site, hub, expected;

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  writeTinyCheckpoint(folder, { config: THREE_SHARDS });
  copyFileSync(join(ROOT, "dist", "lib", "model-browser.js"), join(folder, "model.js"));
  writeFileSync(join(folder, "page.html"), "<!doctype html><title>A blog</title>");
  [site, hub] = [await standInHub(folder), await standInHub(folder)];
  site.fault = ({ name }, response) =>
    void response.setHeader("content-type", name === "model.js" ? "text/javascript" : "text/html");
  const model = await openModel({ source: folder });
  expected = await model.next("the cat").finally(() => model.close());
});

test.afterAll(() => {
  for (const server of [site, hub]) server.close();
  rmSync(folder, { recursive: true });
});

// As the hub does, it answers with a redirect to another origin.
test.beforeEach(({ page }) =>
  page.route("https://huggingface.co/**", (route) => {
    const location = hub.origin + new URL(route.request().url()).pathname;
    return route.fulfill({
      status: 302,
      headers: { location, "access-control-allow-origin": "*" },
    });
  }),
);

/** Visits the page afresh, and gives what came of loading the model from the hub. */
async function visit(page) {
  await page.goto(`${site.origin}/page.html`);
  hub.asked = [];
  return page.evaluate(async () => {
    const { openModel } = await import("./model.js");
    try {
      const model = await openModel({ source: "some/model" });
      return { next: await model.next("the cat"), unkept: model.unkept };
    } catch (error) {
      return { error: error.message };
    }
  });
}

const shardStarts = () => hub.asked.map(({ start }) => start).filter((start) => start > 0);

test("a page packs from the hub, resumes after a cut, and next time needs no network", async ({
  page,
}) => {
  // A browser drops what it has buffered of a broken response, so the cut waits for the page.
  const kept = () =>
    page.evaluate(async () => {
      const [name] = await caches.keys();
      return name ? (await (await caches.open(name)).keys()).length : 0;
    });
  const cut = async (response) => {
    // The tokenizer, and two chunks.
    await expect.poll(kept).toBe(3);
    response.destroy();
  };
  // It asks again from where the cut came, and is then refused.
  hub.fault = (asked, response, body) =>
    asked.start > 0 ? refuse(response, 400) : failingAt(9e6, cut)(asked, response, body);
  expect((await visit(page)).error).toMatch(/^huggingface.co answered 400/);

  hub.fault = undefined;
  expect(await visit(page)).toEqual({ next: expected });
  expect(shardStarts()).toEqual([8e6]);

  expect(await visit(page)).toEqual({ next: expected });
  expect(hub.asked).toEqual([]);
});

test("a page tells a blocked download host from the hub", async ({ page }) => {
  hub.fault = ({ name }, response) => name === "model.safetensors" && refuse(response, 403);
  expect((await visit(page)).error).toMatch(/^huggingface.co answers, but the host that it sends/);
  hub.fault = undefined;
});

test("a full cache still lets the model run", async ({ page, context }) => {
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: site.origin, quotaSize: 5e6 });
  expect(await visit(page)).toEqual({ next: expected, unkept: "The browser’s storage is full." });
  await browser.send("Storage.overrideQuotaForOrigin", { origin: site.origin });
});

test("as on plain HTTP, it runs without a cache and finds the same hashes", async ({ page }) => {
  await visit(page);
  // Loopback counts as secure, so what plain HTTP lacks is taken away. The cache that the first
  // visit filled then holds the hashes that the browser's own SHA-256 gave.
  await page.addInitScript(() => delete Crypto.prototype.subtle);
  expect(await visit(page)).toEqual({ next: expected });
  expect(hub.asked).toEqual([]);

  await page.addInitScript(() => delete window.caches);
  expect(await visit(page)).toEqual({
    next: expected,
    unkept: "The browser gives this page no storage.",
  });
});
