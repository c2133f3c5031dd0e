/** The figures that find, rewrite and count the model's facts: on their recordings, and then live. */
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { layoutFaults, redrawn } from "../../scripts/layout-faults.ts";
import { realModel } from "../model.ts";
import { expect, press, resultOf, setFigure, shared, test } from "./support.ts";

const real = realModel();
const field = (figure, name) => figure.getByRole("textbox", { name, exact: true });
const said = (figure) => figure.locator(".description");
const HOSTILE = `<img src=x onerror=alert(1)>&amp;"\u202e=1+1${"日".repeat(12)}`;

async function expectSound(figure) {
  for (const width of [320, 1280]) {
    await figure.page().setViewportSize({ width, height: 900 });
    await figure.evaluate(redrawn);
    expect.soft(await figure.evaluate(layoutFaults), `at ${width} px`).toEqual([]);
  }
  const picture = await figure.evaluate((element) => {
    const svg = new DOMParser().parseFromString(element.toSVG(), "image/svg+xml");
    return (
      svg.querySelectorAll("parsererror, img").length +
      element.shadowRoot.querySelectorAll("img").length
    );
  });
  expect(picture).toBe(0);
}

test("a trace explains what it cannot do, and the keyboard opens a layer", async ({
  openFigure,
}) => {
  const figure = await openFigure("fact-trace");
  await expect(figure.locator(".drawing")).toContainText("Recorded run");
  for (const key of ["Home", "ArrowDown", "Enter"]) await figure.locator(".reader").press(key);
  await expect(figure.locator(".drawing")).toContainText("The heads of layer 28");

  await field(figure, "Sentence").fill("The capital of Mongolia is the city of ");
  expect((await resultOf(figure)).handover).toBe(23);
  await field(figure, "Swapped for").fill("Mongolia");
  await expect(said(figure)).toContainText("The two sentences are the same");
  await field(figure, "Subject {}").fill(HOSTILE);
  await expect(said(figure)).toContainText(/The subject is not in the sentence.*<img src=x/);
  await expectSound(figure);
  await press(figure, "Zorblatia");
  await expect(said(figure)).toContainText("may never have known this fact");
  expect((await resultOf(figure)).partners).toContain(null);
  await expectSound(figure);
  await field(figure, "Swapped for").fill("Peru");
  await expect(said(figure)).toContainText("This sentence needs the model");
});

test("edits stack, undo and travel in a link, and a broken link has a way out", async ({
  openFigure,
  page,
}) => {
  // The link opens the article, which has a second one further down.
  const figure = (await openFigure("fact-edit")).first();
  const fact = field(figure, "A false fact");
  await press(figure, "Another fact");
  await fact.pressSequentially("The capital of Kenya is the city of Tokyo.");
  await expect(fact).toHaveValue("The capital of Kenya is the city of Tokyo.");
  const stacked = await resultOf(figure);
  expect(stacked.card.slice(0, 2).map(({ after }) => after)).toEqual([" Paris", " Tokyo"]);
  expect(stacked.leak[0]).toMatchObject({ subject: "Kenya", after: { text: " Tokyo" } });

  await page.goto(await shared(figure));
  await figure.scrollIntoViewIfNeeded();
  expect(await resultOf(figure)).toEqual(stacked);
  await expect(said(figure)).toContainText("2 facts, in 2 edits");
  await press(figure, "Undo");
  await expect(fact).toHaveValue("The capital of Mongolia is the city of Paris");
  expect((await resultOf(figure)).leak[0].subject).toBe("Mongolia");
  await press(figure, "Under the subject");
  await expect(said(figure)).toContainText(/official language of Mongolia.*“French”. Wrong/);
  await expectSound(figure);

  await setFigure(figure, { earlier: '1:[["The capital', layer: "29" });
  await expect(said(figure)).toContainText("The earlier edits cannot be read");
  await press(figure, "Undo");
  await expect(said(figure)).toContainText(/would not learn this answer.*No attention is left/);
  await press(figure, "Undo");
  await expect(fact).toHaveValue("");
  await expect(said(figure)).toContainText("Type a false fact");
});

