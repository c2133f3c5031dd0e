/** What every figure must do on a page that we do not control. A new figure is found by itself. */
import { layoutFaults, redrawn } from "../../scripts/layout-faults.ts";
import { loadFigures } from "../../scripts/site/figures.ts";
import {
  ARTICLE_FONT,
  expectProvenance,
  exportsOf,
  fitOf,
  inWideFont,
  legibility,
  resize,
} from "./figure-checks.ts";
import { drop, expect, listen, resultOf, test as base, watchShifts } from "./support.ts";

/** A 390 px phone less its margins, and a blog's column. */
const COLUMNS = [358, 650];

/** `plain` is a phone's page with no policy, in which exports and frames are opened. */
const test = base.extend({
  plain: [
    async ({ browser, site }, use) => {
      const page = await browser.newPage({
        hasTouch: true,
        viewport: { width: 1280, height: 1200 },
      });
      await page.goto(`${site}/blank.html`);
      await use(page);
      await page.close();
    },
    { scope: "worker" },
  ],
});
test.describe.configure({ mode: "parallel" });
test.use({ viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" });

function hostileHost(site, name, hasData) {
  return listen((request, response) => {
    response.setHeader(
      "content-security-policy",
      `default-src 'none'; script-src ${site} 'wasm-unsafe-eval'; style-src 'self'; worker-src blob:; img-src blob:; connect-src ${hasData ? site : "'none'"}`,
    );
    if (request.url === "/host.css") {
      response.setHeader("content-type", "text/css");
      return response.end(`* { all: unset } head { display: none } html { font: 10px "Liberation Sans", Arial }
        svg { width: 100% } main, footer { display: block } main { width: 280px } .wide { width: 760px }`);
    }
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!doctype html><link rel="stylesheet" href="/host.css"><script src="${site}/matrix-memory.js"></script>
      <main><mm-${name}></mm-${name}></main><footer>Text below the figure.</footer>`);
  });
}

/** One element a line, to a tenth of a pixel, so that a change reads as a diff. */
function snapshotOf(element) {
  return element.shadowRoot
    .querySelector(".drawing")
    .outerHTML.replace(/<!--.*?-->/gs, "")
    .replace(/\d+\.\d{4,}(?![\de])/g, (number) => String(Number(Number(number).toFixed(1))))
    .replace(/\s+/g, " ")
    .replace(/> ?<(?!\/|tspan)/g, ">\n<")
    .concat("\n");
}

function inspectExport(element) {
  const markup = element.toSVG();
  const document = new DOMParser().parseFromString(markup, "image/svg+xml");
  const count = (root) =>
    root.querySelectorAll("text, path, rect, circle, line, ellipse, polygon").length;
  return {
    root: document.querySelector("parsererror")?.textContent ?? document.documentElement.localName,
    needsPage: /var\(|currentcolor|color-mix|oklch|oklab/i.exec(markup)?.[0] ?? null,
    // The first group is the drawing. The export adds a background and a legend around it.
    lost: count(element.shadowRoot.querySelector(".drawing")) - count(document.querySelector("g")),
  };
}

/** Runs in the page: a figure's iframe code, and the height that the first release gave. */
function frameCodeOf([name, folder]) {
  const figure = document.createElement(`mm-${name}`);
  const main = document.querySelector("main");
  main.replaceChildren(figure);
  const root = figure.shadowRoot;
  // The article shows no caption inside a figure.
  const released = figure.offsetHeight - root.querySelector(".caption").offsetHeight - 8 + 90;
  for (const text of ["", "Embed", "Iframe"])
    [...root.querySelectorAll(".menu button")].find((b) => b.textContent.includes(text)).click();
  const field = root.querySelector(".sheet input");
  field.value = folder;
  field.dispatchEvent(new Event("input"));
  main.innerHTML = root.querySelector(".sheet textarea").value;
  // As on a host that drops styles, which leaves the height that must serve every width.
  for (const one of main.querySelectorAll("[style]")) one.removeAttribute("style");
  return { released, given: Number(main.querySelector("iframe").height) };
}

async function expectToFitFrames(page, name, site) {
  const { released, given } = await page.evaluate(frameCodeOf, [name, site]);
  const figure = page.frameLocator("iframe").locator(`mm-${name}`);
  // The stage holds the drawing's place, so there is no need to wait for a result.
  await figure.locator(".stage").waitFor();
  for (const width of COLUMNS) {
    await resize(page, width, given);
    expect(await figure.evaluate(fitOf), `at ${width}`).toEqual({
      outside: [],
      scale: expect.closeTo(1, 2),
    });
    await resize(page, width, released);
    const old = await figure.evaluate(fitOf);
    expect(old.outside, `at ${width}, released code`).toEqual([]);
    expect(old.scale, `at ${width}, released code`).toBeGreaterThan(0.6);
  }
  await page.locator("main").evaluate((main) => main.replaceChildren());
}

/** Containers that shrink to fit, and the width at which each should draw a figure. */
const CONTAINERS = {
  "display:flex;flex-direction:column;align-items:center;width:auto": 984,
  "display:grid;place-items:center;width:700px": 700,
  "float:left;width:auto": 984,
  "display:flex;flex-wrap:wrap;justify-content:center;width:340px": 340,
  "width:10px": 240,
  "": 760,
};

/** Runs in the page. */
async function widthsIn(figure, containers) {
  const widths = {};
  const drawn = () => figure.shadowRoot.querySelector(".drawing").viewBox.baseVal.width;
  for (const [style, wanted] of Object.entries(containers)) {
    figure.parentElement.style.cssText = style;
    for (let frame = 0; frame < 100 && drawn() !== wanted; frame++)
      await new Promise(requestAnimationFrame);
    widths[style] = drawn();
  }
  return widths;
}

async function expectToKeepKeys(figure) {
  const page = figure.page();
  await page.evaluate(() => {
    window.leaked = [];
    for (const type of ["keydown", "keypress", "keyup"])
      document.addEventListener(type, ({ key }) => window.leaked.push(key));
  });
  for (const [selector, keys] of Object.entries({
    ".handle": ["ArrowRight"],
    ".reader": ["ArrowRight"],
    "input[type=range]:enabled": ["ArrowLeft", "PageUp"],
    ".number:enabled:visible": ["ArrowLeft", " "],
    "textarea:visible": ["n", "ArrowLeft", " "],
    select: ["ArrowDown"],
    ".opener": [" "],
  })) {
    const focus = ([first]) => (first?.focus({ preventScroll: true }), Boolean(first));
    if (!(await figure.locator(selector).evaluateAll(focus))) continue;
    for (const key of keys) await page.keyboard.press(key);
  }
  // A deck must still get the keys that a button has no use for.
  await page.keyboard.press("PageDown");
  expect(await page.evaluate(() => window.leaked)).toEqual(["PageDown", "PageDown"]);
}

/** One of each kind is in the first tier. article.spec.ts draws them all there. */
const SAMPLE = /^(recall-bars|dual-basis|fact-tensor|fact-trace|key-lab-without-data)$/;

const figures = await loadFigures();
const CASES = [
  ...figures.map((definition) => ({ definition, hasData: true })),
  // These two load data, and show less without it.
  ...figures
    .filter(({ name }) => /^(key-lab|real-keys)$/.test(name))
    .map((definition) => ({ definition, hasData: false })),
];

for (const { definition, hasData } of CASES) {
  const { name } = definition;
  const state = hasData ? name : `${name}-without-data`;
  test(`mm-${state} works on a hostile page${SAMPLE.test(state) ? "" : " @all"}`, async ({
    page,
    plain,
    site,
  }) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      // A figure may try for data beside the script, and says so when the policy refuses.
      const forgiven = hasData ? /favicon/ : /\/data\/|favicon/;
      // A site need not have the model, and a figure can only find that out by asking.
      if (message.location().url.endsWith("/model/manifest.json")) return;
      if (message.type() === "error" && !forgiven.test(message.text())) errors.push(message.text());
    });
    const host = await hostileHost(site, name, hasData);
    await page.addInitScript(watchShifts);
    await page.goto(host.origin).finally(host.close);
    const figure = page.locator(`mm-${name}`);

    expect(Object.keys(await resultOf(figure)).length).toBeGreaterThan(0);
    expect((await figure.boundingBox()).width).toBe(280);
    expect.soft(await figure.evaluate(layoutFaults)).toEqual([]);
    expect.soft(await page.evaluate(() => window.shifted)).toBe(0);
    await expect(figure.locator(".description")).toHaveText(/\w+ \w+/);
    await expect(figure.locator(".caption")).toContainText("Matrix Memory");

    await page.locator("main").evaluate((main) => main.classList.add("wide"));
    await figure.evaluate(redrawn);
    expect.soft(await figure.evaluate(layoutFaults)).toEqual([]);
    expect(await figure.evaluate(inspectExport)).toEqual({ root: "svg", needsPage: null, lost: 0 });
    expect(await figure.evaluate((element) => element.toCSV())).toMatch(/^\w[^\n]*\n[^\n]+\n/);
    expect(await figure.evaluate(async (element) => (await element.toPNG()).type)).toBe(
      "image/png",
    );
    // tests/unit/drawings.test.ts has the usual drawings.
    if (!hasData) expect(await figure.evaluate(snapshotOf)).toMatchSnapshot(`${state}.txt`);
    // Writing iframe code measures a copy of the figure, which the policy must allow too.
    for (const name of ["Share and export", "Embed…", "Iframe"])
      await figure.getByRole("button", { name }).dispatchEvent("click");
    await expect(figure.getByLabel("Embed code")).toHaveValue(/ height="\d{3,4}"/);
    const sheet = await figure.locator(".sheet").boundingBox();
    expect(sheet.y).toBeGreaterThanOrEqual((await figure.boundingBox()).y);
    await figure.getByLabel("Embed code").press("Escape");
    if (!hasData) return expect(errors).toEqual([]);

    await test.step("exports say what they are, and keep their labels apart", async () => {
      const { pictures, csv } = await figure.evaluate(exportsOf, ARTICLE_FONT);
      const { faults, words } = await plain.evaluate(inWideFont, [pictures, `(${layoutFaults})`]);
      expect.soft(faults).toEqual([]);
      await expectProvenance(definition, words, csv);
    });
    await test.step("it fills any container", async () => {
      expect(await figure.evaluate(widthsIn, CONTAINERS)).toEqual(CONTAINERS);
    });
    await test.step("it fills the screen, with large text", async () => {
      await figure.getByRole("button", { name: "Full screen" }).dispatchEvent("click");
      await expect(figure.getByRole("dialog")).toBeVisible();
      await figure.evaluate(
        () => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))),
      );
      await expect.poll(async () => (await figure.evaluate(legibility)).fits).toBe(true);
      expect.soft((await figure.evaluate(legibility)).smallest).toBeGreaterThanOrEqual(20);
      await page.keyboard.press("Escape");
      await expect(figure.getByRole("dialog")).toBeHidden();
    });
    await test.step("it takes drops, and keeps its keys", async () => {
      // Leaving full screen replaces the caption.
      await expect.poll(() => drop(figure.locator(".caption"), { "x.txt": "x" })).toBe(true);
      await expect(figure.getByRole("alert")).toContainText(
        definition.input ? "x.txt" : "takes no files",
      );
      await expectToKeepKeys(figure);
    });
    expect(errors).toEqual([]);
    await page.close();
    await test.step("it fits a frame of the menu's height, and of the released one", () =>
      expectToFitFrames(plain, name, site));
  });
}
