// From a fresh clone to a running script: Node, the npm dependencies and child processes.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import semver from "semver";
import { afterEach, describe, expect, test, vi } from "vitest";
import lock from "../../package-lock.json" with { type: "json" };
import { missingPackages } from "../../scripts/dependencies.js";
import { BUILD_NODES, unmetRequirement } from "../../scripts/requirements.js";
import { findProgram, passes, ROOT, run } from "../../scripts/shell.ts";
import { scratchFolder, writeFile, writeProgram } from "./stand-ins.ts";

const LOCKED: any[] = Object.values(lock.packages);

const accepts = (entries: any[], version: string) =>
  entries.every(({ engines }) => semver.satisfies(version, engines?.node ?? "*"));

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe("the versions of Node", () => {
  const versions = Array.from(
    { length: 24 * 40 },
    (_, i) => `${12 + Math.floor(i / 40)}.${i % 40}.0`,
  );

  test("building takes exactly those that every locked package accepts", () => {
    const accepted = versions.filter((version) => accepts(LOCKED, version));
    expect(versions.filter((version) => !unmetRequirement("linux", version))).toEqual(accepted);
    expect(versions.filter((version) => semver.satisfies(version, BUILD_NODES))).toEqual(accepted);
  });

  test("the package's own dependencies take every Node from 20.19", () => {
    const shipped = LOCKED.filter(({ dev }) => !dev);
    expect(versions.filter((version) => accepts(shipped, version))).toEqual(
      versions.filter((version) => semver.gte(version, "20.19.0")),
    );
  });

  test.each(["README.md", "docs/internals/building.md"])(
    "%s states the range that is checked",
    (page) => {
      const [range] = /Node .* later/.exec(unmetRequirement("linux", "18.0.0"))!;
      expect(readFileSync(join(ROOT, page), "utf8")).toContain(`You need ${range}`);
    },
  );
});

function checkout(packages: object, installed: Record<string, string> = {}) {
  const root = scratchFolder();
  const entries = Object.entries(packages).map(([name, entry]) => [`node_modules/${name}`, entry]);
  writeFile(join(root, "package.json"), `{ "type": "module" }`);
  writeFile(
    join(root, "package-lock.json"),
    JSON.stringify({ packages: { "": { version: "0" }, ...Object.fromEntries(entries) } }),
  );
  for (const [name, version] of Object.entries(installed)) {
    writeFile(join(root, "node_modules", name, "package.json"), JSON.stringify({ version }));
  }
  return root;
}

describe("node_modules", () => {
  const binding = (os: string, cpu: string, libc?: string) => ({
    ...{ version: "1", optional: true, os: [os], cpu: [cpu] },
    ...(libc && { libc: [libc] }),
  });
  const PACKAGES = {
    tool: { version: "1" },
    extra: { version: "1", optional: true },
    gnu: binding("linux", "x64", "glibc"),
    musl: binding("linux", "x64", "musl"),
    arm: binding("linux", "arm64"),
    mac: binding("darwin", "arm64"),
  };
  const DEBIAN = { os: "linux", cpu: "x64", libc: "glibc" };

  test.each([
    ["complete", DEBIAN, { tool: "1", gnu: "1" }, []],
    ["out of date", DEBIAN, { tool: "0", gnu: "0" }, ["tool", "gnu"]],
    ["installed under a wrong Node", DEBIAN, { tool: "1" }, ["gnu"]],
    ["moved to Alpine", { ...DEBIAN, libc: "musl" }, { tool: "1", gnu: "1" }, ["musl"]],
    ["moved to a Mac", { os: "darwin", cpu: "arm64" }, { tool: "1", gnu: "1" }, ["mac"]],
  ])("%s", (_name, machine, installed, missing) => {
    expect(missingPackages(checkout(PACKAGES, installed), machine)).toEqual(missing);
  });

  test("this checkout's is complete, so that it is not reinstalled on every run", () => {
    expect(missingPackages(ROOT)).toEqual([]);
  });
});

describe("run.js", () => {
  /** Runs a script in a checkout that lacks a native binding. `pretend` runs first. */
  function setUp({ npm = "", pretend = "", script = "console.log('ran')" }) {
    const root = checkout({ native: { version: "1", optional: true, os: [process.platform] } });
    cpSync(join(ROOT, "scripts"), join(root, "scripts"), { recursive: true });
    writeFile(join(root, "scripts/probe.ts"), script);
    const tsx = join(root, "node_modules/tsx");
    writeFile(join(tsx, "package.json"), `{ "exports": { "./esm/api": "./api.mjs" } }`);
    writeFile(join(tsx, "api.mjs"), `export * from "${REAL_TSX}";`);
    writeFile(join(root, "node_modules/native/readme"), "");
    if (npm) writeProgram(join(root, "bin/npm"), npm);
    const preload = writeFile(join(root, "pretend.cjs"), pretend);
    const args = ["--require", preload, join(root, "scripts/run.js"), "probe"];
    const env = { PATH: join(root, "bin") };
    return spawnSync(process.execPath, args, { env, encoding: "utf8" });
  }
  const REAL_TSX = new URL("../../node_modules/tsx/dist/esm/api/index.mjs", import.meta.url);
  const INSTALL = `echo '{ "version": "1" }' > node_modules/native/package.json`;

  test("a missing binding is installed, and then the script runs", () => {
    expect(setUp({ npm: INSTALL })).toMatchObject({ status: 0, stdout: "ran\n" });
  });

  test.each([
    [
      "This is Node 22.11.0",
      { pretend: `Object.defineProperty(process.versions, "node", { value: "22.11.0" })` },
    ],
    ["inside WSL", { pretend: `Object.defineProperty(process, "platform", { value: "win32" })` }],
    ["npm could not start: it was not found", {}],
    ["npm was killed by SIGTERM", { npm: "kill -TERM $$" }],
    ["npm failed with status 3", { npm: "exit 3" }],
    ["npm did not install native", { npm: "exit 0" }],
    ["Error: broken", { npm: INSTALL, script: "throw new Error('broken')" }],
    ["stopped before it had finished", { npm: INSTALL, script: "await new Promise(() => {})" }],
  ])("it stops with: %s", (reason, machine) => {
    const { status, stdout, stderr } = setUp(machine);
    expect(stderr).toContain(reason);
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  });
});

describe("child processes", () => {
  test.each([
    ["could not start: it was not found", (path: string) => path],
    ["EACCES", (path: string) => writeFile(path, "")],
    ["was killed by SIGKILL", (path: string) => writeProgram(path, "kill -KILL $$")],
  ])("build steps and test runners report: %s", (reason, make) => {
    const program = make(join(scratchFolder(), "program"));
    expect(() => run(program, [], { quiet: true })).toThrow(reason);
    const printed = vi.spyOn(console, "error").mockImplementation(() => {});
    expect(passes(program, [], {})).toBe(false);
    expect(printed).toHaveBeenCalledWith(expect.stringContaining(reason));
  });

  test("on Windows, a program that cannot start points to WSL", () => {
    const program = join(scratchFolder(), "program");
    vi.stubGlobal("process", Object.create(process, { platform: { value: "win32" } }));
    expect(() => run(program, [], { quiet: true })).toThrow(/could not start[^]*WSL/);
  });

  test("a folder or a plain file on the PATH does not hide the program", () => {
    const folders = [scratchFolder(), scratchFolder(), scratchFolder()];
    writeFile(join(folders[0], "conda", "readme"), "");
    writeFile(join(folders[1], "conda"), "");
    const program = writeProgram(join(folders[2], "conda"), "");
    expect(findProgram("conda", folders.join(":"))).toBe(program);
  });
});
