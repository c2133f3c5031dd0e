// What docs/publishing.md promises: link previews, the workflow, and the hosts' limits.
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { ROOT } from "../../scripts/shell.ts";
import { filesUnder } from "../../scripts/stamp.ts";
import { copySite } from "../../web/cli/copy.ts";
import { parseSiteUrl } from "../../web/cli/previews.ts";
import { defaultFolder, wholeFiles } from "../../web/cli/model-cache.ts";
import { realModel } from "../model.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, copyFileSync: vi.fn(fs.copyFileSync) };
});

const SITE = join(ROOT, "dist", "site");
const PAGES = readdirSync(SITE).filter((name) => name.endsWith(".html"));
const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function copy(...args: string[]): { status: number | null; stderr: string } {
  // Offline and with no cache, `--model` would fail with a reason of its own.
  const env = { ...process.env, XDG_CACHE_HOME: emptyFolder(), HF_HUB_OFFLINE: "1" };
  const cli = join(ROOT, "dist", "lib", "cli.js");
  return spawnSync(process.execPath, [cli, "copy", ...args], { env, encoding: "utf8" });
}

function expectPictures(folder: string, address: string): void {
  expect(PAGES).toEqual(expect.arrayContaining(["index.html", "gallery.html", "embed.html"]));
  for (const page of PAGES) {
    const pictures = [...read(folder, page).matchAll(/"og:image" content="([^"]*)"/g)];
    expect(
      pictures.map(([, picture]) => picture),
      page,
    ).toEqual([address]);
  }
}

describe("copy --url", () => {
  test("every page names its picture in full, and a later copy changes or drops the address", () => {
    const folder = emptyFolder();
    expect(copy(folder, "--url", "https://owner.github.io/repo").status).toBe(0);
    expectPictures(folder, "https://owner.github.io/repo/preview.png");
    expect(copy(folder, "--url", "https://example.org/").status).toBe(0);
    expectPictures(folder, "https://example.org/preview.png");
    expect(copy(folder).status).toBe(0);
    expectPictures(folder, "preview.png");
    for (const page of PAGES) expect(read(folder, page) === read(SITE, page), page).toBe(true);
  });

  test.each([
    ["https://example.org", "https://example.org/"],
    ["http://example.org:8000/a/b/", "http://example.org:8000/a/b/"],
    ["https://example.org/v1.2", "https://example.org/v1.2/"],
    ["https://example.org/é", "https://example.org/%C3%A9/"],
  ])("%s is the folder %s", (text, folder) => expect(parseSiteUrl(text)).toBe(folder));

  test.each([
    ["", "https://"],
    ["example.org/blog", "https://"],
    ["localhost:8000", "https://"],
    ["ftp://example.org", "https://"],
    ["https://", "not a web address"],
    ["https://example.org/?", "query"],
    ["https://example.org/#top", "query"],
    ['https://example.org/"blog"', "quotes"],
    ["“https://example.org”", "quotes"],
    ["https://example.org/my blog", "spaces"],
    ["https://me:secret@example.org", "password"],
    ["https://example.org/blog/index.html", "not a page"],
  ])("%j is refused", (text, cause) => expect(() => parseSiteUrl(text)).toThrow(cause));

  test("a bad address is refused before the model is fetched or anything is written", () => {
    const folder = emptyFolder();
    const { status, stderr } = copy(join(folder, "site"), "--model", "--url", "example.org");
    expect(status).toBe(2);
    expect(stderr).toMatch(/^matrix-memory: .*--url.*example\.org.*https:\/\/.*\n$/);
    expect(readdirSync(folder)).toEqual([]);
  });

  test("a site that was copied by hand takes an address, but an edited page stops the copy", () => {
    const folder = emptyFolder();
    cpSync(SITE, folder, { recursive: true });
    const url = parseSiteUrl("https://example.org/$&copy");
    copySite(SITE, folder, { url });
    expectPictures(folder, "https://example.org/$&amp;copy/preview.png");
    writeFileSync(join(folder, "teach.html"), `${read(folder, "teach.html")}mine`);
    expect(() => copySite(SITE, folder, { url })).toThrow("has its own teach.html");
  });

  test("a copy that was interrupted can be made again with another address", () => {
    const [site, folder] = [emptyFolder(), emptyFolder()];
    for (const file of ["index.html", "preview.png"]) cpSync(join(SITE, file), join(site, file));
    copySite(site, folder);
    vi.mocked(copyFileSync).mockImplementationOnce(() => {
      throw new Error("Interrupted");
    });
    expect(() => copySite(site, folder, { url: "https://exmaple.org/" })).toThrow("Interrupted");
    expect(read(folder, "index.html")).toContain("https://exmaple.org/preview.png");
    copySite(site, folder, { url: "https://example.org/" });
    expect(read(folder, "index.html")).toContain("https://example.org/preview.png");
  });

  test("the built site itself takes no address, which every later copy would inherit", () => {
    const site = emptyFolder();
    cpSync(join(SITE, "embed.html"), join(site, "embed.html"));
    expect(() => copySite(site, site, { url: "https://example.org/" })).toThrow("built site");
    expect(readdirSync(site)).toEqual(["embed.html"]);
  });
});

