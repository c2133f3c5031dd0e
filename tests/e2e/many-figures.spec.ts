/** Figures share one pool, rest when unseen and leave nothing behind. */
import { BARS, expect, ratioInNode, resultOf, test } from "./hosts.ts";

/** Runs in the page before it loads: a 32-core machine whose workers and calls are counted. */
function watchWorkers() {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 32 });
  window.watched = { workers: [], calls: 0 };
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.watched.workers.push(this);
    }
    postMessage(...args) {
      window.watched.calls += 1;
      super.postMessage(...args);
    }
  };
}

/** Runs in the page: asks each worker, in Comlink's words, for the size of its heap. */
function workerHeaps() {
  const argumentList = ["engine", "heapBytes", {}].map((value) => ({ type: "RAW", value }));
  const ask = (worker) =>
    new Promise((resolve) => {
      worker.addEventListener(
        "message",
        ({ data }) => data.id === "heap" && resolve(data.value.result),
      );
      worker.postMessage({ id: "heap", type: "APPLY", path: ["call"], argumentList });
    });
  return Promise.all(window.watched.workers.map(ask));
}

async function footprint(page) {
  const session = await page.context().newCDPSession(page);
  const heaps = await page.evaluate(workerHeaps);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes } = await session.send("Memory.getDOMCounters");
  return { usedSize, nodes, largestHeap: Math.max(...heaps) };
}

function expectNoGrowth(before, after) {
  expect(after.nodes).toBeLessThanOrEqual(before.nodes);
  expect(after.largestHeap).toBe(before.largestHeap);
  // Compiled code still grows a little. A leak of 5 KB a time would exceed this.
  expect(after.usedSize - before.usedSize).toBeLessThan(1_000_000);
}

const workersStarted = (page) => page.evaluate(() => window.watched.workers.length);

test.beforeEach(({ page }) => page.addInitScript(watchWorkers));

test("thirty figures and two copies of the script share one pool, and rest off screen", async ({
  page,
  host,
}) => {
  const thirty = Array.from(
    { length: 30 },
    (_, seed) => `<mm-recall-bars store="relu2" memories="100000" seed="${seed}"></mm-recall-bars>`,
  );
  await page.addInitScript(() => {
    const statuses = () => [...document.querySelectorAll("mm-recall-bars")].map((f) => f.status);
    window.seen = [];
    new MutationObserver(() => window.seen.push(statuses())).observe(document, {
      subtree: true,
      attributeFilter: ["status"],
    });
  });
  await page.goto(await host(thirty.join(""), { scripts: 2 }));
  const figures = page.locator("mm-recall-bars");
  const statuses = () => figures.evaluateAll((all) => all.map(({ status }) => status));
  await expect.poll(statuses, { timeout: 90_000 }).toEqual(Array(30).fill("ready"));
  // Those off screen wait for those on it, and are then drawn for printing, one at a time.
  const seen = await page.evaluate(() => window.seen);
  expect(seen.find((all) => all[0] === "ready").slice(4)).toEqual(Array(26).fill("waiting"));
  const busy = seen.map((all) => all.slice(4).filter((status) => status === "computing").length);
  expect(Math.max(...busy)).toBe(1);

  const calls = await page.evaluate(() => window.watched.calls);
  await page.waitForTimeout(300);
  expect(await page.evaluate(() => window.watched.calls)).toBe(calls);

  await page.setViewportSize({ width: 800, height: 16_000 });
  await figures.evaluateAll((all) => all.forEach((one) => one.setAttribute("memories", 120_000)));
  await expect.poll(statuses).toEqual(Array(30).fill("ready"));
  expect((await resultOf(figures.last())).ratio).toBe(
    await ratioInNode({ memories: 120_000, seed: 29 }),
  );
  expect(await workersStarted(page)).toBe(8);
});

test("resetting a training run 200 times grows no memory @all", async ({ page, host }) => {
  await page.goto(await host("<mm-fact-training></mm-fact-training>"));
  const figure = page.locator("mm-fact-training");
  await resultOf(figure);
  const reset = (times) =>
    figure.evaluate(async (element, times) => {
      const [train, reset] = element.shadowRoot.querySelectorAll(".transport button");
      for (let i = 0; i < times; i++) {
        train.click();
        await new Promise(requestAnimationFrame);
        reset.click();
        while (element.status !== "ready") await new Promise(requestAnimationFrame);
      }
    }, times);
  // Twice, because the driver makes a node for each attribute that it sees, and a run adds one.
  await reset(10);
  await reset(10);
  const before = await footprint(page);
  await reset(200);
  expectNoGrowth(before, await footprint(page));
});

test("adding, changing and removing 200 times grows neither memory nor workers @all", async ({
  page,
  host,
}) => {
  await page.goto(await host(""));
  const churn = (times) =>
    page.evaluate(async (times) => {
      window.removed ??= [];
      for (let i = 0; i < times; i++) {
        const figure = document.createElement("mm-recall-bars");
        document.body.append(figure);
        while (figure.status !== "ready") await new Promise(requestAnimationFrame);
        figure.setAttribute("seed", i % 8);
        // Every other figure leaves in the middle of a long job.
        figure.setAttribute("memories", i % 2 ? 2 ** 21 : 500);
        await new Promise(requestAnimationFrame);
        figure.remove();
        window.removed.push(new WeakRef(figure));
      }
    }, times);

  // lit-html keeps the nodes of each template that it has drawn. A churned figure draws its last
  // result or its progress only if that beats the next frame, so draw both before counting.
  await page.evaluate(async () => {
    for (const memories of [500, 2 ** 21]) {
      const figure = document.createElement("mm-recall-bars");
      figure.setAttribute("memories", memories);
      document.body.append(figure);
      while (figure.status !== "ready") await new Promise(requestAnimationFrame);
      figure.remove();
    }
  });
  await churn(20);
  const before = await footprint(page);
  await churn(200);
  const after = await footprint(page);

  expect(await page.evaluate(() => window.removed.filter((figure) => figure.deref()).length)).toBe(
    0,
  );
  expect(await workersStarted(page)).toBeLessThanOrEqual(8);
  expectNoGrowth(before, after);
});

test("workers that crash in the middle of a job are replaced, and the answer is the same", async ({
  page,
  host,
}) => {
  await page.goto(await host(BARS));
  const figure = page.locator("mm-recall-bars");
  await resultOf(figure);
  const crashed = page.workers();
  for (const worker of crashed) {
    await worker.evaluate(() => {
      self.postMessage = () => {
        reportError(new Error("A crash, for the test"));
        close();
      };
    });
  }
  await figure.evaluate((element) => element.setAttribute("memories", 500_000));
  expect((await resultOf(figure)).ratio).toBe(await ratioInNode({ memories: 500_000 }));
  expect(crashed.length).toBeGreaterThan(0);
  await expect.poll(() => page.workers().filter((worker) => crashed.includes(worker))).toEqual([]);
});
