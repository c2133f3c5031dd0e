/** The Jupyter recipe, in a real kernel and a real JupyterLab. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { Locator, Page } from "@playwright/test";
import { condaEnvironment, findConda } from "../../scripts/install.ts";
import { ROOT } from "../../scripts/shell.ts";
import { copySite } from "../../web/cli/copy.ts";
import { wholeFiles } from "../../web/cli/model-cache.ts";
import { realModel } from "../model.ts";
import { expect, ratioInNode, resultOf, test } from "./hosts.ts";
import { SITE } from "./support.ts";

const real = realModel();
test.skip("missing" in real, real.missing);
test.skip(!findConda() && !process.env.CI, "Needs micromamba, mamba or conda to install Jupyter");

let scratch: string, folder: string, env: NodeJS.ProcessEnv;

const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });

const figureIn = (page: Page, name: string): Locator =>
  page.frameLocator(`iframe[title=${name}]`).locator(`mm-${name}`);

test.beforeAll(() => {
  test.setTimeout(600_000);
  const bin = join(condaEnvironment("jupyter", ["jupyterlab=4.6"]), "bin");
  scratch = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  // Not the server's root, where a wrong address for the files would still work.
  folder = join(scratch, "root", "week 1");
  // A home of its own keeps the user's settings and kernels out.
  env = { PATH: [bin, process.env.PATH].join(delimiter), HOME: scratch };
  cpSync(join(ROOT, "docs", "recipes", "jupyter"), folder, { recursive: true });
  copySite(SITE, join(folder, "matrix-memory"), { model: wholeFiles(real.folder) });
  run("jupyter-nbconvert", "--execute", "--to", "notebook", "--inplace", "recall.ipynb");
});
test.afterAll(() => scratch && rmSync(scratch, { recursive: true, force: true }));

test("in JupyterLab, figures run, keep their keys and load the model @all", async ({ page }) => {
  page.setDefaultTimeout(60_000);
  const server = spawn(
    "jupyter-lab",
    [
      ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"],
      // Otherwise it would ask the internet for news, updates and extensions.
      ...["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
      "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ],
    { cwd: join(scratch, "root"), env, stdio: ["ignore", "ignore", "pipe"] },
  );
  const ended = once(server, "exit");
  try {
    let log = "";
    const address = await new Promise<string>((resolve, reject) => {
      createInterface(server.stderr).on("line", (line) => {
        log += `${line}\n`;
        const [found] = /http:\/\/127\S+token=\w+/.exec(line) ?? [];
        if (found) resolve(found);
      });
      void ended.then(() => reject(new Error(log)));
    });
    await page.setViewportSize({ width: 1280, height: 1800 });
    await page.goto(address.replace("/lab", "/lab/tree/week%201/recall.ipynb"));

    await test.step("an untrusted notebook says what to do", async () => {
      await expect(page.locator(".jp-OutputArea-output").first()).toHaveText(/^Run this cell/);
      await expect(page.getByText(/\| Idle/)).toBeVisible();
      await page.getByRole("menuitem", { name: "Run", exact: true }).click();
      await page.getByRole("menuitem", { name: "Run All Cells", exact: true }).click();
    });

    await test.step("the figure is live, and its frame fits it", async () => {
      const bars = figureIn(page, "recall-bars");
      expect((await resultOf(bars)).ratio).toBe(await ratioInNode());
      const spare = () => innerHeight - document.documentElement.offsetHeight;
      await expect.poll(() => bars.evaluate(spare)).toBe(0);
    });

    await test.step("the model comes from Jupyter, and typing sets off no shortcut", async () => {
      const words = figureIn(page, "next-word");
      await words.getByRole("button", { name: /^Download \d+\sMB from 127/ }).click();
      await expect(words.getByText("is running on your machine")).toBeVisible();
      // To the notebook, "a" and "b" add a cell, and "dd" deletes one.
      const field = words.getByRole("textbox", { name: "Prompt" });
      await field.fill("");
      await field.pressSequentially("a bad odd");
      expect((await resultOf(words)).source).toBe("live");
      await expect(field).toHaveValue("a bad odd");
      await expect(page.locator(".jp-Cell")).toHaveCount(2);
    });
  } finally {
    await page.close();
    server.kill();
    await ended;
  }
});

test("nbconvert's HTML runs from disk, without the site's files @all", async ({ page }) => {
  // By default the page takes these two from a CDN.
  const offline = ["require_js_url", "mathjax_url"].map((name) => `--HTMLExporter.${name}=`);
  run("jupyter-nbconvert", "--to", "html", ...offline, "--output-dir", scratch, "recall.ipynb");
  await page.goto(`file://${join(scratch, "recall.html")}`);
  expect((await resultOf(figureIn(page, "recall-bars"))).ratio).toBe(await ratioInNode());
  // The size that docs/embedding.md gives for each of the two figures.
  expect(readFileSync(join(folder, "recall.ipynb")).length / 2e6).toBeCloseTo(1.4, 0.5);
});

test("a wrong name or a missing folder is an error that says what to do @all", () => {
  const python = (code: string) => (): string => run("python", "-c", `import figures; ${code}`);
  expect(python("figures.figure('bars')")).toThrow("no figure named 'bars'");
  expect(python("figures.FOLDER /= 'gone'; figures.figure('lens')")).toThrow(
    "Run `matrix-memory copy matrix-memory/gone`",
  );
});
