/** Figures in iframes, on hosts that run no script for them. */
import { fitOf, resize } from "./figure-checks.ts";
import { expect, resultOf, test } from "./hosts.ts";
import { borrow, OTHER_BROWSERS } from "./other-browsers.ts";
import { dragHandle } from "./support.ts";

async function framed({ page, host, site }, query, attributes) {
  const iframe = `<iframe src="${site}/embed.html?${query}" frameborder="0" ${attributes}></iframe>`;
  await page.goto(await host(iframe, { scripts: 0 }));
  const figure = page.frameLocator("iframe").locator("main > [status]");
  await resultOf(figure);
  return figure;
}

test("a scaled figure drags true, and stays in its frame as parts of it open", async ({
  page,
  host,
  site,
}) => {
  const figure = await framed(
    { page, host, site },
    "figure=dual-basis",
    'width="358" height="500"',
  );
  const outside = async () => (await figure.evaluate(fitOf)).outside;
  expect((await figure.evaluate(fitOf)).scale).toBeLessThan(0.9);
  const handle = figure.locator('.handle[data-param="query"]');
  const before = await handle.boundingBox();
  await dragHandle(figure, "query", -30, 0);
  expect(Math.abs((await handle.boundingBox()).x - (before.x - 30))).toBeLessThan(3);

  const caption = figure.locator(".caption");
  await expect(caption).toHaveCSS("font-size", "0px");
  await page.frameLocator("iframe").getByRole("button", { name: "Caption" }).click();
  await expect(caption).toHaveCSS("font-size", "13px");
  for (const name of ["More", "Share and export", "Embed…", "Iframe"]) {
    await figure.getByRole("button", { name }).click();
    await expect.poll(outside, name).toEqual([]);
  }
});

test("a frame asks for its full height whatever height it has, and only once", async ({
  page,
  host,
  site,
}) => {
  await page.addInitScript(() => {
    window.heights = [];
    addEventListener("message", ({ data }) => window.heights.push(data.height));
  });
  const figure = await framed({ page, host, site }, "figure=one-pair", 'width="358" height="400"');
  expect((await figure.evaluate(fitOf)).outside).toEqual([]);
  const heights = await page.evaluate(() => window.heights);
  for (const height of [100, 500, heights.at(-1)]) await resize(page, 358, height);
  expect(await page.evaluate(() => window.heights)).toEqual(heights);
  expect(await figure.evaluate(fitOf)).toEqual({ outside: [], scale: 1 });
  await expect(figure.locator(".caption")).toHaveCSS("font-size", "13px");
});

async function openIframeCode(figure) {
  for (const name of ["Share and export", "Embed…", "Iframe"])
    await figure.getByRole("button", { name }).click();
  return figure.getByLabel("Embed code");
}

test("iframe code takes the gallery's folder and the theme in view, and may copy links", async ({
  page,
  host,
  site,
}) => {
  await page.context().grantPermissions(["clipboard-write"]);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${site}/gallery.html`);
  await page.locator("#folder").fill("/figures");
  const figure = page.locator("mm-attention-lookup");
  const code = await openIframeCode(figure);
  await expect(code).toHaveValue(/src="\/figures\/embed.html\?[^"]*&amp;theme=dark"/);
  await figure.getByLabel("Where the files will live").fill(site);
  await expect(page.locator("#one-pair .snippet code")).toContainText(`${site}/matrix-memory.js`);
  await figure.getByLabel("Theme").selectOption("auto");
  await expect(code).toHaveValue(/&amp;theme=auto"/);

  await page.goto(await host(await code.inputValue(), { scripts: 0 }));
  const inside = page.frameLocator("iframe").locator("mm-attention-lookup");
  await inside.getByRole("button", { name: "Share and export" }).click();
  await inside.getByRole("button", { name: "Copy link" }).click();
  await expect(inside.getByText("Copied.")).toBeVisible();
});

test("the menu's iframe code leaves no slab on a dark blog, in a wide column or a narrow one", async ({
  page,
  host,
  site,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${site}/embed.html?figure=fact-tensor&theme=dark`);
  const figure = page.locator("mm-fact-tensor");
  const field = await openIframeCode(figure);
  await figure.getByLabel("Where the files will live").fill(site);
  const code = await field.inputValue();
  await page.goto(
    await host(`<body style="background:#203050"><main>${code}</main>`, { scripts: 0 }),
  );
  const inside = page.frameLocator("iframe").locator("mm-fact-tensor");
  await resultOf(inside);
  await page.setViewportSize({ width: 1280, height: 1400 });
  for (const width of [900, 696, 695, 358]) {
    await page.locator("main").evaluate((main, width) => (main.style.width = `${width}px`), width);
    await expect.poll(() => inside.evaluate((one) => one.offsetWidth)).toBe(width - 16);
    expect(await inside.evaluate(fitOf)).toEqual({ outside: [], scale: 1 });
    const [frame, { height }] = [
      await page.locator("iframe").boundingBox(),
      await inside.boundingBox(),
    ];
    expect(frame.height - height, `at ${width} px`).toBeLessThan(140);
    const pixel = (x) =>
      page.screenshot({ clip: { x, y: frame.y + frame.height - 3, width: 1, height: 1 } });
    expect(await pixel(100), `at ${width} px`).toEqual(await pixel(1200));
  }
});

