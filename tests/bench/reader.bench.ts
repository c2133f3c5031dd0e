/** What a reader feels on each part of the built article, with the main thread slowed four times. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { buildAll } from "../../scripts/build.ts";
import { SITE } from "../../scripts/site.ts";
import { PARTS } from "../../web/article/parts.ts";
import { listen, openFolds, watchShifts } from "../e2e/support.ts";
import { kilobytes, ms } from "./harness.ts";

const SLOWDOWN = 4;
const MOVES = 12;
const IDLE_MS = 3000;

function compressedSize(paths, compress) {
  const sizes = paths.map((path) => {
    const bytes = readFileSync(join(SITE, path));
    return Math.min(bytes.length, compress(bytes).length);
  });
  return kilobytes(sizes.reduce((sum, size) => sum + size, 0));
}

/** Notes when the first figure is ready. */
function watchFiles() {
  new MutationObserver((changes, observer) => {
    if (!changes.some(({ target }) => target.status === "ready")) return;
    window.liveAt = performance.now();
    observer.disconnect();
  }).observe(document, { subtree: true, attributeFilter: ["status"] });
}

/** Runs in the page: moves a figure's dimension, and times the first dot, which follows the lines. */
async function timeFirstPoint(element) {
  const times = [];
  for (const dim of [61, 62, 63, 65, 66]) {
    const start = performance.now();
    element.setAttribute("dim", dim);
    const words = element.shadowRoot.querySelector(".description");
    const measured = new RegExp(`^With ${dim}-dimensional keys, measured up to [1-9]`);
    while (!measured.test(words.textContent)) await new Promise(requestAnimationFrame);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[2];
}

function filesUntilLive() {
  const early = performance
    .getEntriesByType("resource")
    .filter((file) => file.startTime <= window.liveAt);
  return [location.pathname, ...new Set(early.map(({ name }) => new URL(name).pathname))];
}

function untilReady(element) {
  return new Promise((done, fail) => {
    const check = () => {
      if (element.status === "ready") done();
      else if (element.status === "error") fail(new Error(`${element.localName} failed`));
      else return;
      observer.disconnect();
    };
    const observer = new MutationObserver(check);
    observer.observe(element, { attributeFilter: ["status"] });
    check();
  });
}

function watchTasks() {
  window.tasks = [];
  new PerformanceObserver((list) => {
    window.tasks.push(...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask", buffered: true });
}

/** Moves a figure's first handle, slider or prompt, and times each move until a new drawing is painted. */
async function timeMoves(element, moves) {
  const root = element.shadowRoot;
  const control =
    root.querySelector(".handle") ??
    root.querySelector("input[type=range]:enabled, .field textarea");
  if (!control) return [];
  const way = control.valueAsNumber > control.max / 2 ? -1 : 1;
  const times = [];
  for (let move = 0; move < moves; move++) {
    let observer;
    const changed = new Promise((done) => {
      observer = new MutationObserver(done);
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      observer.observe(root.querySelector(".drawing"), everything);
    });
    const before = element.cloneNode().outerHTML;
    const start = performance.now();
    if (control.type === "range") {
      control.valueAsNumber += way;
      control.dispatchEvent(new Event("input"));
    } else if (control.type === "textarea") {
      // Without the model, this goes between a recording and a prompt that has none.
      control.value = move % 2 ? control.value.slice(0, -1) : `${control.value}?`;
      control.dispatchEvent(new Event("input"));
    } else {
      control.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    }
    if (element.cloneNode().outerHTML === before) break;
    await changed;
    observer.disconnect();
    // A task posted from a frame's callback runs once that frame is painted.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

const gzip = (bytes) => gzipSync(bytes, { level: 9 });

async function* readPart(address) {
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    const tab = await page.context().newCDPSession(page);
    await tab.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    await page.addInitScript("globalThis.__name = (value) => value");
    await page.addInitScript(watchShifts);
    await page.addInitScript(watchTasks);
    await page.addInitScript(watchFiles);
    const settle = (figure) => figure.evaluate(untilReady);
    const longest = async () => {
      const tasks = await page.evaluate(() => window.tasks.splice(0));
      return tasks.length === 0
        ? "under 50 ms"
        : `${ms(Math.max(...tasks))} (${tasks.length} over 50 ms)`;
    };

    await page.goto(address);
    // A locator would search the whole page at every use, and that would count as the page's work.
    const figures = await page.$$("[data-article]");
    // A later part's first figure is below its first screen.
    await figures[0].evaluate((element) => element.scrollIntoView({ block: "nearest" }));
    await settle(figures[0]);
    await page.waitForLoadState("networkidle");
    const paths = await page.evaluate(filesUntilLive);
    yield {
      work: "Bytes until the first figure is live, fonts included",
      result: `${compressedSize(paths, gzip)} with gzip, ${compressedSize(paths, brotliCompressSync)} with Brotli`,
    };
    const kinds = [".js", ".html", ".woff2"].map((kind) =>
      compressedSize(
        paths.filter((path) => path.endsWith(kind)),
        gzip,
      ),
    );
    yield { work: "Of those with gzip: code, page, fonts", result: kinds.join(", ") };
    yield { work: "Time until then", result: ms(await page.evaluate(() => window.liveAt)) };
    await page.waitForFunction(() => !document.querySelector(".chapter > :not(.settled)"));
    yield { work: "Longest task while loading", result: await longest() };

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
  } finally {
    await browser.close();
  }
}

export default async function* reader() {
  await buildAll();
  const server = await listen(sirv(SITE));
  try {
    for (const part of PARTS) {
      for await (const { work, result } of readPart(`${server.origin}/${part}.html`)) {
        yield { work: `${part}.html: ${work}`, result };
      }
    }
  } finally {
    server.close();
  }
}