describe("the workflow", () => {
  interface Step {
    uses?: string;
    run?: string;
    if?: string;
    with?: Record<string, string>;
  }
  const workflow = parse(read(ROOT, ".github/workflows/pages.yml"));
  const { build, deploy } = workflow.jobs;
  const steps: Step[] = build.steps;
  const MAIN = "github.ref == 'refs/heads/main'";

  test("pull requests are tested, and only main deploys, once its tests have passed", () => {
    expect(workflow.on).toHaveProperty("pull_request");
    expect(steps.find(({ run }) => run === "npm test")).toEqual({ run: "npm test" });
    expect(deploy).toMatchObject({ needs: "build", if: MAIN });
    const forPages = steps.filter(({ uses }) => uses?.includes("pages"));
    expect(forPages.map((step) => step.if)).toEqual([MAIN, MAIN]);
  });

  test("the job that runs the repository's code can write nothing", () => {
    expect(build.permissions).toEqual({ contents: "read", pages: "read" });
    expect(deploy.permissions).toEqual({ pages: "write", "id-token": "write" });
  });

  test("the caches hold the toolchain and the model, under keys from files that exist", () => {
    const caches = steps.flatMap((step) => (step.uses?.includes("/cache@") ? [step.with!] : []));
    const kept = caches.flatMap(({ path }) => path.trim().split("\n"));
    for (const name of ["toolchain", "binaryen", "models"])
      expect(kept).toContain(`~/.cache/matrix-memory/${name}`);
    const keyed = caches.flatMap(({ key }) => /hashFiles\('(.+)'\)/.exec(key)?.[1] ?? []);
    expect(keyed).toHaveLength(2);
    expect(filesUnder(...keyed)).toEqual(keyed);
  });
});

test.skipIf("missing" in realModel())("the documented sizes are the build's, and fit", () => {
  const doc = read(ROOT, "docs/publishing.md");
  const stated = (pattern: RegExp): number => Number(pattern.exec(doc)![1].replaceAll(",", ""));
  const megabytes = (file: string): number => statSync(file).size / 1e6;
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size);
  const site = filesUnder("dist/site").map((file) => megabytes(join(ROOT, file)));
  const model = wholeFiles(defaultFolder())!.map(megabytes);
  const all = [...site, ...model];

  // These two are rounded, so that a new figure need not change them.
  expect(stated(/about (\d+) files/) / all.length).toBeCloseTo(1, 0.7);
  expect(stated(/files and (\d+) MB/) / sum(all)).toBeCloseTo(1, 1);
  expect(Math.max(...all)).toBeLessThanOrEqual(stated(/none over (\d+) MB/));
  expect(Math.max(...all)).toBeLessThan(stated(/(\d+) MiB/));
  expect(Math.max(...all)).toBeLessThan(stated(/best under (\d+) MB/));
  expect(all.length).toBeLessThan(stated(/([\d,]+) files a folder/));
  expect(all.length).toBeLessThan(stated(/([\d,]+) files of/));
  expect(sum(all)).toBeLessThan(1000 * stated(/(\d+) GB a site/));

  expect(sum(site)).toBeLessThan(stated(/costs under (\d+) MB/));
  expect(stated(/model costs (\d+) MB/)).toBe(Math.round(sum(model)));
  const allowances = [...doc.matchAll(/(\d+) GB a month[^|]*\| About (\d+)/g)];
  expect(allowances).toHaveLength(2);
  for (const [, gigabytes, downloads] of allowances)
    expect((Number(downloads) * sum(model)) / (1000 * Number(gigabytes))).toBeCloseTo(1, 1);
});

describe("the headers that copy writes", () => {
  /** As both hosts read the file: the headers of every rule whose path matches. */
  function headersAt(folder: string, path: string): string[] {
    const rules = read(folder, "_headers")
      .trim()
      .split(/\n(?=\/)/)
      .map((rule) => rule.split("\n  "));
    expect(rules.length).toBeLessThanOrEqual(100);
    const matches = (rule) =>
      rule.endsWith("*") ? path.startsWith(rule.slice(0, -1)) : path === rule;
    return rules.flatMap(([rule, ...headers]) => (matches(rule) ? headers : []));
  }

  test("isolate the model's pages at each of their addresses, and touch nobody else's", () => {
    const folder = emptyFolder();
    copySite(SITE, folder);
    const lending = [
      "Cross-Origin-Embedder-Policy: require-corp",
      "Cross-Origin-Resource-Policy: cross-origin",
    ];
    for (const path of ["/model", "/model.html", "/teach.html", "/gallery.html"])
      expect(headersAt(folder, path), path).toEqual([
        "Cross-Origin-Opener-Policy: same-origin",
        ...lending,
      ]);
    for (const path of ["/", "/index.html", "/embed"])
      expect(headersAt(folder, path), path).toEqual(lending);
    for (const path of ["/matrix-memory.js", "/data/gpt2/a", "/model/manifest.json"])
      expect(headersAt(folder, path), path).toContain("Access-Control-Allow-Origin: *");
    for (const path of ["/about.html", "/posts/one"]) expect(headersAt(folder, path)).toEqual([]);
  });

  test("give way to the folder's own, before or after a copy", () => {
    const folder = emptyFolder();
    expect(copySite(SITE, folder).keptHeaders).toBe(false);
    const own = "/*\n  Access-Control-Allow-Origin: *\n";
    writeFileSync(join(folder, "_headers"), own);
    for (let copies = 0; copies < 2; copies++)
      expect(copySite(SITE, folder).keptHeaders).toBe(true);
    expect(read(folder, "_headers")).toBe(own);
  });
});
