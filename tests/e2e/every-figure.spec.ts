/** What every figure must do on a page that we do not control. A new figure is found by itself. */
import { layoutFaults, redrawn } from "../../scripts/layout-faults.ts";
import { figureFiles } from "../../scripts/site/figures.ts";
import { expect, listen, resultOf, test, watchShifts } from "./support.ts";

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

const CASES = [
  ...figureFiles().map(({ name }) => ({ name, hasData: true })),
  // These two load data, and show less without it.
  ...["key-lab", "real-keys"].map((name) => ({ name, hasData: false })),
];

for (const { name, hasData } of CASES) {
  const state = hasData ? name : `${name}-without-data`;
  test(`mm-${state} works on a hostile page`, async ({ page, site }) => {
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
    expect(await figure.evaluate(snapshotOf)).toMatchSnapshot(`${state}.txt`);
    // Writing iframe code measures a copy of the figure, which the policy must allow too.
    for (const name of ["Share and export", "Embed…", "Iframe"])
      await figure.getByRole("button", { name }).dispatchEvent("click");
    await expect(figure.getByLabel("Embed code")).toHaveValue(/ height="\d{3,4}"/);
    const sheet = await figure.locator(".sheet").boundingBox();
    expect(sheet.y).toBeGreaterThanOrEqual((await figure.boundingBox()).y);
    expect(errors).toEqual([]);
  });
}
