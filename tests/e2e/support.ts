/** What the browser tests share: the built site, a foreign host page, and ways to work a figure. */
import { createServer } from "node:http";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { ROOT } from "../../scripts/shell.ts";
import { headersFor, ISOLATION } from "../../web/cli/headers.ts";
import { realModel } from "../model.ts";

export { expect };

/** MM_SITE points the tests at another build, such as build/preview. */
export const SITE = join(ROOT, process.env.MM_SITE ?? "dist/site");

/** Serves `handler` on a loopback port. */
export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((ready) => server.listen(0, "127.0.0.1", () => ready(null)));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** Runs in the page: resolves when the figure has stopped computing, or has been at it for long. */
function stopped(figure) {
  return new Promise((resolve) => {
    const check = () => figure.matches("[status=ready], [status=error]") && resolve();
    new MutationObserver(check).observe(figure, { attributeFilter: ["status"] });
    setTimeout(resolve, 20_000);
    check();
  });
}

/** An assertion alone soon looks only twice a second. It still decides, should the page change. */
async function expectStatus(figure, status) {
  await figure.evaluate(stopped, undefined, { timeout: 20_000 }).catch(() => {});
  await expect(figure).toHaveAttribute("status", status, { timeout: 90_000 });
}

/** Functions to call when the last test has run, for what several files share. */
export const atTheEnd = [];

export const test = base.extend({
  ending: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      await use();
      await Promise.all(atTheEnd.splice(0).map((close) => close()));
    },
    { scope: "worker", auto: true },
  ],

  /**
   * The origin of the built site, with our server's headers, and with the real model at `/model/` if it could be had. It also
   * serves `/blank.html`, which holds only the script.
   */
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const files = sirv(SITE, { dev: true });
      const { folder } = realModel();
      const model = folder && sirv(folder, { dev: true });
      const server = await listen((request, response) => {
        const [path] = request.url.split("?");
        response.setHeaders(new Headers(path === "/blank.html" ? ISOLATION : headersFor(path)));
        // As a host that serves figures to other origins is told to. The scripts need no header.
        if (/^\/(data|model)\//.test(request.url))
          response.setHeader("access-control-allow-origin", "*");
        if (model && request.url.startsWith("/model/")) {
          request.url = request.url.slice("/model".length);
          return model(request, response);
        }
        if (request.url !== "/blank.html") return files(request, response);
        response.setHeader("content-type", "text/html; charset=utf-8");
        response.end(`<!doctype html><html lang="en"><title>Figure</title>
          <meta name="viewport" content="width=device-width"><script src="matrix-memory.js"></script>
          <body style="max-width:984px;margin:16px auto;padding:0 16px;font-family:sans-serif"><main></main>`);
      });
      await use(server.origin);
      server.close();
    },
    { scope: "worker" },
  ],

  /** `await openFigure("recall-bars", { memories: 80 })`: that figure alone on a page, settled. */
  openFigure: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(async (name, attributes = {}) => {
      await page.goto(`${site}/blank.html`);
      await page.evaluate(
        ([name, attributes]) => {
          const element = document.createElement(`mm-${name}`);
          for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
          document.querySelector("main").append(element);
        },
        [name, attributes],
      );
      const figure = page.locator(`mm-${name}`);
      await expectStatus(figure, /ready|error/);
      return figure;
    });
    expect(errors).toEqual([]);
  },
});

/** Waits until the figure is ready, and gives its `result`. */
export async function resultOf(figure) {
  await expectStatus(figure, "ready");
  return figure.evaluate((element) => element.result);
}

/** Sets attributes as a page would, and gives the new result. */
export async function setFigure(figure, attributes) {
  await figure.evaluate((element, attributes) => {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  }, attributes);
  return resultOf(figure);
}

/** Drags a slider's thumb with the mouse to the stop nearest `value`. */
export async function dragSlider(figure, attribute, value) {
  const { mouse } = figure.page();
  const slider = figure.locator(`input[name="${attribute}"]`);
  await slider.scrollIntoViewIfNeeded();
  const box = await slider.boundingBox();
  const share = await slider.evaluate((input) => input.valueAsNumber / input.max);
  const thumb = 17;
  const y = box.y + box.height / 2;
  let [left, right] = [box.x, box.x + box.width];
  await mouse.move(left + thumb / 2 + share * (box.width - thumb), y);
  await mouse.down();
  // Home in as a hand would, by watching the value.
  while (right - left > 0.5) {
    const middle = (left + right) / 2;
    await mouse.move(middle, y);
    const now = Number(await figure.getAttribute(attribute));
    if (now === value) break;
    if (now < value) left = middle;
    else right = middle;
  }
  await mouse.up();
  return resultOf(figure);
}

/** Drags the handle of a parameter, named as its attribute, by (dx, dy) pixels. */
export async function dragHandle(figure, attribute, dx, dy) {
  const { mouse } = figure.page();
  const box = await figure.locator(`.handle[data-param="${attribute}"]`).boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + dx, y + dy, { steps: 4 });
  await mouse.up();
  return resultOf(figure);
}

/** Runs in the page before it loads: sums layout shifts into `window.shifted`. */
export function watchShifts() {
  window.shifted = 0;
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) window.shifted += entry.value;
  }).observe({ type: "layout-shift", buffered: true });
}

/** Runs in the page, at its top: folded figures are out of sight there, so nothing shifts. */
export function openFolds() {
  for (const fold of document.querySelectorAll("details:has([data-article])")) fold.open = true;
}

export const press = (figure, name) => figure.getByRole("button", { name, exact: true }).click();

/** Drops files, given as `{ name: text or bytes }`. Gives whether the page took them. */
export function drop(target, files) {
  const entries = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]);
  return target.evaluate((element, entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const options = { dataTransfer, bubbles: true, cancelable: true, composed: true };
    return ["dragover", "drop"].every(
      (type) => !element.dispatchEvent(new DragEvent(type, options)),
    );
  }, entries);
}

/** The figure's link, or its embed code of the kind "Script" or "Iframe", from its menu. */
export async function shared(figure, kind) {
  await press(figure, "Share and export");
  await press(figure, kind ? "Embed…" : "Copy link");
  if (kind) await press(figure, kind);
  const text = await figure.getByLabel(kind ? "Embed code" : "Link", { exact: true }).inputValue();
  await figure.page().keyboard.press("Escape");
  return text;
}
