/** Two lines put a figure on a page that we do not control. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { figureFiles } from "../../scripts/site/figures.ts";
import { BARS, expect, policy, ratioInNode, resultOf, test } from "./hosts.ts";
import { dragSlider, SITE } from "./support.ts";

const bars = (page) => page.locator("mm-recall-bars").first();

async function expectBarsToWork(page) {
  expect((await resultOf(bars(page))).ratio).toBe(await ratioInNode());
  await expect(bars(page).getByRole("img")).toBeVisible();
}

test("the script holds the engine once", () => {
  const modules = readFileSync(join(SITE, "matrix-memory.js"), "utf8").match(
    /[A-Za-z0-9+/]{50000,}/g,
  );
  expect(modules).toHaveLength(1);
});

test.describe("wherever the files are", () => {
  test("from another origin without CORS, asking for no other file", async ({
    page,
    host,
    site,
  }) => {
    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    const address = await host(BARS);
    await page.goto(address);
    await expectBarsToWork(page);
    expect(asked.filter((url) => /^http/.test(url))).toEqual([
      `${address}/`,
      `${site}/matrix-memory.js`,
    ]);
    const headers = (await page.request.get(`${site}/matrix-memory.js`)).headers();
    expect(headers).not.toHaveProperty("access-control-allow-origin");
  });

  test("under a sub-path, on a server that calls unknown files text/plain", async ({
    page,
    serveFolder,
  }) => {
    const base = await serveFolder(SITE, "/blog/matrix-memory", {
      setHeaders(response, path) {
        if (!/\.(html|css|js|svg)$/.test(path)) response.setHeader("content-type", "text/plain");
        response.setHeader("x-content-type-options", "nosniff");
      },
    });
    const missing = [];
    page.on("response", (response) => response.ok() || missing.push(response.url()));
    for (const path of ["embed.html?", "index.html#"]) {
      await page.goto(`${base}/${path}figure=recall-bars&store=relu2&memories=3000`);
      await expectBarsToWork(page);
    }
    expect(missing).toEqual([]);
  });

  test("from file://, alone, in embed.html and in the article", async ({ page }, { outputDir }) => {
    const post = test.info().outputPath("post.html");
    writeFileSync(
      join(outputDir, "matrix-memory.js"),
      readFileSync(join(SITE, "matrix-memory.js")),
    );
    writeFileSync(post, `<!doctype html><script src="matrix-memory.js" defer></script>${BARS}`);
    const settings = "figure=recall-bars&store=relu2&memories=3000";
    const site = pathToFileURL(SITE).href;
    for (const address of [
      pathToFileURL(post).href,
      `${site}/embed.html?${settings}`,
      `${site}/index.html#${settings}`,
    ]) {
      await page.goto(address);
      await expectBarsToWork(page);
    }
  });

  test("on a page in another encoding and in quirks mode", async ({ page, serve }) => {
    const script = readFileSync(join(SITE, "matrix-memory.js"));
    await page.goto(
      await serve((request, response) => {
        if (request.url !== "/")
          return response.writeHead(200, { "content-type": "text/javascript" }).end(script);
        response.writeHead(200, { "content-type": "text/html; charset=windows-1252" });
        response.end(`<script src="matrix-memory.js" defer></script>${BARS}`);
      }),
    );
    await expectBarsToWork(page);
    await expect(bars(page).getByRole("button", { name: "ReLU²" })).toBeVisible();
  });
});

test.describe("under a content security policy", () => {
  for (const { when, extra, workers } of [
    { when: "with worker-src blob:", extra: "worker-src blob:", workers: true },
    { when: "without worker-src blob:", extra: "", workers: false },
    {
      when: "with Trusted Types",
      extra: "worker-src blob:; require-trusted-types-for 'script'",
      workers: false,
    },
  ]) {
    test(`${when} the numbers are the same`, async ({ page, host, site }) => {
      await page.goto(await host(BARS, { headers: policy(site, { extra }) }));
      await expectBarsToWork(page);
      await expect.poll(() => page.workers().length > 0).toBe(workers);
    });
  }

  test("without workers, the page still paints during a long job", async ({ page, host, site }) => {
    const long = `<mm-recall-bars store="softmax" memories="2097152"></mm-recall-bars>`;
    await page.goto(await host(long, { headers: policy(site) }));
    const painted = await bars(page).evaluate(async (figure) => {
      const counts = new Set();
      while (figure.status !== "ready" && figure.status !== "error") {
        counts.add(figure.result?.memories);
        await new Promise(requestAnimationFrame);
      }
      return counts.size;
    });
    expect(painted).toBeGreaterThan(3);
  });

  test("where WebAssembly is blocked, every figure says why and shows its fallback", async ({
    page,
    host,
    site,
  }) => {
    const names = figureFiles().map(({ name }) => `mm-${name}`);
    const body = names.map((tag) => `<${tag}><p>Instead of ${tag}.</p></${tag}>`).join("");
    await page.setViewportSize({ width: 800, height: 1000 * names.length });
    await page.goto(await host(body, { headers: policy(site, { wasm: false }) }));
    for (const tag of names) {
      const figure = page.locator(tag);
      await expect(figure).toHaveAttribute("status", /ready|error/);
      // A figure that only shows shipped data has no need of the engine.
      if ((await figure.getAttribute("status")) === "ready") continue;
      await expect(figure.getByRole("alert").first()).toContainText("'wasm-unsafe-eval'");
      await expect(figure.getByText(`Instead of ${tag}.`)).toBeVisible();
    }
    await expect(bars(page)).toHaveAttribute("status", "error");
  });

  test("where WebAssembly is turned off, the article keeps its pictures", async ({
    page,
    site,
  }) => {
    await page.addInitScript(() => delete window.WebAssembly);
    await page.goto(`${site}/#figure=recall-bars`);
    await expect(bars(page).getByRole("alert")).toContainText("WebAssembly is turned off");
    await expect(bars(page).getByRole("img")).toBeVisible();
  });
});

test.describe("among the host's styles", () => {
  /** Where each part of the figure is, measured from its corner. */
  const layoutOf = (figure) =>
    figure.evaluate((element) => {
      const origin = element.getBoundingClientRect();
      const parts = element.shadowRoot.querySelectorAll(".drawing, button, input, .caption");
      // A button that narrow figures hide has no place to compare.
      return [...parts]
        .filter((part) => part.checkVisibility())
        .map((part) => {
          const { x, y, right, height } = part.getBoundingClientRect();
          return [x - origin.x, y - origin.y, right - origin.x, height].map(Math.round);
        });
    });

  test("hostile CSS moves nothing in a 280 px column", async ({ page, host }) => {
    const column = `<main style="display:block;width:280px;font-family:serif">${BARS}</main>`;
    await page.goto(await host(column));
    await expectBarsToWork(page);
    const calm = await layoutOf(bars(page));
    expect(Math.max(...calm.map(([, , right]) => right))).toBeLessThanOrEqual(280);

    const hostile = `* { all: unset } head, style { display: none } html { font-size: 10px } svg { width: 100% }
      main { line-height: 3; letter-spacing: 2px; text-align: right; text-transform: uppercase; white-space: pre }`;
    await page.goto(await host(`<style>${hostile}</style>${column}`));
    await expectBarsToWork(page);
    expect(await layoutOf(bars(page))).toEqual(calm);
  });

  test("a figure in closed <details> waits, then fills the width", async ({ page, host }) => {
    await page.goto(
      await host(`<details style="width:700px"><summary>More</summary>${BARS}</details>`),
    );
    await expect(bars(page)).toHaveAttribute("status", "waiting");
    expect(page.workers()).toHaveLength(0);
    await page.getByText("More", { exact: true }).first().click();
    await expectBarsToWork(page);
    await expect(bars(page).getByRole("img")).toHaveAttribute("viewBox", /^0 0 700 /);
  });

  test("a figure takes the host's font and colour, and its --mm-* properties", async ({
    page,
    host,
  }) => {
    const style =
      "font-family:monospace;color:rgb(240,230,220);background:#111;--mm-target:rgb(1,200,3)";
    await page.goto(await host(`<body style="${style}">${BARS}`));
    await expectBarsToWork(page);
    await expect(bars(page).locator(".drawing")).toHaveCSS("font-family", "monospace");
    await expect(bars(page).locator(".drawing")).toHaveCSS("fill", "rgb(240, 230, 220)");
    const fills = await bars(page)
      .locator(".drawing *")
      .evaluateAll((marks) => marks.map((mark) => getComputedStyle(mark).fill));
    expect(fills).toContain("rgb(1, 200, 3)");
  });

  test("nothing leaks out: no styles, no address, no globals but Lit's", async ({
    page,
    host,
    site,
  }) => {
    const names = figureFiles().map(({ name }) => `<mm-${name}></mm-${name}>`);
    await page.goto(await host(`${BARS}${names.join("")}`, { scripts: 0 }));
    // An AMD loader on the host would capture any bundled library that still offers itself to one.
    await page.evaluate(() => {
      window.define = Object.assign(() => (window.captured = true), { amd: {} });
    });
    const surroundings = () =>
      page.evaluate(() => ({
        globals: Object.getOwnPropertyNames(window).filter(
          (name) => !/^(lit[A-Z]|__playwright)/.test(name),
        ),
        sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
        attributes: [document.documentElement, document.body].flatMap((node) =>
          node.getAttributeNames(),
        ),
        children: document.body.querySelectorAll("*").length,
        address: [location.href, history.length],
        stored: [localStorage.length, sessionStorage.length, document.cookie],
      }));
    const before = await surroundings();
    await page.addScriptTag({ url: `${site}/matrix-memory.js` });
    await expectBarsToWork(page);
    await dragSlider(bars(page), "memories", 64);
    expect(await surroundings()).toEqual(before);
  });
});

