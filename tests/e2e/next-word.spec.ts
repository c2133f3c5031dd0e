/** The next-word figure before any model has come: its text, its recordings and its offer. */
import { readFileSync } from "node:fs";
import { DEFAULT_BYTES } from "../../web/engine/model/sources/default-model.ts";
import { EXAMPLES } from "../../web/figures/next-word/settings.ts";
import { expect, policy, resultOf, test } from "./hosts.ts";
import { press, shared } from "./support.ts";

const { runs } = JSON.parse(
  readFileSync(new URL("../../web/figures/next-word/recordings.json", import.meta.url), "utf8"),
);
const TAG = "<mm-next-word></mm-next-word>";
const promptOf = (figure) => figure.getByRole("textbox", { name: "Prompt" });

test.beforeEach(({ context }) =>
  context.route("**/model/**", (route) =>
    route.fulfill({ status: 404, headers: { "access-control-allow-origin": "*" } }),
  ),
);

test("recordings are labelled, another prompt needs the model, and the button names the hub", async ({
  page,
  site,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`${site}/model.html#figure=next-word`);
  const figure = page.locator("mm-next-word");
  const drawing = figure.locator(".drawing");
  expect(await resultOf(figure)).toMatchObject({ source: "recorded", ...runs[EXAMPLES.Mongolia] });
  await expect(drawing).toContainText("Recorded run");
  await expect(
    figure.getByRole("button", {
      name: `Download ${Math.ceil(DEFAULT_BYTES / 1e6)} MB from huggingface.co`,
    }),
  ).toBeVisible();

  for (const key of ["Home", "Enter"]) await figure.locator(".reader").press(key);
  await expect(promptOf(figure)).toHaveValue(`${EXAMPLES.Mongolia} U`);
  expect((await resultOf(figure)).next[0].text).toBe("la");
  const bar = await drawing.getByText("lan", { exact: true }).boundingBox();
  await page.mouse.click(bar.x + 200, bar.y + bar.height / 2);
  await expect(figure.locator(".tip")).toContainText("Once the model has loaded, press to add it");
  await expect(promptOf(figure)).toHaveValue(`${EXAMPLES.Mongolia} U`);
  await promptOf(figure).fill(`${EXAMPLES.Mongolia} Ulan`);
  expect(await resultOf(figure)).toMatchObject({ source: "none", next: [], continuation: null });
  await expect(drawing).toContainText("This prompt needs the model");
  await expect(drawing).not.toContainText("%");

  await promptOf(figure).fill("");
  await expect(drawing).toContainText("The prompt is empty");
  await press(figure, "Code");
  await expect(drawing).toContainText("↵␣␣␣");
  expect(asked.filter((url) => !url.startsWith(site))).toEqual([]);
});

test("typing keeps its caret and its composition, adds no history, and survives a reload", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/model.html#figure=next-word`);
  const figure = page.locator("mm-next-word");
  await resultOf(figure);
  const steps = await page.evaluate(() => history.length);
  await promptOf(figure).fill(" ab ");
  for (const key of ["ArrowLeft", "ArrowLeft", "x", "Enter", "y"]) await page.keyboard.press(key);
  const session = await page.context().newCDPSession(page);
  for (const text of ["に", "にほ", "にほん"]) {
    await session.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    await resultOf(figure);
  }
  await session.send("Input.insertText", { text: "日本" });
  await page.keyboard.press("z");
  const typed = " ax\ny日本zb ";
  await expect(promptOf(figure)).toHaveValue(typed);
  await expect(page).toHaveURL(/zb%20$/);
  expect(await page.evaluate(() => history.length)).toBe(steps);
  await page.reload();
  await expect(promptOf(figure)).toHaveValue(typed);
});

test("any text survives links, embed code and pictures, and no request carries it", async ({
  page,
  site,
  host,
}) => {
  const prompt = ` =secret("</mm-next-word><img src=x>") &amp;  {{#%41\n\n\u0001\uffff\u202e😀${"日".repeat(90)}. `;
  const sent = [];
  page.on("request", (request) =>
    sent.push(request.url().split("#")[0], request.headers().referer),
  );
  await page.goto(`${site}/blank.html`);
  await page.locator("main").evaluate((main, tag) => (main.innerHTML = tag), TAG);
  const figure = page.locator("mm-next-word");
  await promptOf(figure).fill(prompt);
  await resultOf(figure);
  const picture = await figure.evaluate((element) => {
    const svg = new DOMParser().parseFromString(element.toSVG(), "image/svg+xml");
    return {
      faults: svg.querySelectorAll("parsererror, img").length,
      words: svg.documentElement.textContent,
    };
  });
  expect(picture).toEqual({ faults: 0, words: expect.stringContaining("<img src=x>") });

  const [link, script, frame] = [
    await shared(figure),
    await shared(figure, "Script"),
    await shared(figure, "Iframe"),
  ];
  const blog = await host((script + frame).replaceAll("/matrix-memory/", `${site}/`), {
    scripts: 0,
  });
  await page.goto(blog);
  for (const copy of [figure, page.frameLocator("iframe").locator("mm-next-word")]) {
    await copy.scrollIntoViewIfNeeded();
    await resultOf(copy);
    await expect(promptOf(copy)).toHaveValue(prompt);
  }
  await page.goto(link);
  await expect(promptOf(figure)).toHaveValue(prompt);
  expect(sent.join()).not.toContain("secret");
});

test("large recordings load from another origin without CORS, or the figure says why not", async ({
  page,
  host,
  site,
}) => {
  await page.route("**/code/fact-units-*", (route) => route.abort(), { times: 1 });
  const body = "<mm-fact-units><p>A picture</p></mm-fact-units>";
  await page.goto(await host(body, { headers: policy(site) }));
  const figure = page.locator("mm-fact-units");
  await expect(figure.getByRole("alert")).toContainText("Could not load code/fact-units-");
  await expect(figure.getByText("A picture")).toBeVisible();
  await press(figure, "Brazil");
  expect((await resultOf(figure)).answer.text).toBe(" Portuguese");
  await expect(figure.getByRole("alert")).toHaveCount(0);
});
