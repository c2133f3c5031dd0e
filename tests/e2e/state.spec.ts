/** Phrases and links give exactly one state, runs included, and no setting hides. */
import { loadFigures } from "../../scripts/site/figures.ts";
import { attributeName } from "../../web/kit/figure/params.ts";
import { drop, expect, press, resultOf, setFigure, shared, test } from "./support.ts";

const figures = await loadFigures();
const onScreen = (figure) => figure.evaluate((element) => element.result);
const button = (figure, name) => figure.getByRole("button", { name, exact: true });
const phrase = (page, name) => page.getByRole("link", { name, exact: true }).click();

const SHORT_RUNS = { "width-budget": { seeds: 2 }, superposition: { memories: 128 } };

/** Presses from inside the page, since a short run can end before a driver's click arrives. */
const pauseMidway = (figure) =>
  figure.evaluate(async ({ shadowRoot }) => {
    const toggle = () => shadowRoot.querySelector(".transport button").click();
    toggle();
    do await new Promise(requestAnimationFrame);
    while (!(shadowRoot.querySelector("progress")?.value > 0.04));
    toggle();
  });

test("a phrase stops Play, undoes Reset and Pause, and shows what it froze", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/fine-print.html#fitting`);
  const stream = page.locator("#fitting > mm-forgetting");
  await resultOf(stream);
  await press(stream, "Play");
  await page.getByRole("link", { name: "all but perfect up to" }).click();
  await expect(button(stream, "Play")).toBeVisible();
  await expect(stream).toHaveAttribute("writes", "30");

  await page.goto(`${site}/trained-keys.html`);
  const layer = page.locator("#superposition > mm-superposition");
  await phrase(page, "train both matrices");
  const trained = await resultOf(layer);
  for (const interrupt of [(figure) => press(figure, "Reset"), pauseMidway]) {
    await interrupt(layer);
    await expect.poll(async () => (await onScreen(layer)).step).toBeLessThan(trained.step);
    await phrase(page, "train both matrices");
    await expect.poll(() => onScreen(layer)).toEqual(trained);
    await expect(button(layer, "Train")).toBeVisible();
  }

  await phrase(page, "Freeze the embeddings");
  const training = page.locator("#fact-ranks > mm-fact-training");
  const frozen = button(training, "Freeze embeddings");
  await expect(frozen).toHaveAttribute("aria-pressed", "true");
  await press(training, "Train all");
  await expect(frozen).toHaveAttribute("aria-pressed", "false");
});

// A run that needs the model is tested with it, in fact-figures.spec.ts.
for (const { name } of figures.filter(({ run, shared }) => run && !shared)) {
  test(`${name}: links and embed code restore a paused, reset or finished run @all`, async ({
    openFigure,
    page,
    browser,
  }) => {
    const figure = await openFigure(name, SHORT_RUNS[name]);
    const other = await browser.newPage();
    const copy = other.locator(`mm-${name}`).first();
    const expectSame = async (seen) => {
      await other.waitForFunction((tag) => {
        const element = document.querySelector(tag);
        return element?.result && element.status !== "computing";
      }, `mm-${name}`);
      await expect.poll(() => onScreen(copy)).toEqual(seen);
    };
    const embed = async () => {
      const code = (await shared(figure, "Script")).split("\n")[1];
      await other.goto(page.url());
      await other.locator("main").evaluate((main, code) => (main.innerHTML = code), code);
    };

    await pauseMidway(figure);
    await other.goto(await shared(figure));
    await expectSame(await onScreen(figure));
    await expect(button(copy, "Resume")).toBeVisible();
    await other.goto("about:blank");

    await press(figure, "Resume");
    const finished = await resultOf(figure);
    await embed();
    await expectSame(finished);

    await press(figure, "Reset");
    await embed();
    await expectSame(await resultOf(figure));
    await other.close();
    await setFigure(figure, { seed: 1 });
    await expect(figure).toHaveAttribute("run", "off");
  });
}

