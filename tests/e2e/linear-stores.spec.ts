/** The figures of the linear stores, worked as a reader would work them. */
import { layoutFaults, redrawn } from "../../scripts/layout-faults.ts";
import { dragHandle, dragSlider, expect, resultOf, setFigure, test } from "./support.ts";

const radians = (degrees) => (degrees * Math.PI) / 180;
const pointOf = async (figure, name) => (await figure.getAttribute(name)).split(",").map(Number);
const handle = (figure, name) => figure.locator(`.handle[data-param="${name}"]`);
const mean = (list) => list.reduce((sum, x) => sum + x) / list.length;

function expectClose(actual, expected, digits = 5) {
  expect(actual).toEqual(expected.map((x) => expect.closeTo(x, digits)));
}

async function centreOf(figure, name) {
  const { x, y, width, height } = await handle(figure, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Drags a handle to within a few pixels of where it stands when its attribute is `goal`. */
async function dragNear(figure, name, start, goal) {
  await setFigure(figure, { [name]: goal });
  const to = await centreOf(figure, name);
  await setFigure(figure, { [name]: start });
  const from = await centreOf(figure, name);
  return dragHandle(figure, name, to.x - from.x + 3, to.y - from.y + 2);
}

test("attention: the cache grows until the softmax goes, and tied words find themselves", async ({
  openFigure,
}) => {
  const figure = await openFigure("attention-lookup");
  const it = await resultOf(figure);
  expect(it.words[it.weights.indexOf(Math.max(...it.weights))]).toBe("cup");
  expect(mean(it.weights)).toBeCloseTo(1 / 6, 12);

  await figure.getByRole("button", { name: "Step" }).click();
  expect((await resultOf(figure)).storedNumbers).toBe(it.storedNumbers + 8);

  await figure.getByRole("switch", { name: "Softmax" }).click();
  const linear = await resultOf(figure);
  expect(linear.weights).toEqual(linear.scores);
  expectClose(linear.matrixOutput, linear.output, 10);
  expect(linear.storedNumbers).toBe(16);

  await figure.getByRole("switch", { name: "One vector for all" }).click();
  const word = await figure.locator(".drawing text", { hasText: /^cup$/ }).boundingBox();
  await figure.page().mouse.click(word.x + word.width / 2, word.y + word.height / 2);
  const tied = await resultOf(figure);
  expect(tied.scores).toHaveLength(4);
  expect(Math.max(...tied.scores)).toBe(tied.scores[3]);
});

test("one pair: the read is the value times key · query", async ({ openFigure }) => {
  const figure = await openFigure("one-pair");
  await dragHandle(figure, "key", 30, -35);
  await dragHandle(figure, "value", -60, 20);
  const { read } = await dragHandle(figure, "query", -90, 30);
  const [key, value, query] = await Promise.all(
    ["key", "value", "query"].map((name) => pointOf(figure, name)),
  );
  expect(Math.hypot(...key)).toBeGreaterThan(1.2);
  expectClose(
    read,
    value.map((part) => part * (key[0] * query[0] + key[1] * query[1])),
  );
});

test("one pair: the query snaps into the null space, and a zero key stores nothing", async ({
  openFigure,
}) => {
  const figure = await openFigure("one-pair");
  expectClose((await dragNear(figure, "query", "0,1", "-0.6,0.8")).read, [0, 0]);
  expect((await dragNear(figure, "key", "0.8,0.6", "0,0")).rank).toBe(0);
  await expect(figure.locator(".description")).toContainText("every query reads zero");
});

test("Gram matrix: the leak is cos θ, and snaps to nothing at a right angle", async ({
  openFigure,
}) => {
  const figure = await openFigure("gram-matrix", { "first-value": "1,0", "second-value": "0,1" });
  const { read, leak, angle } = await dragHandle(figure, "second-key", 50, 25);
  const theta = radians(Number(await figure.getAttribute("second-key")) - 20);
  expect(angle).toBeLessThan(40);
  expectClose([...read, leak], [1, Math.cos(theta), Math.cos(theta)]);

  expect((await dragNear(figure, "second-key", "70", "110")).leak).toBeCloseTo(0, 12);

  // Against two keys at right angles, a third's squared cosines add up to 1 wherever it points.
  await figure.getByRole("button", { name: "Three" }).click();
  await resultOf(figure);
  const { gram } = await dragHandle(figure, "third-key", 10, 90);
  expect(Math.hypot(gram[2][0], gram[2][1])).toBeCloseTo(1, 12);
});

test("arrow keys turn a key and move a value, and the description follows", async ({
  openFigure,
}) => {
  const figure = await openFigure("gram-matrix", { "first-value": "1,0" });
  for (let press = 0; press < 8; press++) await handle(figure, "second-key").press("ArrowUp");
  await handle(figure, "first-value").press("ArrowDown");
  const { angle, read } = await resultOf(figure);
  expectClose([angle, ...read], [90, 1, -0.05]);
  await expect(figure.locator(".description")).toContainText("90 degrees apart");

  // A held key can repeat faster than frames are drawn.
  await handle(figure, "second-key").evaluate((element) => {
    for (let press = 0; press < 4; press++)
      element.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
  });
  expect((await resultOf(figure)).angle).toBeCloseTo(70, 5);
});

test("gradient write: the trained matrix is its start plus the pairs", async ({ openFigure }) => {
  const figure = await openFigure("gradient-write");
  await figure.getByRole("button", { name: "Reset" }).click();
  const before = await resultOf(figure);
  expect(before.trained).toEqual(before.start);
  for (let step = 0; step < 5; step++) await figure.getByRole("button", { name: "Step" }).click();
  await dragHandle(figure, "second-input", -30, 30);
  const { start, pairs, trained, loss } = await dragHandle(figure, "first-goal", -20, 40);
  expect(pairs).toHaveLength(5);
  const summed = start.flatMap((row, i) =>
    row.map((entry, j) => pairs.reduce((sum, { key, value }) => sum + value[i] * key[j], entry)),
  );
  expectClose(trained.flat(), summed, 10);
  expect(loss).toBeLessThan(before.loss / 5);
});

test("dual basis: duals are 1/sin θ long, and a key returns its own value", async ({
  openFigure,
}) => {
  const figure = await openFigure("dual-basis", {
    "first-key": 0,
    "first-value": "1,0",
    "second-value": "0,1",
  });
  const apart = await resultOf(figure);
  const { filed, stretch } = await dragHandle(figure, "second-key", 55, 55);
  const theta = radians(Number(await figure.getAttribute("second-key")));
  expectClose(
    filed.map((dual) => Math.hypot(...dual)),
    [1 / Math.sin(theta), 1 / Math.sin(theta)],
  );
  expect(stretch).toBeCloseTo(1 / (Math.SQRT2 * Math.sin(theta / 2)), 9);
  expect(stretch).toBeGreaterThan(2 * apart.stretch);

  expectClose((await dragNear(figure, "query", "-1,1", "1,0")).read, [1, 0]);
  await figure.getByRole("button", { name: "Outer product" }).click();
  expectClose((await resultOf(figure)).read, [1, Math.cos(theta)]);
});

test("dual basis: parallel keys and a third key share the signal", async ({ openFigure }) => {
  const figure = await openFigure("dual-basis", { "first-key": 0, query: "1,0" });
  expectClose((await setFigure(figure, { "second-key": 0 })).weights, [0.5, 0.5]);
  expectClose((await setFigure(figure, { "second-key": 180 })).weights, [0.5, -0.5]);
  const three = await setFigure(figure, { pairs: 3, "second-key": 120, "third-key": 240 });
  expectClose(three.weights, [2 / 3, -1 / 3, -1 / 3]);
});

test("whitening: skew hurts the outer product and not least squares", async ({ openFigure }) => {
  const figure = await openFigure("whitening", { "key-skew": 0, memories: 128 });
  const even = await resultOf(figure);
  // 8,128 squared similarities pin the ratio to 0.8%.
  expect(Math.abs(even.outerProductRatio / Math.sqrt(127 / 64) - 1)).toBeLessThan(0.032);
  const skewed = await dragSlider(figure, "key-skew", 1);
  expect(skewed.outerProductRatio).toBeGreaterThan(1.5 * even.outerProductRatio);
  expect(skewed.leastSquaresRatio).toBeLessThanOrEqual(1);
  expect((await setFigure(figure, { memories: 64 })).leastSquaresRatio).toBe(0);
});

test("read error: the key dimension moves the dots and the value width does not", async ({
  openFigure,
}) => {
  const figure = await openFigure("read-error", { dim: 16, "value-dim": 64 });
  const at256 = ({ points }) =>
    points.filter(({ memories }) => memories === 256).map(({ readError }) => readError);
  const expectTheory = (result, dim, valueDim) => {
    const [outerProduct, leastSquares] = at256(result);
    // Both errors depend on the values through a sum of dim × valueDim squares.
    const tolerance = 4 * Math.sqrt(2 / (dim * valueDim));
    expect(Math.abs(outerProduct / (255 / dim) - 1)).toBeLessThan(tolerance);
    expect(Math.abs((1 - leastSquares) / (dim / 256) - 1)).toBeLessThan(tolerance);
  };
  expectTheory(await resultOf(figure), 16, 64);
  const wider = await dragSlider(figure, "dim", 32);
  expectTheory(wider, 32, 64);
  const thinner = await dragSlider(figure, "value-dim", 16);
  expectTheory(thinner, 32, 16);
  expect(at256(thinner)).not.toEqual(at256(wider));
});

test("forgetting: the stream plays, and only the delta rules replace a value", async ({
  openFigure,
}) => {
  const figure = await openFigure("forgetting", { writes: 20, decay: 0.9 });
  const [add, decay, , , recursive] = (await resultOf(figure)).rules;
  expectClose(add.signal, Array(20).fill(1));
  expectClose(
    decay.signal,
    decay.signal.map((_, age) => 0.9 ** age),
  );
  expect(recursive.recalled).toBe(20);

  await figure.getByRole("button", { name: "More" }).click();
  await figure.getByRole("switch", { name: "Reuse a key" }).click();
  const { rules } = await resultOf(figure);
  expectClose(
    rules.map(({ rewritten }) => rewritten.oldWeight),
    [1, 0.9 ** 6, 0, 0, 0.5],
    4,
  );
  expectClose(
    rules.map(({ rewritten }) => rewritten.newWeight),
    [1, 1, 1, 1, 0.5],
    4,
  );

  await setFigure(figure, { writes: 125, rewrite: false });
  await figure.getByRole("button", { name: "Play" }).click();
  await expect(figure).toHaveAttribute("writes", "128");
  const recalled = (await resultOf(figure)).rules.map((rule) => rule.recalled);
  expect(recalled[0]).toBe(0);
  expect(Math.min(...recalled.slice(1, 4))).toBeGreaterThan(3);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 660 }, hasTouch: true });

  test("a finger turns a key while its effect stays in view", async ({ openFigure, page }) => {
    const figure = await openFigure("gram-matrix");
    const { x, y } = await centreOf(figure, "second-key");
    const session = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x, y }]);
    for (const share of [0.3, 0.6, 1])
      await touch("touchMove", [{ x: x - 80 * share, y: y + 30 * share }]);
    await touch("touchEnd", []);
    await expect.poll(async () => (await resultOf(figure)).angle).toBeGreaterThan(110);
    const { angle, weights } = await resultOf(figure);
    expect(weights[1]).toBeCloseTo(Math.cos(radians(angle)), 9);
    await expect(figure.locator(".drawing")).toBeInViewport({ ratio: 1 });
  });

  test("a tap reads a value", async ({ openFigure, page }) => {
    const figure = await openFigure("forgetting");
    const title = await figure.locator(".drawing text", { hasText: /^Decay$/ }).boundingBox();
    await page.touchscreen.tap(title.x + 30, title.y + 90);
    await expect(figure.locator(".tip")).toContainText(/Decay, age \d+\s+Signal 0\.\d\d/);
  });
});