/** Runs in the page: a phone's frame with the fact editor, its fit, and how light its parts are. */
async function inspectFrame([theme, fitOf]) {
  const frame = document.createElement("iframe");
  const src = `embed.html?figure=fact-tensor&theme=${theme}`;
  document.body.replaceChildren(Object.assign(frame, { src, width: 358, height: 600 }));
  const find = () => frame.contentDocument?.querySelector("mm-fact-tensor[status=ready]");
  while (!find()) await new Promise((go) => setTimeout(go, 10));
  const figure = find();
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const shade = () => {
    const [, green, , alpha] = context.getImageData(0, 0, 1, 1).data;
    context.clearRect(0, 0, 1, 1);
    return alpha < 255 ? "clear" : green < 128 ? "dark" : "light";
  };
  const paint = (part, property) => {
    context.fillStyle = frame.contentWindow.getComputedStyle(part)[property];
    context.fillRect(0, 0, 1, 1);
    const seen = shade();
    return seen === "clear" ? paint(part.parentElement, property) : seen;
  };
  const part = (selector) => figure.shadowRoot.querySelector(selector);
  part(".opener").click();
  context.drawImage(await createImageBitmap(await figure.toPNG()), 0, 0);
  return {
    png: shade(),
    menu: paint(part(".sheet"), "backgroundColor"),
    editor: paint(part("textarea"), "backgroundColor"),
    text: paint(part(".sheet button"), "color"),
    outside: (0, eval)(fitOf)(figure).outside,
  };
}

const DARK = { png: "dark", menu: "dark", editor: "dark", text: "light", outside: [] };
const LIGHT = { png: "light", menu: "light", editor: "light", text: "dark", outside: [] };

test("a frame's menu, editor and PNG follow its theme", async ({ page, site }) => {
  await page.goto(`${site}/blank.html`);
  for (const [theme, colorScheme, expected] of [
    ["dark", "light", DARK],
    ["auto", "dark", DARK],
    ["auto", "light", LIGHT],
    ["light", "dark", LIGHT],
  ]) {
    await page.emulateMedia({ colorScheme });
    // In a frame, "auto" follows the scheme of the page around it.
    await page.locator("html").evaluate((html) => (html.style.colorScheme = "light dark"));
    const seen = await page.evaluate(inspectFrame, [theme, `(${fitOf})`]);
    expect(seen, `${theme} on a ${colorScheme} system`).toEqual(expected);
  }
});

for (const { name, packages, path, open } of OTHER_BROWSERS) {
  test(`a dark frame is dark throughout and fits, in ${name} @all`, async ({ site }) => {
    test.skip(!path && !process.env.CI, `Needs ${name}: apt-get install ${packages}`);
    const browser = await borrow(open, path);
    try {
      await browser.goto(`${site}/blank.html`);
      expect(await browser.evaluate(inspectFrame, ["dark", `(${fitOf})`])).toEqual(DARK);
    } finally {
      await browser.close();
    }
  });
}

test("a dark frame is dark before the figures' script has come", async ({ page, site }) => {
  await page.route("**/matrix-memory.js", () => {});
  await page.goto(`${site}/embed.html?figure=recall-bars&theme=dark`, { waitUntil: "commit" });
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