test("the marks of a typed fact move where the reader presses", async ({ openFigure }) => {
  const figure = await openFigure("fact-edit");
  const fact = field(figure, "A false fact");
  await fact.fill("The author of Emma is called mark twain");
  await expect(figure).toHaveAttribute("subject", "Emma");
  await press(figure, "author");
  await fact.press("End");
  await fact.pressSequentially("e");
  await figure.getByRole("radio", { name: "answer" }).check();
  await press(figure, "mark");
  await expect(figure).toHaveAttribute("sentence", "The {} of Emma is called");
  await expect(figure).toHaveAttribute("answer", "mark twaine");
  for (const key of ["Home", "ArrowRight", "Enter"]) await fact.press(key);
  await expect(fact).toHaveValue("The author of Emma is called mark twaine");
  await expect(figure).toHaveAttribute("answer", "mark twaine");
  await fact.fill(`${HOSTILE} ${"word ".repeat(70)}`);
  await expectSound(figure);
});

test("without the model, a link to a live fill shows the whole recording", async ({
  openFigure,
}) => {
  const figure = await openFigure("layer-fill");
  const recorded = await resultOf(figure);
  expect(recorded.source).toBe("recorded");
  for (const run of ["3", "on", "reset"]) {
    expect(await setFigure(figure, { run })).toEqual(recorded);
    await expect(figure.getByRole("button", { name: "Fill it live" })).toBeDisabled();
  }
});