test.describe("given nonsense", () => {
  const MARKUP = `<img src=x onerror=alert(1)>`;

  async function expectCorrections(figure) {
    expect((await resultOf(figure)).memories).toBe(2);
    const notices = figure.locator(".notice");
    await expect(notices).toHaveText([
      /^store must be/,
      /^memories .*Using 2\./,
      /^dim .*Using 256\./,
      /^seed /,
    ]);
    await expect(notices.first()).toContainText(MARKUP);
    await expect(figure.locator("img")).toHaveCount(0);
  }

  test("attributes, embed addresses and links get the nearest value and a notice", async ({
    page,
    host,
    site,
  }) => {
    const nonsense = { store: MARKUP, memories: "-5", dim: "1e9", seed: "NaN" };
    const attributes = Object.entries(nonsense).map(([name, text]) => `${name}="${text}"`);
    const query = new URLSearchParams({ figure: "recall-bars", ...nonsense });
    for (const address of [
      await host(`<mm-recall-bars ${attributes.join(" ")}></mm-recall-bars>`),
      `${site}/embed.html?${query}`,
      `${site}/#${query}`,
    ]) {
      await page.goto(address);
      await expectCorrections(bars(page));
    }
  });

  test("a link to no figure says so, as text", async ({ page, site }) => {
    const query = new URLSearchParams({ figure: MARKUP });
    for (const address of [`${site}/embed.html?${query}`, `${site}/#${query}`]) {
      await page.goto(address);
      await expect(page.getByText(MARKUP)).toBeVisible();
      await expect(page.locator('img[src="x"]')).toHaveCount(0);
    }
  });
});

test("a long drag writes the article's address only a few times", async ({ page, site }) => {
  // With the clock in the test's hands, a slow machine cannot turn the drag into many short ones.
  await page.clock.install();
  await page.goto(`${site}/#figure=recall-bars`);
  await resultOf(bars(page));
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.evaluate(() => {
    window.writes = 0;
    navigation.addEventListener("currententrychange", () => (window.writes += 1));
  });
  const slider = bars(page).locator('input[name="memories"]');
  await slider.hover();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.down();
  for (let step = 0; step <= 60; step++) {
    await page.mouse.move(x + (width * step) / 120, y + height / 2);
    await page.clock.runFor(50);
  }
  await page.mouse.up();
  await page.clock.runFor(2000);
  await expect(page).toHaveURL(
    new RegExp(`memories=${await bars(page).getAttribute("memories")}&`),
  );
  expect(await page.evaluate(() => window.writes)).toBeLessThanOrEqual(3);
});
