/** In every browser, Back, Forward and a reload return to the reader's place, settings and theme. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sirv from "sirv";
import { expect, test } from "./hosts.ts";
import { ALL_BROWSERS } from "./other-browsers.ts";
import { SITE } from "./support.ts";

const CITATION = '.citation a[href="#ref-shazeer2020"]';
const SWIGLU = '.phrase[href*="store=swiglu"]';
const DARK = "rgb(22, 24, 28)";
const THEMED = readdirSync(SITE).filter(
  (file) =>
    file.endsWith(".html") && readFileSync(join(SITE, file), "utf8").includes("article.css"),
);

/** Runs in the page: where it is scrolled to, once its fonts and figures have come. */
function restingPlace() {
  const late = document.querySelector("[data-article]:not(:defined), .poster");
  const loaded = document.readyState === "complete" && document.fonts.status === "loaded";
  return loaded && !late ? `${scrollY} ${document.body.offsetHeight}` : null;
}

/** What a reader does, in terms that all three drivers have. */
function readerIn(browser) {
  const run = (work, argument) => browser.evaluate(work, argument);
  const topOf = (selector) =>
    run((selector) => document.querySelector(selector).getBoundingClientRect().top, selector);
  const eventually = (check) => expect(check).toPass({ timeout: 30_000, intervals: [100] });
  async function settle() {
    let last;
    await eventually(async () => {
      const before = last;
      last = await run(restingPlace);
      expect(last).toEqual(before ?? "at rest");
    });
  }
  return {
    run,
    settle,
    topOf,
    eventually,
    async open(address) {
      await browser.goto("about:blank");
      await browser.goto(address);
    },
    // A driver's call fails if the page goes while it runs, so a step starts just after its call.
    click: (selector) =>
      run((selector) => void setTimeout(() => document.querySelector(selector).click()), selector),
    go: (steps) => run((steps) => void setTimeout(() => history.go(steps)), steps),
    /** Scrolls until the element is `top` pixels down the window. */
    async readAt(selector, top) {
      await eventually(async () => {
        await run((by) => scrollBy(0, by), (await topOf(selector)) - top);
        await settle();
        expect(Math.abs((await topOf(selector)) - top)).toBeLessThan(2);
      });
    },
    expectAt: (selector, top) =>
      eventually(async () => {
        await settle();
        const found = await topOf(selector);
        expect(Math.abs(found - top), `${selector} is at ${found}`).toBeLessThan(3);
      }),
    expectPage: (path) =>
      eventually(async () => expect(await run(() => location.pathname)).toBe(path)),
    /** With `andReload`, the page goes in the same instant. */
    newKeys: (id, andReload = false) =>
      run(
        ([id, andReload]) => {
          const { shadowRoot } = document.querySelector(`#${id} > [data-article]`);
          shadowRoot.querySelector(".more[aria-expanded=false]")?.click();
          const buttons = [...shadowRoot.querySelectorAll("button")];
          setTimeout(() => {
            buttons.find(({ textContent }) => textContent.includes("New keys")).click();
            if (andReload) location.reload();
          });
        },
        [id, andReload],
      ),
    seeds: () =>
      run(() =>
        ["picture-recall", "recall-bars"].map((name) =>
          document.querySelector(`mm-${name}`).getAttribute("seed"),
        ),
      ),
  };
}

/** Runs in the page, first of all: reports the background of the first frame that has a title. */
function probe() {
  requestAnimationFrame(function look() {
    if (!document.querySelector("h1") || document.styleSheets.length === 0)
      return requestAnimationFrame(look);
    void fetch(`/frame?${getComputedStyle(document.body).backgroundColor}`);
  });
}

/** Serves the site under a strict policy, and holds article.js back until a frame has been drawn. */
async function firstFrames(browser, serve, theme) {
  const files = sirv(SITE, { dev: true });
  let drawn;
  const origin = await serve((request, response) => {
    const [path, query] = request.url.slice(1).split("?");
    const answer = (type, body) =>
      response
        .writeHead(200, {
          "content-type": `${type}; charset=utf-8`,
          "content-security-policy": "default-src 'self'",
          "cache-control": "no-store",
        })
        .end(body);
    if (path === "frame") drawn.resolve(decodeURIComponent(query));
    if (path === "frame" || path === "empty") answer("text/html", "<title>Empty</title>");
    else if (path === "probe.js") answer("text/javascript", `(${probe})()`);
    else if (path === "article.js") void drawn.promise.then(() => answer("text/javascript", ""));
    else if (THEMED.includes(path)) {
      const html = readFileSync(join(SITE, path), "utf8");
      answer("text/html", html.replace("<head>", '<head><script src="probe.js"></script>'));
    } else files(request, response);
  });
  await browser.goto(`${origin}/empty`);
  if (theme)
    await browser.evaluate((one) => localStorage.setItem("matrix-memory-theme", one), theme);
  const frames = {};
  for (const page of THEMED) {
    drawn = {};
    drawn.promise = new Promise((resolve) => (drawn.resolve = resolve));
    await browser.goto(`${origin}/${page}`);
    frames[page] = await drawn.promise;
  }
  return frames;
}