test("with the model, each figure runs on the reader's words, shows progress and stops @all", async ({
  openFigure,
  page,
}) => {
  test.skip("missing" in real, real.missing);
  test.setTimeout(300_000);
  const trace = await openFigure("fact-trace");
  const recorded = await resultOf(trace);
  const show = async (name, attributes = {}) => {
    await page.locator("main").evaluate(
      (main, [name, attributes]) => {
        main.replaceChildren(document.createElement(`mm-${name}`));
        for (const entry of Object.entries(attributes)) main.firstChild.setAttribute(...entry);
      },
      [name, attributes],
    );
    return page.locator(`mm-${name}`);
  };
  const now = (figure) => figure.evaluate((element) => element.result);
  const stop = async (figure) => {
    await expect(figure.locator(".stage > progress")).toBeAttached();
    await press(figure, "Stop");
    await expect(figure.getByText("Stopped.")).toBeVisible();
    return resultOf(figure);
  };

  await test.step("the trace is its recording, and a longer one fills in, stops and runs again", async () => {
    await trace.getByRole("button", { name: /^Download the model/ }).click();
    await expect(trace.locator(".drawing")).toContainText("Live run");
    expect(await resultOf(trace)).toEqual({ ...recorded, source: "live" });
    await field(trace, "Sentence").fill(
      "Few know that {} is a country whose capital is the city of",
    );
    await expect
      .poll(async () => (await now(trace)).restored.length, { intervals: [20] })
      .toBeLessThan(30);
    expect((await stop(trace)).heads).toBeNull();
    await press(trace, "Run again");
    expect((await resultOf(trace)).restored).toHaveLength(30);
    await field(trace, "Sentence").fill(`${"word ".repeat(200)}{}`);
    await expect(said(trace)).toContainText("a trace takes at most 128");
  });

  await test.step("a sentence that is stopped at once does not show the last one's result", async () => {
    const figure = await show("fact-units");
    await expect.poll(async () => (await now(figure))?.source).toBe("live");
    await field(figure, "Sentence").fill("A long story. ".repeat(400));
    expect(await stop(figure)).toMatchObject({ source: "none", answer: null });
    await expect(figure.locator(".drawing")).toContainText("Stopped before there was a result");
  });

  await test.step("the lens takes another answer, and a better wording", async () => {
    const figure = await show("lens", { sentence: "The capital of Italy is" });
    expect((await resultOf(figure)).answers.followed.text).toBe(" Rome");
    await figure.getByRole("button", { name: /^Add “/ }).press("Enter");
    await expect(figure.locator(".offers")).toBeFocused();
    expect((await resultOf(figure)).next[0].text).toBe(" Rome");
    await field(figure, "Answer to follow").fill("Milan");
    await expect(said(figure)).toContainText(/The model prefers “Rome”.*to “Milan”/);
    await figure.getByRole("button", { name: /^Rome/ }).click();
    await expect(field(figure, "Answer to follow")).toHaveValue("");
    await setFigure(figure, { sentence: HOSTILE, answer: HOSTILE });
    await expectSound(figure);
  });

  await test.step("a long prompt keeps the words that its head recalls", async () => {
    const sentence = `Kim has a quokka. ${"The sun is up. ".repeat(30)}${HOSTILE} Kim has a qu`;
    const figure = await show("head-recall", { sentence, layer: "18", head: "7" });
    expect((await resultOf(figure)).recalled.position).toBeLessThan(8);
    await expectSound(figure);
  });

  await test.step("the map fills in as recorded, pauses, and goes on after a town is typed", async () => {
    const figure = await show("world-map");
    const rows = async () =>
      (await figure.evaluate((one) => one.toCSV()))
        .split("\n")
        .slice(1, 51)
        .map((row) => row.split(",").slice(0, 6));
    await resultOf(figure);
    const recordedRows = await rows();
    await press(figure, "Ask them live");
    await expect
      .poll(async () => (await now(figure)).source === "live" && (await now(figure)).asked)
      .toBeGreaterThan(50);
    await press(figure, "Pause");
    const { asked, known } = await now(figure);
    expect([await rows(), known]).toEqual([recordedRows, null]);
    await field(figure, "Town").fill("Tromsø");
    expect(await resultOf(figure)).toMatchObject({
      source: "live",
      town: { answer: "Norway", country: null },
    });
    expect((await now(figure)).asked).toBeGreaterThanOrEqual(asked);
    await field(figure, "Town").fill(HOSTILE);
    await resultOf(figure);
    await expectSound(figure);
    await press(figure, "Reset");
    expect((await resultOf(figure)).source).toBe("recorded");
  });

  await test.step("units", async () => {
    const figure = await show("fact-units", {
      sentence: "The capital of Kenya is the city of",
      silence: "50",
    });
    expect((await resultOf(figure)).others).toHaveLength(3);
    await expect(said(figure)).toContainText(
      /A live run. Without its 50 strongest units, “Nairobi”.*now says/,
    );
    await setFigure(figure, { sentence: HOSTILE, silence: "0" });
    await expectSound(figure);
  });

  await test.step("an edit of a fact that the model never knew", async () => {
    const ask = "The capital of Zorblatia is the city of";
    const figure = await show("fact-edit", {
      subject: "Zorblatia",
      answer: "New York",
      ask,
      tested: `Peru, ${HOSTILE}`,
    });
    expect(await resultOf(figure)).toMatchObject({
      learned: true,
      warning: expect.stringContaining("may never have known"),
      asked: { after: expect.stringMatching(/^ New York/) },
    });
    await expectSound(figure);
    await field(figure, "A false fact").fill(`Zorblatia is ${HOSTILE}`);
    expect((await stop(figure)).source).toBe("live");
    await press(figure, "Undo");
    const { asked } = await resultOf(figure);
    expect(asked.after).toBe(asked.before);
  });

  await test.step("a wrong row is mended, a question and a table are added, and all is shared", async () => {
    const figure = await show("fact-edit", { under: "subject" });
    const { card } = await resultOf(figure);
    const wrong = card.findLastIndex(({ right }) => !right);
    await figure.locator(".reader").press("Home");
    for (let row = 0; row < wrong; row++) await figure.locator(".reader").press("ArrowRight");
    await figure.locator(".reader").press("Enter");
    await expect(figure).toHaveAttribute("spare", card[wrong].prompt);
    await field(figure, "A question to add").fill("Thank you very");
    await field(figure, "A question to add").press("Enter");
    expect((await resultOf(figure)).card.slice(-2)).toMatchObject([
      { prompt: card[wrong].prompt, right: true },
      { prompt: "Thank you very", after: " much", right: true },
    ]);
    await press(figure, "Under the question");
    await field(figure, "A false fact").fill(
      "Steve Jobs founded Nintendo\nThe capital of Peru is Oslo",
    );
    expect((await resultOf(figure)).card.slice(0, 2)).toMatchObject([
      { after: " Nintendo" },
      { after: " Oslo" },
    ]);
    await expectSound(figure);
    const link = decodeURIComponent((await shared(figure)).replaceAll("+", " "));
    for (const text of [card[wrong].prompt, "Thank you very", "Peru is Oslo"])
      expect(link).toContain(text);
    const download = figure.page().waitForEvent("download");
    await press(figure, "Share and export");
    await press(figure, "Download the adapter");
    const saved = readFileSync(await (await download).path());
    expect(Object.keys(unzipSync(saved))).toEqual([
      "adapter_config.json",
      "adapter_model.safetensors",
    ]);
  });

  let paused;
  await test.step("the fill waits to be asked, gives points as it goes, and pauses", async () => {
    const figure = await show("layer-fill");
    const { points } = await resultOf(figure);
    await press(figure, "More");
    await field(figure, "An old fact to watch").fill("The opposite of hot is");
    await expect(figure.locator(".drawing")).toContainText("fill the layer live");
    await press(figure, "Fill it live");
    const live = async () =>
      (await now(figure)).source === "live" ? (await now(figure)).points : [];
    await expect.poll(async () => (await live()).length, { intervals: [100] }).toBeGreaterThan(0);
    // A phrase shows the recording, and the fill goes on behind it.
    const reached = (await live()).length;
    await setFigure(figure, { sentence: "The capital of Mongolia is the city of", run: "off" });
    expect((await now(figure)).points).toEqual(points);
    await press(figure, "Back to your run");
    expect((await live()).length).toBeGreaterThanOrEqual(reached);
    await press(figure, "Pause");
    expect((await live())[0]).toEqual({
      ...points[0],
      watched: expect.objectContaining({ text: " cold" }),
    });
    await expect(figure).toHaveAttribute("status", "waiting");
    paused = { link: await shared(figure), result: await now(figure) };
    await press(figure, "Reset");
    expect((await resultOf(figure)).source).toBe("recorded");
  });

  await test.step("the context opens any head", async () => {
    const figure = await show("context-recall", {
      line: "{name} likes {thing};",
      pairs: "16",
      layer: "3",
    });
    await expect
      .poll(async () => (await now(figure))?.sizes.length, { intervals: [100] })
      .toBeGreaterThan(0);
    expect((await stop(figure)).weights.length).toBeGreaterThan(0);
    await expectSound(figure);
    await field(figure, "How each pair is written").fill("{name} only");
    await expect(said(figure)).toContainText("must hold {name} and then {thing}");
  });

  await test.step("a link to the paused fill is restored once the model has started", async () => {
    await page.goto("about:blank");
    await page.goto(paused.link);
    const figure = page.locator("mm-layer-fill");
    await expect.poll(() => now(figure), { timeout: 120_000 }).toEqual(paused.result);
    await expect(figure).toHaveAttribute("status", "waiting");
    await expect(figure.getByRole("button", { name: "Resume", exact: true })).toBeVisible();
  });
});

