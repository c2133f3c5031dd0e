import { expect, resultOf, setFigure, test } from "./support.ts";

const softmaxOf = ({ stores }) => stores.find(({ store }) => store === "softmax").capacity;

test("the model's data loads only when its figure is reached", async ({ page, site }) => {
  const asked = [];
  page.on("request", (request) => asked.push(...(/gpt2\/.*/.exec(request.url()) ?? [])));
  await page.goto(`${site}/trained-keys.html#figure=superposition`);
  await resultOf(page.locator("#superposition > mm-superposition"));
  expect(asked).toEqual([]);
  await page.locator("mm-real-keys").scrollIntoViewIfNeeded();
  await resultOf(page.locator("mm-real-keys"));
  expect(asked.filter((file) => file.endsWith(".npy"))).toEqual(["gpt2/head-4-11.npy"]);
});

test("a shipped head is measured live, and the keyboard opens a stored one", async ({
  openFigure,
  page,
}) => {
  const figure = await openFigure("real-keys");
  const centred = await resultOf(figure);
  expect(centred.source).toBe("live");
  await expect(figure.locator(".drawing")).toContainText("measured live");
  const whitened = await setFigure(figure, { treatment: "whitened" });
  expect(whitened.effectiveDim).toBeGreaterThan(10 * centred.effectiveDim);
  expect(softmaxOf(whitened)).toBeGreaterThan(100 * softmaxOf(centred));

  await figure.locator(".reader").focus();
  for (const key of ["Home", "Enter"]) await page.keyboard.press(key);
  await expect(figure.locator(".description")).toContainText("Layer 0, head 0 is open (stored");
  expect((await resultOf(figure)).source).toBe("stored");
});

test("without its keys it shows the stored numbers, and without any data one map", async ({
  openFigure,
  page,
}) => {
  await page.route("**/*.npy", (route) => route.abort());
  const stored = await openFigure("real-keys");
  const result = await resultOf(stored);
  expect(result.source).toBe("stored");
  await expect(stored.locator(".drawing")).toContainText(/not load/);
  const rows = async (figure) =>
    (await figure.evaluate((element) => element.toCSV()))
      .split("\n")
      .filter((row) => row.includes("centred,softmax"))
      .map((row) => Number(row.split(",")[5]));
  const capacities = await rows(stored);
  expect(capacities).toHaveLength(144);
  await expect(stored.getByRole("button", { name: "Whitened" })).toBeVisible();

  await page.route("**/data/**", (route) => route.abort());
  const bare = await openFigure("real-keys");
  await expect(bare.locator(".drawing")).toContainText("Could not load data/gpt2");
  expect(await rows(bare)).toEqual(capacities);
  await expect(bare.getByRole("button", { name: "Whitened" })).toHaveCount(0);
  await expect(bare.locator(".menu button")).toBeVisible();
});
