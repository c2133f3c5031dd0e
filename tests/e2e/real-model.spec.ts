/** The real model in the page, from the press of its button to its removal. */
import { finished } from "../../web/engine/runtime/flow.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { runPrompt } from "../../web/figures/next-word/run.ts";
import { realModel } from "../model.ts";
import { borrow, OTHER_BROWSERS } from "./other-browsers.ts";
import { expect, press, resultOf, test } from "./support.ts";

const real = realModel();
test.skip("missing" in real, real.missing);

/** It has no recording, and ends in characters that take several tokens each. */
const PROMPT = "In Kyōto, 京都, the river";
const isWeights = (url) => /\/model\/(?!manifest)/.test(url);

const megabytesOn = async (button) => Number(/(\d+)\sMB/.exec(await button.textContent())[1]);

let inNode;
function runInNode() {
  return (inNode ??= findModel({ source: real.folder }).then(async ({ load }) => {
    const model = await startModel(load);
    const run = await finished(runPrompt(model, PROMPT)).finally(() => model.close());
    return { source: "live", problem: null, ...run };
  }));
}

/** Runs in the page before it loads: notes each slice of work that the model's worker is asked for. */
function watchWork() {
  window.slices = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const [name, args] = (message.argumentList ?? []).map(({ value }) => value);
    if (name === "advance") window.slices.push(args.operation);
    return post.call(this, message, ...rest);
  };
}

test("a reader downloads the model, types, returns to it and removes it @all", async ({
  page,
  site,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request));
  const weights = () => requests.map((request) => request.url()).filter(isWeights);
  const figure = page.locator("mm-next-word").first();
  const field = figure.getByRole("textbox", { name: "Prompt" });
  const download = figure.getByRole("button", { name: /^Download the model \(\d+\sMB\)$/ });
  const running = figure.getByText("SmolLM2-135M is running on your machine");
  await page.addInitScript(watchWork);
  await page.goto(`${site}/model.html#figure=next-word`);

  await test.step("no weights come before the press, and a download that breaks resumes", async () => {
    await field.fill("The capital of");
    const whole = await megabytesOn(download);
    expect(weights()).toEqual([]);
    // The tokenizer and the first shards arrive.
    const cut = (url) => isWeights(url.href) && new Set([...weights(), url.href]).size > 4;
    await page.route(cut, (route) => route.abort());
    await download.click();
    await expect(figure.getByRole("alert")).toBeVisible();
    const [first] = weights();
    await page.unrouteAll();
    const retry = figure.getByRole("button", { name: "Try again" });
    expect(await megabytesOn(retry)).toBeLessThan(whole);
    await page.context().setOffline(true);
    await retry.click();
    await expect(figure.getByRole("alert")).toContainText("this browser is offline");
    const left = await megabytesOn(retry);
    await expect(figure.getByText(new RegExp(`${left}\\sMB are left to download`))).toBeVisible();
    await page.context().setOffline(false);
    await retry.click();
    await expect(running).toBeVisible();
    expect(weights().filter((url) => url === first)).toHaveLength(1);
  });

  await test.step("it knows the capital of Mongolia", async () => {
    await field.fill("");
    await field.pressSequentially("The capital of Mongolia is the city of");
    expect((await resultOf(figure)).source).toBe("live");
    await expect(figure.locator(".drawing")).toContainText("Ulaanbaatar");
    await expect(figure.locator(".drawing")).toContainText("Live run");
  });

  await test.step("keys are taken while it reads, and work on an old prompt stops", async () => {
    const seen = await figure.evaluate((element) => element.result);
    await page.evaluate(() => (window.slices = []));
    await field.fill("A long story. ".repeat(1500));
    await expect.poll(() => page.evaluate(() => window.slices.length)).toBeGreaterThan(2);
    await field.pressSequentially("The end", { delay: 20 });
    await expect(field).toHaveValue(/The end$/);
    expect(await figure.evaluate(({ status, result }) => [status, result])).toEqual([
      "computing",
      seen,
    ]);
    await field.fill(PROMPT);
    expect(await resultOf(figure)).toEqual(await runInNode());
    // Operations are numbered in order, so none got a slice after a newer one had begun.
    const slices = await page.evaluate(() => window.slices);
    expect(new Set(slices).size).toBeGreaterThan(3);
    expect(slices).toEqual(slices.toSorted((a, b) => a - b));
    await expect(figure.locator(".drawing")).toContainText(/‹[\dA-F ]+›/);
  });

  await test.step("a prompt past the limit is explained", async () => {
    await field.fill("1".repeat(9000));
    expect(await resultOf(figure)).toMatchObject({ source: "none", next: [] });
    await expect(figure.locator(".description")).toContainText(/9,?000.*8,?192/);
  });

  await test.step("no request carried a prompt", () => {
    const sent = requests.map((one) => [one.url().split("#")[0], one.postData(), one.headers()]);
    expect(JSON.stringify(sent)).not.toMatch(/Mongolia|story|river/);
  });

  await test.step("on a second visit, two figures share the kept model without a press", async () => {
    requests.length = 0;
    await page.goto(`${site}/blank.html`);
    await page.locator("main").evaluate((main) => {
      main.innerHTML =
        '<mm-next-word></mm-next-word><mm-next-word prompt="One, two,"></mm-next-word>';
    });
    await expect(running).toBeVisible();
    const other = page.locator("mm-next-word").last();
    await expect(other.locator(".drawing")).toContainText("three");
    expect(weights()).toEqual([]);
    const threads = await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 4));
    await expect.poll(() => page.workers()).toHaveLength(threads);

    await press(other, "Remove the model");
    await expect(download).toBeVisible();
    expect((await resultOf(figure)).source).toBe("recorded");
    expect((await resultOf(other)).source).toBe("none");
    expect(await page.evaluate(() => caches.keys())).toEqual([]);
    await expect.poll(() => page.workers()).toEqual([]);
  });
});

/** Runs in the page: presses the button, and gives the result as text, so that no driver rounds it. */
async function runHere(prompt) {
  const figure = document.querySelector("main").appendChild(document.createElement("mm-next-word"));
  figure.setAttribute("prompt", prompt);
  const part = (selector) => figure.shadowRoot.querySelector(selector);
  const until = async (holds) => {
    while (!holds() && !part(".error")) await new Promise((go) => setTimeout(go, 20));
  };
  await until(() => part(".get"));
  part(".get").click();
  await until(() => figure.status === "ready" && figure.result.source === "live");
  return JSON.stringify(part(".error")?.textContent ?? figure.result);
}

for (const { name, packages, path, open } of OTHER_BROWSERS) {
  test(`a prompt gives the same bits in ${name} as in Node @all`, async ({ site }) => {
    test.skip(!path && !process.env.CI, `Needs ${name}: apt-get install ${packages}`);
    const browser = await borrow(open, path);
    try {
      await browser.goto(`${site}/blank.html`);
      expect(JSON.parse(await browser.evaluate(runHere, PROMPT))).toEqual(await runInNode());
    } finally {
      await browser.close();
    }
  });
}
