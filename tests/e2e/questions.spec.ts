/** Every prediction and exercise is answered rightly and wrongly, and progress is kept. */
import { readFileSync } from "node:fs";
import { placeOf, stepsOf } from "../../web/kit/learn/questions.ts";
import { PARTS } from "../../web/article/parts.ts";
import { violations } from "./axe.ts";
import { dragHandle, expect, press, resultOf, test } from "./support.ts";

const questionOf = async (card) => JSON.parse(await card.getAttribute("data-question"));
const verdictOf = (card) => card.locator("> .verdict");
const stored = (page, id) =>
  page.evaluate((id) => JSON.parse(localStorage.getItem(`matrix-memory-progress-1-${id}`)), id);

async function openExercise(card) {
  // A fold stays open for as long as the tab.
  if ((await card.getAttribute("open")) === null) await card.locator("> summary").click();
  const figure = card.locator(".workspace > *");
  await figure.scrollIntoViewIfNeeded();
  await resultOf(figure);
  return figure;
}

test.use({ reducedMotion: "reduce" });

// The build tries every question, so the first tier solves only the first part's exercises.
for (const part of PARTS) {
  const tier = part === PARTS[0] ? "" : " @all";
  test(`every prediction of ${part}.html tells a right answer from a wrong one @all`, async ({
    page,
    site,
  }) => {
    await page.goto(`${site}/${part}.html#references`);
    const cards = await page.locator(".prediction").all();
    expect(cards.length).toBeGreaterThanOrEqual(3);
    for (const card of cards) {
      const { axis, then } = await questionOf(card);
      const id = await card.getAttribute("id");
      const recorded = (await card.locator(".recorded").textContent()).replace("Recorded: ", "");
      await expect(card.locator(".answer"), id).toBeHidden();
      await press(card, "Skip");
      // The answer in the fold is what this browser measures.
      await expect(verdictOf(card), id).toContainText(recorded);
      await expect(card.locator(".answer > p").last(), id).toBeVisible();
      const { figure, at = figure, ...settings } = Object.fromEntries(new URLSearchParams(then));
      for (const [name, value] of Object.entries(settings))
        await expect(page.locator(`#${at} > mm-${figure}`), id).toHaveAttribute(name, value);

      const { outcome } = await stored(page, id);
      const right = axis
        ? Math.round(placeOf(axis, outcome[axis.path]) * stepsOf(axis))
        : await card
            .locator(".choice")
            .evaluateAll((all) => all.findIndex((one) => "right" in one.dataset));
      const wrong = axis ? (right + stepsOf(axis) / 2) % stepsOf(axis) : right === 0 ? 1 : 0;
      for (const [guess, words] of [
        [wrong, /^(Too low|Too high|Not so)\./],
        [right, /^(Close|Right)\./],
      ]) {
        await press(card, "Ask me again");
        await expect(card.locator(".answer"), id).toBeHidden();
        if (axis) {
          await card.getByRole("slider").fill(String(guess));
          await press(card, "Measure it");
        } else await card.locator(".choice").nth(guess).click();
        await expect(verdictOf(card), id).toHaveText(words);
      }
    }
    expect(await violations(page, { within: ".prediction" })).toEqual([]);
  });

  test(`every exercise of ${part}.html opens unsolved, and its worked answer solves it${tier}`, async ({
    page,
    site,
  }) => {
    await page.goto(`${site}/${part}.html#exercises`);
    const cards = await page.locator(".exercise").all();
    expect(cards).toHaveLength(5);
    for (const card of cards) {
      const id = await card.getAttribute("id");
      await openExercise(card);
      await press(card, "Check");
      await expect(verdictOf(card), id).toHaveText(/^Not yet\. \w/);
      await expect(verdictOf(card), id).not.toContainText("unknown");
      await expect(card.locator(".state"), id).toBeEmpty();
      await card.getByText("Worked answer").click();
      await press(card, "Show it in the figure");
      await press(card, "Check");
      await expect(verdictOf(card), id).toHaveText(/^Solved\. \w/);
      await expect(card.locator(".state"), id).toHaveText("Solved");
    }
    expect(await violations(page, { within: ".exercise" })).toEqual([]);
  });
}

