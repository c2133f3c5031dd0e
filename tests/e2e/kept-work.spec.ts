/** No example, phrase or link drops the reader's words or run. */
import { loadFigures } from "../../scripts/site/figures.ts";
import { attributeName } from "../../web/kit/figure/params.ts";
import { violations } from "./axe.ts";
import { expect, press, resultOf, test } from "./support.ts";

const figures = await loadFigures();
const ways = (figure) => figure.getByRole("button", { name: /^Back to your/ });
const onScreen = (figure) => figure.evaluate((element) => element.result);
const firstText = ({ params }) =>
  Object.keys(params).find((name) => params[name].control.kind === "text");

test.use({ reducedMotion: "reduce" });

test("in every figure that takes words, they outlast its examples and the page's", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/blank.html`);
  const worded = figures.filter(firstText);
  expect(worded.length).toBeGreaterThan(8);
  for (const definition of worded) {
    const { name, presets } = definition;
    const attribute = attributeName(firstText(definition));
    await page.evaluate(
      (tag) => (document.querySelector("main").innerHTML = `<${tag}>`),
      `mm-${name}`,
    );
    const figure = page.locator(`mm-${name}`);
    await figure.locator(".more").evaluateAll(([more]) => more?.click());
    const field = figure.locator("textarea").first();
    await field.fill("Rome is <b>in</b> Peru");
    const mine = await figure.getAttribute(attribute);

    const examples = [
      () => figure.evaluate((one, name) => one.setAttribute(name, "Another"), attribute),
      ...(presets ? [() => press(figure, presets[1].label)] : []),
    ];
    for (const showExample of examples) {
      await showExample();
      await expect(ways(figure), name).toHaveText(/^\s*Back to your “Rome is <b>in/);
      await expect(figure, name).not.toHaveAttribute(attribute, mine);
      await ways(figure).click();
      await expect(figure, name).toHaveAttribute(attribute, mine);
      await expect(field, name).toHaveValue(/^Rome is <b>in<\/b> Peru/);
      // An example is nobody's work.
      await expect(ways(figure), name).toHaveCount(0);
    }
  }
});

test("a stack of edits outlasts phrases, later work, a reload and a visit to another part", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/model.html#figure=fact-edit`);
  const figure = page.locator("#fact-edit > mm-fact-edit");
  const fact = figure.getByRole("textbox", { name: "A false fact" });
  const phrase = (n) => page.locator(".phrase[href*='figure=fact-edit']:not([href*='at='])").nth(n);
  await resultOf(figure);
  await press(figure, "Another fact");
  await fact.fill("The capital of Kenya is Tokyo");
  const stack = await figure.getAttribute("earlier");
  expect(stack).toContain("Mongolia");

  await phrase(0).click();
  await phrase(1).click();
  await expect(figure).toHaveAttribute("earlier", "");
  await expect(ways(figure)).toHaveCount(1);
  await fact.fill("Rome is in Peru");
  await press(figure, "Steve Jobs");
  await expect(ways(figure)).toHaveText([/Rome is in Peru/, /The capital of Kenya is Tokyo/]);
  expect(await violations(page, { within: "#fact-edit" })).toEqual([]);

  await page.reload();
  await expect(ways(figure)).toHaveCount(2);
  await page.locator(".onward a").click();
  await page.waitForURL(/fine-print/);
  await page.locator("a[href^='model.html']").first().dispatchEvent("click");
  await expect(figure).toHaveAttribute("subject", "Steve Jobs");
  await ways(figure).last().click();
  await expect(figure).toHaveAttribute("earlier", stack);
  await expect(fact).toHaveValue("The capital of Kenya is Tokyo");
  await expect(ways(figure)).toHaveText([/Rome is in/]);
  await press(figure, "Discard");
  await expect(ways(figure)).toHaveCount(0);
});

test("a paused run comes back as it was, with no step repeated, and goes on", async ({
  openFigure,
}) => {
  const figure = await openFigure("fact-training");
  await figure.evaluate(async (element) => {
    const toggle = () => element.shadowRoot.querySelector(".transport button").click();
    toggle();
    do await new Promise(requestAnimationFrame);
    while (!(element.result.step > 20 && element.result.step < 900));
    toggle();
  });
  const paused = await onScreen(figure);
  await figure.evaluate((element) => element.setAttribute("facts", "animals"));
  expect(await resultOf(figure)).not.toEqual(paused);
  // Read in the same task as the press, before anything could be computed again.
  const back = await ways(figure).evaluate((button) => {
    const { host } = button.getRootNode();
    button.click();
    return host.result;
  });
  expect(back).toEqual(paused);
  await expect(figure).toHaveAttribute("facts", "random");
  await press(figure, "Countries");
  await ways(figure).click();
  expect(await onScreen(figure)).toEqual(paused);
  await press(figure, "Resume");
  await expect.poll(async () => (await onScreen(figure)).step).toBeGreaterThan(paused.step);
});

test("a part keeps its figures when a link leads back to it, and a prediction its figure", async ({
  page,
  context,
  site,
}) => {
  await page.goto(`${site}/#one-pair-then-several`);
  const card = page.locator("#predict-sixty-degrees");
  const { then } = JSON.parse(await card.getAttribute("data-question"));
  const angle = new URLSearchParams(then).get("second-key");
  const leaks = (one) => one.locator("#gram-matrix > mm-gram-matrix");
  await expect(leaks(page)).not.toHaveAttribute("second-key", angle);
  await press(card, "Skip");
  await press(leaks(page), "Three");
  await page.getByRole("link", { name: "Your keys" }).click();
  await page.getByRole("link", { name: "Matrix Memory" }).click();
  await expect(card).toHaveAttribute("data-state", "answered");
  await expect(leaks(page)).toHaveAttribute("pairs", "3");
  await expect(leaks(page)).toHaveAttribute("second-key", angle);

  // Another tab has the answer, though not the visit.
  const other = await context.newPage();
  await other.goto(`${site}/#one-pair-then-several`);
  await expect(leaks(other)).toHaveAttribute("second-key", angle);
  await expect(leaks(other)).toHaveAttribute("pairs", "2");
});
