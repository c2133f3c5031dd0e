/** The package, installed outside the checkout, and the recipes in docs/recipes built with it. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram, ROOT } from "../../scripts/shell.ts";
import { writeTinyCheckpoint } from "../unit/tiny-model.ts";
import { expect, ratioInNode, resultOf, test } from "./hosts.ts";

const tool = (name) => join(ROOT, "node_modules", ".bin", name);

/** Without what `npm test` adds, so that npm behaves as it does in a user's shell. */
const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|FORCE_COLOR)/.test(name),
  ),
);

let scratch;
test.beforeAll(() => (scratch = mkdtempSync(join(tmpdir(), "matrix-memory-"))));
test.afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function run(cwd, program, args, env = {}) {
  const options = { cwd, env: { ...SHELL, ...env }, encoding: "utf8", stdio: "pipe" };
  return execFileSync(program, args, { ...options, timeout: 600_000 });
}

function install(name, source, env) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), `{ "type": "module" }`);
  run(project, "npm", ["install", "--prefer-offline", source], env);
  return project;
}

async function expectBars(page, address) {
  await page.goto(address);
  const figure = page.locator("mm-recall-bars").first();
  expect((await resultOf(figure)).ratio).toBe(await ratioInNode());
}

async function expectToServeAndMeasure(page, project) {
  const server = spawn(join(project, "node_modules", ".bin", "matrix-memory"), ["--port", "0"]);
  try {
    const [address] = /http:\S+/.exec(String(await once(server.stdout, "data")));
    await expectBars(page, `${address}#figure=recall-bars&store=relu2&memories=3000`);
  } finally {
    server.kill();
  }
  // The script has no process.exit: it must end by itself.
  writeFileSync(
    join(project, "script.js"),
    `import * as api from "matrix-memory";
    import "matrix-memory/figures";
    const [{ ratio }] = await api.measure({ stores: ["relu2"], dim: 64, memories: [3000] });
    const dim = await api.requiredDim({ store: "outer-product", memories: 32768, vocabulary: 8192, accuracy: 0.9 });
    console.log(JSON.stringify({ ratio, dim, exports: Object.keys(api) }));`,
  );
  expect(JSON.parse(run(project, process.execPath, ["script.js"]))).toEqual({
    ratio: await ratioInNode(),
    dim: 992,
    exports: ["analyze", "expectedCapacity", "measure", "readKeys", "requiredDim"],
  });
}

test.describe("from the tarball", () => {
  let project;

  test.beforeAll(() => {
    const packed = run(ROOT, "npm", ["pack", "--pack-destination", scratch]).trim().split("\n");
    // The toolchain is out of reach, and nothing may fetch it.
    const cache = join(scratch, "empty-cache");
    project = install("from-tarball", join(scratch, packed.at(-1)), { XDG_CACHE_HOME: cache });
    expect(existsSync(cache)).toBe(false);
    expect(readdirSync(join(project, "node_modules", "matrix-memory"))).not.toContain("cpp");
  });

  /** A copy of a recipe, with the site's files copied into `folder` as the docs say. */
  function recipe(name, folder) {
    const copy = join(project, name);
    cpSync(join(project, "node_modules", "matrix-memory", "docs", "recipes", name), copy, {
      recursive: true,
    });
    if (folder) run(project, "npx", ["--no", "matrix-memory", "copy", join(name, folder)]);
    return copy;
  }

  test("the command serves the article, and a script can measure", ({ page }) =>
    expectToServeAndMeasure(page, project));

  test("a script opens a model, and ends without closing it", () => {
    writeTinyCheckpoint(join(project, "tiny"));
    writeFileSync(
      join(project, "model.js"),
      `import * as api from "matrix-memory/model";
      const model = await api.openModel({ source: "tiny" });
      console.log(Object.keys(api).join(), (await model.next("the", { top: 3 })).length);`,
    );
    expect(run(project, process.execPath, ["model.js"])).toBe("openModel 3\n");
  });

  test("the types accept right calls and reject wrong ones", () => {
    writeFileSync(
      join(project, "typed.ts"),
      `import { analyze, measure, readKeys, type Point } from "matrix-memory";
      import "matrix-memory/figures";
      import { openModel } from "matrix-memory/model";
      export const chance: number = (await (await openModel()).next("A", { top: 1 }))[0].probability;
      export const points: Point[] = await measure({ stores: ["relu2"], dim: 64, memories: [9] });
      export const right: number | null = (await measure({ stores: ["delta"], dim: 8, memories: [9], vocabulary: 5 }))[0].accuracy;
      export const count: number = (await analyze(await readKeys(new Blob()))).count;
      export const csv: string = document.createElement("mm-recall-bars").toCSV();
      // @ts-expect-error There is no such store.
      await measure({ stores: ["relu9"], dim: 64, memories: [9] });`,
    );
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
    expect(run(project, tool("tsc"), [...flags, "typed.ts"])).toBe("");
  });

  test("the Vite recipe builds and runs @all", async ({ page, serveFolder }) => {
    const folder = recipe("vite");
    run(folder, tool("vite"), ["build", "--base", "./"]);
    await expectBars(page, `${await serveFolder(join(folder, "dist"), "/app")}/`);
    await expect(page.locator("p > output")).toHaveText("2817");
  });

  test("the reveal.js recipe runs, and the deck and its figures share the keys @all", async ({
    page,
    serveFolder,
  }) => {
    const folder = recipe("reveal", "matrix-memory");
    const deck = join("node_modules", "reveal.js", "dist");
    cpSync(join(ROOT, deck), join(folder, deck), { recursive: true });
    await page.goto(`${await serveFolder(folder, "/talk")}/`);
    const [cat, bars] = ["picture-recall", "recall-bars"].map((name) => page.locator(`mm-${name}`));
    await resultOf(cat);
    await cat.locator(".handle").press("ArrowRight");
    expect((await resultOf(cat)).memories).toBe(3);
    await cat.getByRole("button", { name: "Full screen" }).click();
    await expect(cat.getByRole("dialog")).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("PageDown");
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(page.locator("section.present")).toContainText("Which loses the cat");
    await page.keyboard.press("ArrowRight");
    await expect(bars).toBeInViewport({ ratio: 1 });
    expect((await resultOf(bars)).ratio).toBe(await ratioInNode());
  });

  for (const { name, files, build, output, post } of [
    {
      name: "hugo",
      files: "static/matrix-memory",
      build: [],
      output: "public",
      post: "posts/recall/",
    },
    {
      name: "jekyll",
      files: "matrix-memory",
      build: ["build"],
      output: "_site",
      post: "posts/recall/",
    },
    {
      name: "quarto",
      files: "matrix-memory",
      build: ["render"],
      output: "_site",
      post: "posts/recall.html",
    },
  ]) {
    test(`the ${name} recipe builds and runs under /blog/ @all`, async ({ page, serveFolder }) => {
      test.skip(!findProgram(name), `Needs ${name} on the PATH`);
      const folder = recipe(name, files);
      run(folder, name, build);
      await expectBars(page, `${await serveFolder(join(folder, output), "/blog")}/${post}`);
    });
  }
});

test("from a git URL, the command serves the article, and a script can measure @all", async ({
  page,
}) => {
  test.skip(!existsSync(join(ROOT, ".git")), "Needs a git checkout");
  test.setTimeout(900_000);
  await expectToServeAndMeasure(page, install("from-git", `git+file://${ROOT}`));
});