const together = { "first-key": 45, "second-key": 45, "third-key": 45, pairs: 3 };
const values = (at) => ({ "first-value": at, "second-value": at, "third-value": at });
const EXTREMES = {
  "attention-lookup": [
    { token: 1 },
    { token: 7, softmax: false },
    { token: 7, softmax: true, tied: true },
  ],
  "one-pair": ["0,0", "1.5,1.5", "-1.5,0"].map((at) => ({ key: at, value: at, query: at })),
  "gram-matrix": [
    { ...together, ...values("0,0") },
    values("1.5,-1.5"),
    { "second-key": 225, ...values("1,0") },
  ],
  "gradient-write": [
    { steps: 0 },
    { steps: 8, "learning-rate": 1.5, "second-input": 15 },
    { "learning-rate": 1, "first-goal": "1.5,1.5", "second-goal": "1.5,1.5" },
  ],
  "dual-basis": [
    { "second-key": 21, query: "-1.5,1.5" },
    { "second-key": 20.001 },
    { ...together, ...values("0,0"), query: "0,0" },
    { ...values("1.5,1.5"), query: "0.7,0.7", "query-error": 0.5 },
  ],
  whitening: [
    { "key-skew": 0, memories: 16 },
    { "key-skew": 2, memories: 256 },
  ],
  "read-error": [{ dim: 8, "value-dim": 1 }, { dim: 44 }, { dim: 46 }, { dim: 128 }],
  forgetting: [
    { writes: 1, rewrite: true },
    { writes: 2 },
    { writes: 128, dim: 16, decay: 1 },
    { rewrite: false },
  ],
};

for (const [name, states] of Object.entries(EXTREMES)) {
  test(`${name} draws its extreme settings without collisions`, async ({ openFigure, page }) => {
    const figure = await openFigure(name, states[0]);
    // Each state builds on the one before.
    for (const state of states) {
      await setFigure(figure, state);
      for (const width of [312, 720]) {
        await page.setViewportSize({ width, height: 800 });
        await figure.evaluate(redrawn);
        expect
          .soft(await figure.evaluate(layoutFaults), `${JSON.stringify(state)} at ${width}`)
          .toEqual([]);
      }
    }
  });
}