test("the keyboard places a mark and solves an exercise, and a new visit finds both", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/#how-much-fits`);
  const card = page.locator("#predict-outer-product");
  await card.getByRole("button", { name: "Measure it" }).press("Enter");
  await expect(verdictOf(card)).toHaveText("Place your mark on the line first, or skip.");
  await card.getByRole("slider").press("End");
  await expect(card.getByRole("slider")).toHaveAttribute("aria-valuetext", "10 million memories");
  await page.keyboard.press("Enter");
  await expect(verdictOf(card)).toHaveText(/^Too high\. Measured: they draw level at 6\d/);
  await expect(verdictOf(card)).toBeFocused();

  const exercise = page.locator("#exercise-negative-leak");
  const figure = await openExercise(exercise);
  const key = figure.locator('.handle[data-param="second-key"]');
  while (Number(await figure.getAttribute("second-key")) < 140) await key.press("ArrowRight");
  await exercise.getByRole("button", { name: "Check" }).press("Enter");
  await expect(verdictOf(exercise)).toHaveText(/^Solved\. The keys are 120° apart/);
  // The chapter's own figure is another one.
  await expect(page.locator("#gram-matrix > mm-gram-matrix")).toHaveAttribute("second-key", "110");
  expect(page.url()).not.toContain("gram-matrix");

  await page.goto(`${site}/blank.html`);
  await page.goto(`${site}/#exercises`);
  await expect(verdictOf(card)).toHaveText(/^Too high\./);
  await expect(card.locator(".yours")).toHaveText("You: 10 million memories");
  await expect(exercise.locator(".state")).toHaveText("Solved");
  await expect(await openExercise(exercise)).toHaveAttribute("second-key", "140");
  await press(exercise, "Start again");
  await dragHandle(figure, "second-key", -20, 0);
  await press(exercise, "Check");
  await expect(verdictOf(exercise)).toHaveText(/^Not yet\./);

  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Forget them");
  await expect(card.getByRole("button", { name: "Skip" })).toBeVisible();
  await expect(exercise.locator(".state")).toBeEmpty();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("progress of version 1 opens, and damaged progress is only asked again", async ({
  page,
  site,
}) => {
  const saved = JSON.parse(
    readFileSync(new URL("../fixtures/progress-1.json", import.meta.url), "utf8"),
  );
  await page.addInitScript((saved) => {
    for (const [key, entry] of Object.entries(saved))
      localStorage.setItem(key, JSON.stringify(entry));
    localStorage.setItem("matrix-memory-progress-1-predict-square", "{");
    localStorage.setItem("matrix-memory-progress-1-predict-softmax", '{"guess":"<b>"}');
  }, saved);
  await page.goto(`${site}/#exercises`);
  await expect(verdictOf(page.locator("#predict-right-angle"))).toHaveText(/^Right\./);
  await expect(verdictOf(page.locator("#predict-sixty-degrees"))).toHaveText(/^Too low\..*0\.5/);
  await expect(verdictOf(page.locator("#predict-outer-product"))).toHaveText(/^Measured: /);
  for (const id of ["square", "softmax"])
    await expect(page.locator(`#predict-${id}`)).toHaveAttribute("data-state", "asking");
  const exercise = page.locator("#exercise-size-a-matrix");
  await expect(exercise.locator(".state")).toHaveText("Solved");
  await expect(await openExercise(exercise)).toHaveAttribute("dim", "215");
});

test.describe("on a phone with storage blocked", () => {
  test.use({ viewport: { width: 390, height: 660 }, hasTouch: true, isMobile: true });

  test("taps answer, and a measurement that cannot load gives the recorded one", async ({
    page,
    site,
  }) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      }),
    );
    await page.route("**/code/measure-*", (route) => route.abort());
    await page.goto(`${site}/#one-pair-then-several`);
    const card = page.locator("#predict-sixty-degrees");
    await card.getByRole("button", { name: "Skip" }).tap();
    await expect(verdictOf(card)).toContainText("Nothing could be measured. Could not load");
    await expect(card.locator(".recorded")).toBeVisible();

    await page.unrouteAll();
    await card.getByRole("button", { name: "Ask me again" }).tap();
    await card.getByRole("slider").tap();
    await card.getByRole("button", { name: "Measure it" }).tap();
    await expect(verdictOf(card)).toHaveText(/^Right\./);

    const exercise = page.locator("#exercise-narrow-keys");
    await exercise.locator("> summary").tap();
    await exercise.getByRole("button", { name: "ReLU³" }).tap();
    await exercise.getByRole("button", { name: "Check" }).tap();
    await expect(verdictOf(exercise)).toHaveText("Not yet. These keys have 64 dimensions.");
  });
});

test("without JavaScript a prediction's answer and an exercise's are folds", async ({
  browser,
  site,
}) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(site);
  const card = page.locator("#predict-square");
  await expect(card.getByRole("button")).toHaveCount(0);
  await expect(card.locator(".recorded")).toBeHidden();
  await card.getByText("Answer", { exact: true }).click();
  await expect(card.locator(".recorded")).toHaveText(/^Recorded: ReLU² holds 2,\d{3}/, {
    useInnerText: true,
  });
  const exercise = page.locator("#exercise-negative-leak");
  await exercise.locator("> summary").click();
  await exercise.getByText("Worked answer").click();
  await expect(exercise.getByText("The cosine of 120°")).toBeVisible();
  await page.close();
});
