/** Firefox and WebKit run every figure, and get the same bits as Chromium. */
import { pathToFileURL } from "node:url";
import { figureFiles } from "../../scripts/site/figures.ts";
import { expect, policy, ratioInNode, test } from "./hosts.ts";
import { borrow, OTHER_BROWSERS } from "./other-browsers.ts";
import { SITE } from "./support.ts";

const NAMES = figureFiles().map(({ name }) => name);
const SETTINGS = "figure=recall-bars&store=relu2&memories=3000";
const BARS = `<mm-recall-bars store="relu2" memories="3000"><p id="fallback">A picture</p></mm-recall-bars>`;

/** Runs in the page: shows each figure in turn. Results travel as text, so no driver rounds them. */
async function showEach(names) {
  const shown = {};
  for (const name of names) {
    const figure = document.body.appendChild(document.createElement(`mm-${name}`));
    while (!/ready|error/.test(figure.status)) await new Promise((go) => setTimeout(go, 10));
    shown[name] = figure.status === "ready" && {
      result: JSON.stringify(figure.result),
      drawn: figure.shadowRoot.querySelector(".drawing").getBBox().height > 50,
      // Firefox garbles a relative colour that a mark inherits, if the mark sets certain others.
      garbled: [...figure.shadowRoot.querySelectorAll(".drawing :not(.halo)")].some((mark) =>
        ["fill", "stroke"].some(
          (paint) =>
            !mark.hasAttribute(paint) &&
            getComputedStyle(mark)[paint] !== getComputedStyle(mark.parentElement)[paint],
        ),
      ),
      exported: !/var\(|currentcolor|color-mix|okl/i.test(figure.toSVG()),
    };
    figure.remove();
  }
  return shown;
}

/** Runs in the page: how its recall-bars figure ends up. */
async function settledBars() {
  const figure = document.querySelector("mm-recall-bars");
  while (!/ready|error/.test(figure.status)) await new Promise((go) => setTimeout(go, 10));
  return {
    ratio: String(figure.result?.ratio),
    alert: figure.shadowRoot.querySelector("[role=alert]")?.textContent ?? null,
    fallbackShown: document.querySelector("#fallback")?.offsetHeight > 0,
  };
}

let inChromium;

for (const { name, packages, path, open } of OTHER_BROWSERS) {
  test.describe(`${name} @all`, () => {
    // CI installs both, so there a missing browser is a failure.
    test.skip(!path && !process.env.CI, `Needs ${name}: apt-get install ${packages}`);
    let browser;
    test.beforeAll(async () => (browser = await borrow(open, path)));
    test.afterAll(() => browser?.close());

    test("every figure draws, with the same numbers as in Chromium", async ({
      page,
      host,
      site,
    }) => {
      test.slow();
      const address = await host("<body>", {
        headers: policy(site, { extra: `worker-src blob:; connect-src ${site}` }),
      });
      inChromium ??= await page.goto(address).then(() => page.evaluate(showEach, NAMES));
      await browser.goto(address);
      const shown = await browser.evaluate(showEach, NAMES);
      expect(NAMES.filter((figure) => !(shown[figure].drawn && shown[figure].exported))).toEqual(
        [],
      );
      expect(NAMES.filter((figure) => shown[figure].garbled)).toEqual([]);
      expect(JSON.parse(shown["real-keys"].result).source).toBe("live");
      expect(shown).toEqual(inChromium);
    });

    test("the article, embed.html, file:// and a page without workers agree with Node", async ({
      host,
      site,
    }) => {
      const expected = { ratio: String(await ratioInNode()), alert: null, fallbackShown: false };
      for (const address of [
        `${site}/#${SETTINGS}`,
        `${pathToFileURL(SITE).href}/embed.html?${SETTINGS}`,
        await host(BARS, { headers: policy(site) }),
        `${site}/embed.html?${SETTINGS}`,
      ]) {
        await browser.goto(address);
        expect(await browser.evaluate(settledBars), address).toEqual(expected);
      }
      const png = await browser.evaluate(
        async () => (await document.querySelector("mm-recall-bars").toPNG()).size,
      );
      expect(png).toBeGreaterThan(10_000);
    });

    test("an address that has moved to another part opens there, also from file://", async ({
      site,
    }) => {
      for (const base of [site, pathToFileURL(SITE).href]) {
        await browser.goto(`${base}/embed.html`);
        // Leaving a page while it loads may interrupt the driver's wait for it.
        await browser.goto(`${base}/index.html#figure=forgetting&writes=30`).catch(() => {});
        await expect(async () => {
          const ages = await browser.evaluate(
            () =>
              document.querySelector("#forgetting > mm-forgetting").result.rules[0].signal.length,
          );
          expect(ages).toBe(30);
        }).toPass({ timeout: 60_000 });
      }
    });

    test("blocked WebAssembly gets its reason and the fallback", async ({ host, site }) => {
      await browser.goto(await host(BARS, { headers: policy(site, { wasm: false }) }));
      expect(await browser.evaluate(settledBars)).toMatchObject({
        alert: expect.stringContaining("'wasm-unsafe-eval'"),
        fallbackShown: true,
      });
    });
  });
}
