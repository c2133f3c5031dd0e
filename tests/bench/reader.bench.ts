/**
 * What a reader feels on each part of the built article, with the main thread slowed four times.
 * MM_PAGES names the parts to open, and MM_SITE another build.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { buildAll } from "../../scripts/build.ts";
import { PARTS } from "../../web/article/parts.ts";
import { listen, openFolds, SITE, watchShifts } from "../e2e/support.ts";
import { addressesIn, bytesOf, untilFirstFigure } from "../first-figure.ts";
import { kilobytes, ms } from "./harness.ts";
import { timeFirstPoint, timeMoves, untilReady, watchTasks } from "./reader/page.ts";

const SLOWDOWN = 4;
const ROUNDS = 3;
const MOVES = 12;
const IDLE_MS = 3000;
const VIEWPORT = { width: 1280, height: 900 };

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const taskTime = (time) => (time > 0 ? ms(time) : "under 50 ms");

/** Since this was last asked. */
async function longestTask(page) {
  return Math.max(0, ...(await page.evaluate(() => window.tasks.splice(0))));
}

/** Opens an address with an empty cache, and waits until the whole page is alive and laid out. */
async function load(browser, address) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const tab = await page.context().newCDPSession(page);
  await tab.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.addInitScript("globalThis.__name = (value) => value");
  await page.addInitScript(watchShifts);
  await page.addInitScript(watchTasks);
  const first = await untilFirstFigure(page, address);
  const loaded = () => !document.querySelector(".poster, .settling .chapter > :not(.settled)");
  await page.waitForFunction(loaded, null, { polling: 200 });
  const [task, shift] = [await longestTask(page), await page.evaluate(() => window.shifted)];
  return { page, tab, ...first, task, shift };
}

async function* openAt(browser, address) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push(await load(browser, address));
    await rounds.at(-1).page.close();
  }
  const middle = (read) => median(rounds.map(read));
  const size = (kind, compress) => {
    const those = ({ paths }) => paths.filter((path) => path.endsWith(kind));
    return kilobytes(middle((round) => bytesOf(SITE, those(round), compress)));
  };
  yield {
    work: "Bytes until the first figure is live",
    result: `${size("")} with gzip, ${size("", brotliCompressSync)} with Brotli`,
  };
  const kinds = [".js", ".html", ".woff2"].map((kind) => size(kind));
  yield { work: "Of those with gzip: code, page, fonts", result: kinds.join(", ") };
  yield { work: "Time until its whole result", result: ms(middle(({ at }) => at)) };
  yield { work: "Longest task while loading", result: taskTime(middle(({ task }) => task)) };
  yield { work: "Layout shift", result: middle(({ shift }) => shift).toFixed(4) };
}

/** At full speed, which changes no byte. */
async function* weighLinks(browser, part, links) {
  const sizes = new Map();
  for (const link of links) {
    const page = await browser.newPage({ viewport: VIEWPORT });
    sizes.set(link, bytesOf(SITE, (await untilFirstFigure(page, part + link)).paths));
    await page.close();
  }
  const [heaviest] = links.toSorted((a, b) => sizes.get(b) - sizes.get(a));
  yield {
    work: `Bytes at each of ${links.length} figures' links: median, most`,
    result: `${kilobytes(median([...sizes.values()]))}, ${kilobytes(sizes.get(heaviest))} (${heaviest})`,
  };
}

async function* readThrough(browser, address) {
  const { page, tab } = await load(browser, address);
  const settle = (figure) => figure.evaluate(untilReady);
  const longest = async () => taskTime(await longestTask(page));
  // A locator would search the whole page at every use, and that would count as the page's work.
  const figures = await page.$$("[data-article]");
  await page.evaluate(openFolds);
  for (const figure of figures) {
    await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await settle(figure);
  }
  yield { work: "Longest task while scrolling through", result: await longest() };
  yield { work: "Layout shift", result: (await page.evaluate(() => window.shifted)).toFixed(4) };

  const medians = [];
  for (const figure of figures) {
    await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await page.waitForTimeout(200);
    const times = await figure.evaluate(timeMoves, MOVES);
    const id = await figure.evaluate((element) => element.parentElement.id);
    if (times.length > 0) medians.push({ id, time: times[times.length >> 1] });
    await settle(figure);
  }
  medians.sort((a, b) => a.time - b.time);
  yield {
    work: `Input to paint, median of ${medians.length} figures`,
    result: ms(medians[medians.length >> 1].time),
  };
  yield {
    work: "The same for the slowest",
    result: `${ms(medians.at(-1).time)} (${medians.at(-1).id})`,
  };
  yield { work: "Longest task while dragging", result: await longest() };

  const curves = await page.$("mm-capacity-curve");
  if (curves) {
    await curves.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await settle(curves);
    const time = await curves.evaluate(timeFirstPoint);
    yield { work: "Input to the first measured point of a curve", result: ms(time) };
  }

  // Throttling itself burns processor time.
  await tab.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  const system = await browser.newBrowserCDPSession();
  const used = async () => {
    const { processInfo } = await system.send("SystemInfo.getProcessInfo");
    const pages = processInfo.filter(({ type }) => type === "renderer");
    return 1000 * pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  await page.waitForTimeout(IDLE_MS);
  const before = await used();
  await page.waitForTimeout(IDLE_MS);
  yield {
    work: `Processor time in ${IDLE_MS / 1000} s once settled, workers included`,
    result: ms((await used()) - before),
  };
  await page.close();
}

export default async function* reader() {
  await buildAll();
  const server = await listen(sirv(SITE));
  const browser = await chromium.launch(chromiumOptions());
  try {
    for (const name of process.env.MM_PAGES?.split(",") ?? PARTS) {
      const part = `${server.origin}/${name}.html`;
      const { heading, links } = addressesIn(readFileSync(join(SITE, `${name}.html`), "utf8"));
      const sections = [
        ...["", heading, links.at(-1)].map((hash) => [hash, openAt(browser, part + hash)]),
        ["", weighLinks(browser, part, links)],
        [", read through", readThrough(browser, part)],
      ];
      for (const [where, rows] of sections) {
        for await (const { work, result } of rows)
          yield { work: `${name}.html${where}: ${work}`, result };
      }
    }
  } finally {
    await browser.close();
    server.close();
  }
}