test("every folded setting comes into view once it leaves its default", async ({ page, site }) => {
  await page.goto(`${site}/blank.html`);
  let checked = 0;
  for (const { name, params } of figures) {
    // Sharpness and write strength change nothing until a store that uses them is chosen.
    const base = { "gate-shape": { store: "softmax" }, accuracy: { store: "delta" } }[name] ?? {};
    for (const [key, { control, place, drawn, initial, label }] of Object.entries(params)) {
      const options = (control.options ?? []).filter(({ folded }) => folded || place === "folded");
      const option = options.find(({ value }) => ![initial].flat().includes(value));
      const stop = place === "folded" && control.stops?.find((stop) => stop !== initial);
      const value = option?.value ?? stop;
      if (drawn || value === false || value === undefined) continue;
      await page.evaluate(
        ([name, attributes]) => {
          const element = document.createElement(`mm-${name}`);
          document.querySelector("main").replaceChildren(element);
          for (const [key, text] of Object.entries(attributes)) element.setAttribute(key, text);
        },
        [name, { ...base, [attributeName(key)]: value }],
      );
      const shown = option
        ? page.getByRole("button", { name: option.label, exact: true, pressed: true })
        : page.locator(`input[name="${attributeName(key)}"]`);
      await expect(shown, `${name}: ${label}`).toBeVisible();
      checked += 1;
    }
  }
  expect(checked).toBeGreaterThan(12);
});

test("sharpness says whether it follows √d, and can go back to that", async ({ openFigure }) => {
  const figure = await openFigure("recall-bars", { store: "softmax" });
  const follows = figure.getByRole("switch", { name: "follows √d" });
  const slider = figure.locator("input[name=sharpness]");
  const automatic = await setFigure(figure, { dim: 16 });
  await expect(follows).toBeChecked();
  await slider.press("ArrowRight");
  await expect(follows).not.toBeChecked();
  await follows.check();
  expect(await resultOf(figure)).toEqual(automatic);

  await follows.uncheck();
  await setFigure(figure, { dim: 64 });
  await expect(slider).toHaveAttribute("aria-valuetext", /^4(\.0+)?$/);
});

test.describe("events", () => {
  test.beforeEach(({ page }) =>
    page.addInitScript(() => {
      window.heard = [];
      for (const type of ["change", "result"])
        document.addEventListener(type, ({ target }) => window.heard.push([type, target.result]));
    }),
  );
  const heard = (page, type) =>
    page.evaluate((type) => window.heard.filter((e) => e[0] === type).map((e) => e[1]), type);
  const changes = async (page) => (await heard(page, "change")).length;

  test("change fires for typing, files and run buttons, and not for a refusal", async ({
    openFigure,
    page,
  }) => {
    const tensor = await openFigure("fact-tensor");
    await tensor.getByRole("textbox").press("Control+End");
    await page.keyboard.type("abc");
    expect(await changes(page)).toBe(3);
    await drop(tensor.getByRole("textbox"), { "bad.csv": "a,b" });
    await expect(tensor.getByRole("alert")).toBeVisible();
    expect(await changes(page)).toBe(3);

    const layer = await openFigure("fact-training");
    await pauseMidway(layer);
    await press(layer, "Reset");
    await resultOf(layer);
    expect(await changes(page)).toBe(3);
  });

  for (const { name, play } of figures.filter(({ play }) => play)) {
    test(`${name}: playing by itself gives results, but is no edit`, async ({
      openFigure,
      page,
    }) => {
      await openFigure(name, { autorun: "", [attributeName(play.param)]: 1 });
      await expect.poll(async () => (await heard(page, "result")).length).toBeGreaterThan(2);
      expect(await changes(page)).toBe(0);
    });
  }

  test("result fires once for each new result, whoever asked for it", async ({
    openFigure,
    page,
  }) => {
    const figure = await openFigure("recall-bars");
    const results = [await resultOf(figure), await setFigure(figure, { dim: 16, memories: 9000 })];
    await page.setViewportSize({ width: 500, height: 900 });
    await press(figure, "New keys");
    results.push(await resultOf(figure));
    expect(await heard(page, "result")).toEqual(results);
  });
});