for (const { name, packages, path, open } of ALL_BROWSERS) {
  test.describe(name === "Chromium" ? name : `${name} @all`, () => {
    // CI installs them all, so there a missing browser is a failure.
    test.skip(!path && !process.env.CI, `Needs ${name}: apt-get install ${packages}`);
    let browser, reader;
    test.beforeAll(async () => {
      browser = await open(path);
      reader = readerIn(browser);
    });
    test.afterAll(() => browser?.close());

    test("Back, Forward and a reload keep the place, the folds and every figure's settings", async ({
      site,
      serve,
      serveFolder,
    }) => {
      // WebKit's driver loses its page on coming back from an isolated one.
      await reader.open(`${name === "WebKit" ? await serveFolder(SITE) : site}/index.html`);
      await reader.settle();
      await reader.newKeys("picture-recall");
      await reader.eventually(async () =>
        expect(await reader.run(() => location.hash)).toContain("seed=1"),
      );
      await reader.click(".derivation summary");
      await reader.readAt(CITATION, 300);

      await test.step("a citation, Back and Forward", async () => {
        await reader.click(CITATION);
        await reader.eventually(async () =>
          expect(await reader.topOf(CITATION)).toBeLessThan(-1000),
        );
        await reader.readAt("#recall-bars", 100);
        await reader.go(-1);
        await reader.expectAt(CITATION, 300);
        expect(await reader.run((one) => document.activeElement.matches(one), CITATION)).toBe(true);
        await reader.go(1);
        await reader.expectAt("#recall-bars", 100);
      });

      await test.step("a reload in the instant of an edit, and Back past it", async () => {
        await reader.run(() => (window.stale = true));
        await reader.newKeys("recall-bars", true);
        await reader.eventually(async () =>
          expect(await reader.run(() => "stale" in window)).toBe(false),
        );
        await reader.expectAt("#recall-bars", 100);
        expect(await reader.seeds()).toEqual(["1", "1"]);
        await reader.go(-1);
        await reader.expectAt(CITATION, 300);
        expect(await reader.seeds()).toEqual(["1", "1"]);
      });

      await test.step("Back from the other part, and from another site", async () => {
        await reader.click(".onward a");
        await reader.expectPage("/model.html");
        await reader.eventually(async () =>
          expect(await reader.run(() => document.readyState)).toBe("complete"),
        );
        await browser.back();
        await reader.expectAt(CITATION, 300);
        // This keeps the page out of the browser's memory, so that Back loads it anew.
        await reader.run(() => addEventListener("unload", () => {}));
        await browser.goto(
          `${await serve((_request, response) => response.end("Elsewhere"))}/away`,
        );
        await browser.back();
        await reader.expectAt(CITATION, 300);
        expect(await reader.seeds()).toEqual(["1", "1"]);
        expect(await reader.run(() => document.querySelector(".derivation").open)).toBe(true);
      });
    });

    test("a jump from the contents survives a reload, and a far phrase has a way back @all", async ({
      site,
    }) => {
      const heading = "#reading-selectively-the-mlp";
      await reader.open(`${site}/index.html`);
      await reader.click(`.contents a[href="${heading}"]`);
      // These windows are narrow enough for the contents to be a bar, which a heading must clear.
      const top = 40 + 16;
      await reader.expectAt(heading, top);
      await browser.reload();
      await reader.expectAt(heading, top);

      await browser.goto(`${site}/index.html#powers`);
      await reader.expectAt("#powers", top);
      await reader.readAt(SWIGLU, 250);
      await reader.click(SWIGLU);
      await reader.expectAt("#gate-shape", 52);
      await browser.reload();
      await reader.expectAt("#gate-shape", 52);
      await reader.click(".way-back button");
      await reader.expectAt(SWIGLU, 250);
      expect(
        await reader.run(() => document.querySelector("mm-gate-shape").getAttribute("store")),
      ).toBe("swiglu");
    });

    const allDark = Object.fromEntries(THEMED.map((page) => [page, DARK]));

    test("every page's first frame is dark when the reader has chosen so", async ({ serve }) => {
      expect(THEMED).toEqual(expect.arrayContaining(["index.html", "gallery.html"]));
      expect(await firstFrames(browser, serve, "dark")).toEqual(allDark);
    });

    test("every page's first frame is dark when the system is @all", async ({ serve }) => {
      const dark = await open(path, { dark: true });
      const frames = await firstFrames(dark, serve).finally(dark.close);
      expect(frames).toEqual(allDark);
    });
  });
}
