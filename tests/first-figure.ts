/** What a page asks for until its first figure is live, for the benchmark and for the budgets. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

export const gzip = (bytes) => gzipSync(bytes, { level: 9 });

/** A host sends a file as it is if that is smaller. */
export function bytesOf(folder, paths, compress = gzip) {
  const sizes = paths.map((path) => {
    const bytes = readFileSync(join(folder, path));
    return Math.min(bytes.length, compress(bytes).length);
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** A link to each of a part's figures, and the heading of the middle chapter of those that have one. */
export function addressesIn(html) {
  const links = [...html.matchAll(/<figure id="([^"]+)"><mm-([\w-]+)/g)].map(
    ([, id, name]) => `#figure=${name}${id === name ? "" : `&at=${id}`}`,
  );
  const chapters = html.split('<h2 id="').filter((one, i) => i > 0 && one.includes("<figure"));
  return { links, heading: `#${chapters[chapters.length >> 1].split('"')[0]}` };
}

/** Runs in the page before it loads. The first figure is the one at the address, or next below it. */
function watchFirstFigure() {
  const id = location.hash.slice(1);
  const link = new URLSearchParams(id);
  const placeOf = () => document.getElementById(link.get("at") ?? link.get("figure") ?? id);
  const follows = (figure) =>
    !id || placeOf().compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING;
  window.live = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", () => {
      const figure = [...document.querySelectorAll("figure > [data-article]")].find(follows);
      new MutationObserver((_changes, observer) => {
        if (!figure.matches("[status=ready], [status=error]")) return;
        observer.disconnect();
        resolve({ at: performance.now(), status: figure.status });
      }).observe(figure, { attributeFilter: ["status"] });
      // A reader who finds text there scrolls straight on to it, once the page has taken its place.
      const scroll = () => {
        if (history.state === null) return setTimeout(scroll, 20);
        if (figure.parentElement.getBoundingClientRect().top > innerHeight)
          figure.scrollIntoView({ block: "nearest" });
      };
      if (!link.has("figure")) scroll();
    });
  });
}

/** Opens `address` in a new page. Gives when its first figure had its whole result, and the files asked for by then. */
export async function untilFirstFigure(page, address) {
  await page.addInitScript(`globalThis.__name = (value) => value; (${watchFirstFigure})()`);
  await page.goto(address);
  const { at, status } = await page.evaluate(() => window.live);
  if (status !== "ready") throw new Error(`The first figure at ${address} failed`);
  // A file is listed only once it has come.
  await page.evaluate(() => document.fonts.ready);
  await page.waitForLoadState("networkidle");
  const files = await page.evaluate(
    (at) =>
      performance
        .getEntriesByType("resource")
        .filter(({ startTime }) => startTime <= at)
        .flatMap(({ name }) => (name.startsWith("http") ? name : [])),
    at,
  );
  const paths = new Set([address, ...files].map((file) => new URL(file).pathname));
  // A figure also asks whether the host has the model, which is no file of the site.
  return { at, paths: [...paths].filter((path) => !path.startsWith("/model/")) };
}
