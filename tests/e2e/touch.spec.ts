/** A scroll never changes anything, and a finger can still set everything. */
import { PARTS } from "../../web/article/parts.ts";
import { expect, resultOf, test } from "./support.ts";

test.use({
  viewport: { width: 390, height: 660 },
  hasTouch: true,
  isMobile: true,
  reducedMotion: "reduce",
});
test.describe.configure({ mode: "parallel" });

/** A finger that lands, waits `hold` seconds, goes through `steps`, and rests so as to leave no fling. */
async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  let timestamp = 0;
  return async ({ x, y }, steps = [], hold = 0.02) => {
    const send = (type, touchPoints, wait) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: (timestamp += wait),
      });
    timestamp = Date.now() / 1000 - 0.4;
    // Sent together, since each would otherwise wait for a frame of its own.
    await Promise.all([
      send("touchStart", [{ x, y }], 0),
      ...steps.map(([dx, dy], i) => send("touchMove", [{ x: x + dx, y: y + dy }], i ? 0.02 : hold)),
      send("touchEnd", [], steps.length > 0 ? 0.3 : 0.05),
    ]);
  };
}

const UP = [
  [3, -30],
  [8, -90],
];

async function pointOn(locator, share = 0.5) {
  await locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + share * width, y: y + height / 2 };
}

/** Runs in the page: `window.walk()` judges the last swipe, and gives where the next should land. */
function prepareWalk() {
  const CONTROLS = "input, textarea, select, button, summary, .phrase, .handle, .reader";
  const frame = () => new Promise(requestAnimationFrame);
  const figures = () => [...document.querySelectorAll("[status]")];
  const all = (selector) =>
    [document, ...figures().map((one) => one.shadowRoot)].flatMap((root) => [
      ...(root?.querySelectorAll(selector) ?? []),
    ]);
  const state = () =>
    JSON.stringify([
      figures().map((one) => one.constructor.observedAttributes.map((n) => one.getAttribute(n))),
      all(".prediction").map((one) => [one.dataset.state, one.textContent]),
      all(".prediction input").map((one) => one.value),
      all("main details").map((one) => one.open),
      all(".sheet").length,
    ]);
  const scrolled = (element) =>
    element ? element.scrollTop + scrolled(element.parentElement ?? element.parentNode.host) : 0;

  async function* controls() {
    for (const one of document.querySelectorAll(`${CONTROLS}, [status]`)) {
      if (!one.checkVisibility()) continue;
      if (one.shadowRoot) {
        one.scrollIntoView({ block: "center" });
        // Handles come with the first picture.
        while (!one.shadowRoot.querySelector(".overlay")) await frame();
        yield* one.shadowRoot.querySelectorAll(CONTROLS);
      } else yield one;
    }
  }

  async function* walk() {
    const found = { kinds: {}, faults: [] };
    for await (const control of controls()) {
      if (!control.checkVisibility()) continue;
      control.scrollIntoView({ block: "center", inline: "center" });
      const [{ left, top, width, height }] = control.getClientRects();
      const kind = control.matches("div, a") ? control.classList[0] : (control.type ?? "summary");
      const owner = (control.getRootNode().host ?? control).closest("[id]")?.id;
      const name = `${owner}: ${kind} “${control.ariaLabel ?? control.textContent.trim()}”`;
      const [before, offset] = [state(), scrolled(control)];
      const atEnd = scrollY + innerHeight > document.documentElement.scrollHeight - 100;
      yield { x: left + 0.6 * width, y: top + height / 2, atEnd };
      for (let i = 0; i < 60 && scrolled(control) === offset; i++) await frame();
      if (scrolled(control) === offset) found.faults.push(`${name} did not scroll`);
      if (state() !== before) found.faults.push(`${name} changed something`);
      found.kinds[kind] = (found.kinds[kind] ?? 0) + 1;
    }
    return found;
  }

  for (const more of all(".more")) more.click();
  const steps = walk();
  window.walk = () => steps.next();
}

for (const name of [...PARTS, "teach", "key-lab", "gallery"])
  test(`a swipe from any control of ${name}.html scrolls, and changes nothing @all`, async ({
    page,
    site,
  }) => {
    test.setTimeout(300_000);
    await page.goto(`${site}/${name}.html#top`);
    await expect(page.locator(".poster")).toHaveCount(0);
    for (const fold of await page.locator("details:has(figure), .exercise").all())
      await fold.evaluate((details) => (details.open = true));
    await expect(page.locator(".workspace:empty, [status]:not(:has(.stage))")).toHaveCount(0);
    await page.evaluate(prepareWalk);
    const swipe = await fingerOn(page);
    let step;
    while (!(step = await page.evaluate(() => window.walk())).done)
      await swipe(step.value, step.value.atEnd ? UP.map(([x, y]) => [x, -y]) : UP);
    expect(step.value.faults).toEqual([]);
    expect(Object.keys(step.value.kinds)).toEqual(
      expect.arrayContaining(["button", "range", "text", "reader"]),
    );
  });

test("a mark outlasts a scroll, and a tap places one even where the thumb rests", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/#how-much-fits`);
  const touch = await fingerOn(page);
  const card = page.locator("#predict-outer-product");
  const [line, mark] = [card.getByRole("slider"), card.locator(".yours")];
  await expect(page.locator(".poster")).toHaveCount(0);
  await touch(await pointOn(line, 0.02));
  await expect(mark).toBeVisible();
  await expect(mark).toHaveText("You: 10 memories");

  await touch(await pointOn(line, 0.02), [
    [20, 0],
    [40, 2],
  ]);
  await expect(mark).toHaveText(/You: [4-8]\d memories/);
  const marked = await mark.textContent();
  const start = await pointOn(line, 0.75);
  const top = await page.evaluate(() => scrollY);
  await touch(start, UP);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top);
  await expect(mark).toHaveText(marked);
  await card.getByRole("button", { name: "Measure it" }).tap();
  await expect(card.locator(".verdict")).toHaveText(/^Close\./);
});

test("a handle follows a finger that goes sideways, or that holds it first", async ({
  page,
  openFigure,
}) => {
  const touch = await fingerOn(page);
  const pictures = await openFigure("picture-recall", { memories: 10 });
  await page.locator("main").evaluate((main) => (main.style.height = "3000px"));
  const thumb = pictures.locator(".handle");
  await touch(await pointOn(thumb), UP, 0.8);
  await expect(pictures).toHaveAttribute("memories", "10");
  await touch(await pointOn(thumb), [
    [20, 0],
    [50, -30],
  ]);
  expect((await resultOf(pictures)).memories).toBeGreaterThan(30);

  const pair = await openFigure("one-pair", { query: "0.5,-0.5" });
  await page.locator("main").evaluate((main) => (main.style.height = "3000px"));
  await touch(await pointOn(pair.locator("[data-param=query]")), UP, 0.8);
  await expect(pair).toHaveAttribute("query", /^0\.\d+,(0|1)\.\d+$/);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});
