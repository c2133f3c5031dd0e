/**
 * Pictures for looking at a change, written to build/screenshots.
 *
 *   tsx scripts/screenshot.ts recall-bars "recall-bars?store=softmax&memories=2000000"
 *     One sheet a figure: 1280 and 390 px, light and dark. Colliding labels are reported.
 *   tsx scripts/screenshot.ts index/30
 *     The chapters whose paths start so, at both widths. "index/" is that whole page.
 *   tsx scripts/screenshot.ts preview
 *     The first part's top in public/preview.png, for links, and the map in docs/model.png, for the README.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Browser, type Page } from "@playwright/test";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { attributeMarkup } from "../web/kit/figure/links.ts";
import { chromiumOptions } from "./browsers.ts";
import { buildEngine } from "./engine.ts";
import { layoutFaults, redrawn } from "./layout-faults.ts";
import { BUILD, ROOT, say } from "./shell.ts";

const OUT = join(BUILD, "screenshots");
const PREVIEW = join(BUILD, "preview");
const SLICE = 1800;

async function open(browser: Browser, address: string, width: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width, height: 900 }, hasTouch: width < 600 });
  page.on("pageerror", (error) => say(`Page error: ${error.message}`));
  // tsx wraps functions in this helper, which the page lacks.
  await page.addInitScript("globalThis.__name = (value) => value");
  await page.goto(address);
  for (const figure of await page.locator("[data-article]:visible").all()) {
    await figure.scrollIntoViewIfNeeded();
    await figure.and(page.locator("[status=ready], [status=error]")).waitFor({ timeout: 180_000 });
  }
  return page;
}

/** Lays pictures side by side, each column from top to bottom. */
async function saveSheet(browser: Browser, name: string, columns: Buffer[][]): Promise<void> {
  const image = (png: Buffer): string =>
    `<img src="data:image/png;base64,${png.toString("base64")}" style="display:block;margin:0 4px 4px 0">`;
  const page = await browser.newPage();
  const cells = columns.map((column) => `<div>${column.map(image).join("")}</div>`);
  await page.setContent(
    `<!doctype html><body style="margin:0;display:flex;width:max-content;background:#888">${cells.join("")}`,
  );
  const path = join(OUT, `${name.replace(/[^\w.-]+/g, "_")}.png`);
  await page.locator("body").screenshot({ path });
  await page.close();
  say(path);
}

async function shootFigure(browser: Browser, origin: string, request: string): Promise<void> {
  const { pageHtml } = await import("./site/template.ts");
  const [name, query] = request.split("?");
  const attributes = attributeMarkup(Object.fromEntries(new URLSearchParams(query)));
  const body = `<section class="chapter"><figure style="padding:16px;box-sizing:content-box;margin-inline:-16px"><mm-${name} data-article${attributes}></mm-${name}></figure></section>`;
  writeFileSync(join(PREVIEW, "figure.html"), pageHtml({ title: name, summary: "", body }));
  const shots: Buffer[] = [];
  for (const width of [1280, 390]) {
    const page = await open(browser, `${origin}/figure.html`, width);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      shots.push(await page.locator("figure").screenshot());
    }
    const figure = page.locator("[data-article]");
    for (const other of width > 600 ? [width, 720] : [width, 312]) {
      await page.setViewportSize({ width: other, height: 900 });
      await figure.evaluate(redrawn);
      for (const fault of await figure.evaluate(layoutFaults)) say(`At ${other} px: ${fault}`);
    }
    await page.close();
  }
  await saveSheet(browser, request, [shots.slice(0, 2), [shots[2]], [shots[3]]]);
}

async function shootChapter(browser: Browser, origin: string, request: string): Promise<void> {
  for (const [width, across] of [
    [1280, 1],
    [390, 4],
  ]) {
    const page = await open(browser, `${origin}/${request.split("/")[0]}.html`, width);
    const height = await page.evaluate(() => document.documentElement.scrollHeight);
    for (let top = 0, sheet = 1; top < height; sheet++) {
      const columns: Buffer[][] = [];
      for (; columns.length < across && top < height; top += SLICE) {
        const clip = { x: 0, y: top, width, height: Math.min(SLICE, height - top) };
        columns.push([await page.screenshot({ fullPage: true, clip })]);
      }
      await saveSheet(browser, `chapter-${request}-${width}-${sheet}`, columns);
    }
    await page.close();
  }
}

async function shootPreviews(browser: Browser, origin: string): Promise<void> {
  for (const [name, from, file, height] of [
    ["index", "h1", "public/preview.png", 630],
    ["model", "#world-map .stage", "docs/model.png", 488],
  ] as const) {
    const page = await open(browser, `${origin}/${name}.html`, 1200);
    await page.addStyleTag({ content: ".contents, .kicker, figcaption { display: none }" });
    await page.evaluate(() => scrollTo(0, 0));
    const top = ((await page.locator(from).boundingBox())?.y ?? 0) - (from === "h1" ? 34 : 8);
    const path = join(ROOT, file);
    await page.screenshot({ path, fullPage: true, clip: { x: 0, y: top, width: 1200, height } });
    say(path);
  }
}

const requests = process.argv.slice(2);
const preview = requests[0] === "preview";
const chapter = preview ? "" : requests.find((request) => /^[\w-]+\//.test(request));
await buildEngine();
const { writeSite } = await import("./site/build.ts");
await writeSite(PREVIEW, chapter ?? "no chapter");
mkdirSync(OUT, { recursive: true });
const server = createServer(sirv(PREVIEW, { dev: true })).listen(0, "127.0.0.1");
const browser = await chromium.launch(chromiumOptions());
try {
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  if (preview) await shootPreviews(browser, origin);
  else
    for (const request of requests)
      await (request === chapter ? shootChapter : shootFigure)(browser, origin, request);
} finally {
  await browser.close();
  server.close();
}