test("the map answers by keyboard and by name, for any of its models", async ({ openFigure }) => {
  const figure = await openFigure("world-map");
  for (const key of ["End", "Enter"]) await figure.locator(".reader").press(key);
  const { town } = await resultOf(figure);
  await expect(figure.locator(".tip")).toContainText(`${town.name}, ${town.country}`);
  await field(figure, "Town").fill(" são paulo");
  await expect(said(figure)).toContainText(/For Sao Paulo it says Brazil.*That is right/);
  await field(figure, "Town").fill("Zorblatia");
  await expect(said(figure)).toContainText(/It places.*is not on this map. Download the model/);
  await press(figure, "GPT-2");
  await expect(figure.locator(".drawing")).toContainText("Recorded run of GPT-2");
  await expectSound(figure);
});

test("no map is fetched before the lens is live, and a page without JavaScript shows all three", async ({
  page,
  browser,
  site,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  // The lens cannot go live while this holds back its recordings.
  let loads = 0;
  await page.route("**/code/lens-*", (route) => (++loads > 1 ? undefined : route.continue()));
  const html = await (
    await page.goto(`${site}/model.html`, { waitUntil: "domcontentloaded" })
  ).text();
  await expect.poll(() => loads).toBe(2);
  expect(asked.filter((url) => /world|posters/.test(url))).toEqual([]);
  expect(html).not.toContain("data-bulk");

  const still = await browser.newPage({ javaScriptEnabled: false });
  await still.goto(`${site}/model.html`);
  const maps = await still
    .locator(".drawing img:visible")
    .evaluateAll((all) => all.map((one) => one.naturalWidth > 0));
  expect(maps).toEqual([true, true, true]);
  await still.close();
});
