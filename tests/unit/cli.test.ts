// The built command, run as a user would run it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/shell.ts";
import { measure } from "../../web/api/measure.ts";
import { copySite } from "../../web/cli/copy.ts";
import { formatTable } from "../../web/cli/output.ts";

const CLI = join(ROOT, "dist", "lib", "cli.js");

function command(line: string) {
  return spawnSync(process.execPath, [CLI, ...line.split(" ")], { encoding: "utf8" });
}

function folderWith(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const read = (folder: string, path: string) => readFileSync(join(folder, path), "utf8");

describe("measure", () => {
  test("--json is exactly what the function returns, with every option passed on", async () => {
    const { stdout, stderr } = command(
      "measure --stores relu2,softmax --dim 16 --memories 10,300 --queries 9 --trials 2 --seed 5 " +
        "--sharpness 3 --sharpness-rule log --reference-length 20 --query-similarity 0.9 " +
        "--key-skew 0.5 --shared-value 0.25 --workers 2 --json",
    );
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toEqual(
      await measure({
        ...{
          stores: ["relu2", "softmax"],
          dim: 16,
          memories: [10, 300],
          queries: 9,
          trials: 2,
          seed: 5,
        },
        ...{ sharpness: 3, sharpnessRule: "log", referenceLength: 20, querySimilarity: 0.9 },
        ...{ keySkew: 0.5, sharedValue: 0.25 },
      }),
    );
  });

  test("people get a table", () => {
    const lines = command("measure --stores outer-product --dim 64 --memories 65,1025")
      .stdout.trim()
      .split("\n");
    expect(lines[0]).toMatch(/^store +memories +ratio +median ratio +expected ratio +read error$/);
    expect(lines[2]).toMatch(/^outer-product +1,025 +[\d.]+ +[\d.]+ +4\.000 /);
  });

  test.each([
    ["measure --stores relu9 --dim 8 --memories 8", "relu9"],
    [
      "measure --stores relu --dim -3 --memories 8",
      "dim must be a whole number from 2 to 4096, not -3",
    ],
    ["measure --stores relu --dim 8 --memories 8,,9", '"" is not a number'],
    ["measure --stores relu --dim 8 --memories 8 --workers 9", "workers must be"],
    ["measure --stores relu --dim 8 --memories 8 --sed 1", "Did you mean --seed?"],
    ["measure --stores relu --dim 8", "--memories"],
    ["mesure\u001b[2J", 'no command "mesure\\u001b[2J"'],
    ["--port 70000", "port must be"],
    ["--port 1 measure --stores relu --dim 8 --memories 8", "--port"],
  ])("%j gets one line and status 2", (line, cause) => {
    const { status, stdout, stderr } = command(line);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(/^matrix-memory: [^\n]+\n$/);
    expect(stderr).toContain(cause);
  });
});

test("a table's cells cannot control the terminal", () => {
  expect(formatTable(["label", "n"], [["a\u001b[2J\nb", "1"]])).toBe(
    "label          n\na\\u001b[2J\\nb  1",
  );
});

test("the server keeps to its folder, and a taken port is refused by name", async () => {
  const server = spawn(process.execPath, [CLI, "--port", "0"]);
  onTestFinished(() => void server.kill());
  const address = new URL(/http:\S+/.exec(String(await once(server.stdout, "data")))![0]);
  expect(address.hostname).toBe("127.0.0.1");
  for (const path of ["..%2f..%2fpackage.json", "%00", "%"]) {
    expect((await fetch(address + path)).status, path).toBeGreaterThanOrEqual(400);
  }
  expect(await (await fetch(address)).text()).toBe(read(ROOT, "dist/site/index.html"));
  expect(command(`--port ${address.port}`).stderr).toContain(`Port ${address.port} is in use`);
});

describe("copy", () => {
  const OLD = { "index.html": "old", "data/gone.json": "old" };
  const NEW = { "index.html": "new", "data/keys.json": "new" };

  test("an upgrade replaces our files and leaves the others", () => {
    const target = folderWith({ "data/mine.json": "mine" });
    copySite(folderWith(OLD), target);
    expect(copySite(folderWith(NEW), target).files).toBe(3);
    expect(read(target, "index.html")).toBe("new");
    expect(readdirSync(join(target, "data"))).toEqual(["keys.json", "mine.json"]);
  });

  test("someone else's index.html stops the whole copy", () => {
    const target = folderWith({ "index.html": "mine" });
    expect(() => copySite(folderWith(NEW), target)).toThrow("has its own index.html");
    expect(readdirSync(target)).toEqual(["index.html"]);
    expect(read(target, "index.html")).toBe("mine");
  });

  test("a file of ours that has been edited is no longer ours", () => {
    const target = folderWith();
    copySite(folderWith(OLD), target);
    writeFileSync(join(target, "data/gone.json"), "edited");
    copySite(folderWith(NEW), target);
    expect(read(target, "data/gone.json")).toBe("edited");
    writeFileSync(join(target, "index.html"), "edited");
    expect(() => copySite(folderWith(NEW), target)).toThrow("index.html");
  });

  test("nothing is written through a link", () => {
    const [target, elsewhere] = [folderWith(), folderWith()];
    symlinkSync(elsewhere, join(target, "data"));
    expect(() => copySite(folderWith(NEW), target)).toThrow("data/keys.json");
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  test("the command makes the folder, with the licences in it", () => {
    const target = join(folderWith(), "static", "matrix-memory");
    expect(command(`copy ${target}`).status).toBe(0);
    for (const file of [
      "index.html",
      "fine-print.html",
      "trained-keys.html",
      "code",
      "embed.html",
      "gallery.html",
      "matrix-memory.js",
      "matrix-memory-loader.js",
    ]) {
      expect(existsSync(join(target, file)), file).toBe(true);
    }
    expect(read(target, "THIRD-PARTY-NOTICES.txt")).toMatch(/Eigen[^]*\ncomlink\n[^]*\nlit-html\n/);
  });
});
