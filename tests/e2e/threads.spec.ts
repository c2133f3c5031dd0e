/** The model's threads in a page, with the headers that isolate it and without. */
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { ROOT } from "../../scripts/shell.ts";
import { openModel } from "../../web/api/model.ts";
import { serve } from "../../web/cli/serve.ts";
import { everythingOf, WIDE } from "../unit/every-call.ts";
import { writeTinyCheckpoint } from "../unit/tiny-model.ts";
import { expect, test } from "./hosts.ts";
import { borrow, OTHER_BROWSERS } from "./other-browsers.ts";
import { listen } from "./support.ts";

let folder, ours, plain, inNode;

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  writeTinyCheckpoint(folder, WIDE);
  copyFileSync(join(ROOT, "dist", "lib", "model-browser.js"), join(folder, "library.js"));
  const script = `import { openModel } from "./library.js";
    Object.assign(window, { openModel, everythingOf: ${everythingOf} });`;
  writeFileSync(
    join(folder, "model.html"),
    `<!doctype html><meta charset="utf-8"><script type="module">${script}</script>`,
  );
  [ours, plain] = [await serve(folder, 0), await listen(sirv(folder))];
  const model = await openModel({ source: folder, threads: 1 });
  inNode = await everythingOf(model).finally(() => model.close());
});

test.afterAll(() => {
  ours.closeAllConnections();
  for (const server of [ours, plain]) server.close();
  rmSync(folder, { recursive: true });
});

/** Runs in the page. */
async function runOn(threads) {
  const model = await window.openModel({ source: `${location.origin}/`, threads });
  const numbers = await window.everythingOf(model);
  const found = { numbers, threads: model.threads };
  model.close();
  return found;
}

const isolated = () => `http://127.0.0.1:${ours.address().port}/model`;

async function expectThreads(page) {
  await page.goto(isolated());
  for (const threads of [1, 2, 3])
    expect(await page.evaluate(runOn, threads)).toEqual({ numbers: inNode, threads });
}

async function expectOneThread(page, address = `${plain.origin}/model.html`) {
  await page.goto(address);
  expect(await page.evaluate(runOn, 3)).toEqual({ numbers: inNode, threads: 1 });
}

test("from our server, one, two and three threads give Node's bits, and end with the model", async ({
  page,
}) => {
  await expectThreads(page);
  await expect.poll(() => page.workers()).toEqual([]);
});

test("without the headers, one thread gives them", ({ page }) => expectOneThread(page));

test("so it does where a browser is isolated and still cannot share memory", async ({ page }) => {
  await page.addInitScript(() => delete window.SharedArrayBuffer);
  await expectOneThread(page, isolated());
});

for (const { name, packages, path, open } of OTHER_BROWSERS) {
  test(`so it is in ${name}, with the headers and without @all`, async () => {
    test.skip(!path && !process.env.CI, `Needs ${name}: apt-get install ${packages}`);
    const browser = await borrow(open, path);
    try {
      await expectThreads(browser);
      await expectOneThread(browser);
    } finally {
      await browser.close();
    }
  });
}
