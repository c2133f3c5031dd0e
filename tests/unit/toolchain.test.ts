// The choice of C++ toolchain, with a stand-in for conda that fails in the real programs' words.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { scratchFolder, writeFile, writeProgram } from "./stand-ins.ts";

const MAMBA_LACKS = "emscripten =4.0.9 * does not exist (perhaps a typo or a missing channel).";
const CONDA_LACKS = "PackagesNotFoundInChannelsError: The following packages are not available";
const NO_NETWORK = "Download error (7) Could not connect to server";

let home: string;
let said: string[];

beforeEach(() => {
  home = scratchFolder();
  said = [];
  vi.spyOn(console, "error").mockImplementation((line) => said.push(line));
  vi.stubEnv("PATH", join(home, "bin"));
  vi.stubEnv("XDG_CACHE_HOME", home);
  for (const name of ["MAMBA_EXE", "CONDA_EXE", "MM_TOOLCHAIN"]) vi.stubEnv(name, undefined);
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

/** Off the PATH, under an odd name. It fails with `message` when its arguments match `pattern`. */
function installConda({ variable = "MAMBA_EXE", pattern = "never", message = "" } = {}) {
  const script = `echo "$MAMBA_ROOT_PREFIX $*" >> "${home}/calls"
case "$*" in *${pattern}*) echo "${message}" >&2; exit 1;; esac`;
  vi.stubEnv(variable, writeProgram(join(home, "opt", "solver-2"), script));
}

const calls = () =>
  existsSync(join(home, "calls")) ? readFileSync(join(home, "calls"), "utf8") : "";

/** The module as a new build would load it. */
function newBuild() {
  vi.resetModules();
  return import("../../scripts/toolchain.ts");
}

const route = async () => (await newBuild()).toolchainRoute();

test.each(["MAMBA_EXE", "CONDA_EXE"])("the program in %s installs it", async (variable) => {
  installConda({ variable });
  expect(await route()).toBe("pinned");
  (await newBuild()).pinnedToolchain("wasm");
  const cache = join(home, "matrix-memory");
  expect(calls()).toContain(`${cache}/mamba create -y -p ${cache}/toolchain -c conda-forge`);
});

test("a variable left by a removed program is ignored", async () => {
  vi.stubEnv("MAMBA_EXE", join(home, "removed"));
  expect(await route()).toBe("system");
  installConda({ variable: "CONDA_EXE" });
  expect(await route()).toBe("pinned");
});

test.each([
  ["emscripten", MAMBA_LACKS],
  ["emscripten", CONDA_LACKS],
  ["binaryen", MAMBA_LACKS],
])("a platform without %s takes the system route, and asks once", async (pattern, message) => {
  installConda({ pattern, message });
  expect(await route()).toBe("system");
  expect(said.join()).toContain("conda-forge lacks the pinned toolchain");
  const asked = calls();
  expect(await route()).toBe("system");
  expect(calls()).toBe(asked);
});

test("an answer about other versions is not reused", async () => {
  const record = join(home, "matrix-memory", `pinned-${process.platform}-${process.arch}.txt`);
  writeFile(record, "emscripten=3\nabsent\n");
  installConda();
  expect(await route()).toBe("pinned");
});

test.each([
  ["no network", "create", NO_NETWORK],
  ["half an index", "emscripten", `${NO_NETWORK} ${MAMBA_LACKS}`],
  ["offline mode", "create", MAMBA_LACKS],
  ["a full disk", "emscripten", "No space left on device"],
])("%s is reported, and decides nothing", async (_name, pattern, message) => {
  installConda({ pattern, message });
  expect(await route()).toBe("pinned");
  const printed = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { pinnedToolchain } = await newBuild();
  expect(() => pinnedToolchain("wasm")).toThrow("failed with status 1");
  expect(printed).toHaveBeenCalledWith(`${message}\n`);
  installConda({ pattern: "emscripten", message: MAMBA_LACKS });
  expect(await route()).toBe("system");
});

test("MM_TOOLCHAIN=pinned never falls back", async () => {
  installConda({ pattern: "emscripten", message: MAMBA_LACKS });
  expect(await route()).toBe("system");
  vi.stubEnv("MM_TOOLCHAIN", "pinned");
  expect(await route()).toBe("pinned");
});

test("after a fallback, the advice is not to install micromamba", async () => {
  installConda({ pattern: "emscripten", message: MAMBA_LACKS });
  const { configure } = await newBuild();
  expect(() => configure("wasm")).toThrow(/system's package manager.*cmake.*emscripten/);
});
