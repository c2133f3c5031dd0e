/** Runs every linter, or those named. With --fix, the formatters rewrite files instead. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildEngine } from "./engine.ts";
import { checkIncludes } from "./includes.ts";
import { CACHE, condaEnvironment } from "./install.ts";
import { BUILD, ROOT, run, say, StepFailure, whenRunDirectly } from "./shell.ts";
import { filesUnder } from "./stamp.ts";
import { pinnedToolchain } from "./toolchain.ts";

const fix = process.argv.includes("--fix");

function npx(program: string, ...args: string[]): void {
  run(join(ROOT, "node_modules", ".bin", program), args);
}

function clangFormat(): void {
  const files = filesUnder("cpp", "tests").filter((file) => /\.[ch]pp$/.test(file));
  const mode = fix ? ["-i"] : ["--dry-run", "--Werror"];
  run("clang-format", [...mode, ...files], { env: pinnedToolchain("native").env });
}

/** From version 22 it skips system headers. The toolchain's own spends minutes in Eigen. */
const TIDY_VERSION = 22;

/** Parsing Eigen is most of the work, so each group of files is checked as one. */
function tidyTogether(name: string, folder: string, flags: string[]): void {
  const sources = filesUnder(folder).filter((file) => file.endsWith(".cpp"));
  const unity = join(BUILD, "lint", `${name}.cpp`);
  mkdirSync(join(BUILD, "lint"), { recursive: true });
  writeFileSync(unity, sources.map((file) => `#include "${join(ROOT, file)}"\n`).join(""));
  const eigen = join(CACHE, "toolchain", "include", "eigen3");
  const common = ["-std=c++20", "-Wall", "-Wextra", `-I${join(ROOT, "cpp")}`, "-isystem", eigen];
  const prefix = condaEnvironment("tidy", [`clang-tools=${TIDY_VERSION}`, `clang-${TIDY_VERSION}`]);
  run(join(prefix, "bin", "clang-tidy"), [
    ...["--quiet", "--checks=clang-diagnostic-*", unity, "--"],
    ...[...common, `-resource-dir=${join(prefix, "lib", "clang", String(TIDY_VERSION))}`, ...flags],
  ]);
}

async function clangTidy(): Promise<void> {
  // The headers are the pinned toolchain's, and the first build unpacks Emscripten's.
  pinnedToolchain("native");
  await buildEngine();
  const prefix = join(CACHE, "toolchain");
  const sysroot = join(prefix, "lib", "emscripten-4.0.9", "cache", "sysroot");
  tidyTogether("engine", "cpp", [
    ...["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, "-msimd128"],
    ...["-isystem", join(sysroot, "include", "compat"), "-fwasm-exceptions"],
    ...["-isystem", join(sysroot, "include", "c++", "v1")],
  ]);
  tidyTogether("tests", "tests/cpp", ["-isystem", join(prefix, "include")]);
}

function python(): void {
  const bin = join(condaEnvironment("python-linters", ["ruff", "mypy", "numpy"]), "bin");
  const files = filesUnder("docs", "scripts", "tests").filter((file) => file.endsWith(".py"));
  const config = join(ROOT, "scripts", "pyproject.toml");
  const ruff = ["--no-cache", "--quiet", "--config", config, ...files];
  run(join(bin, "ruff"), ["format", ...(fix ? [] : ["--check"]), ...ruff]);
  run(join(bin, "ruff"), ["check", ...(fix ? ["--fix"] : []), ...ruff]);
  run(join(bin, "mypy"), ["--config-file", config, "--cache-dir", join(BUILD, "mypy"), ...files]);
}

function actionlint(): void {
  const prefix = condaEnvironment("actionlint", ["actionlint=1.7.12"]);
  run(join(prefix, "bin", "actionlint"), filesUnder(".github/workflows"));
}

const LINTERS: Record<string, () => void | Promise<void>> = {
  prettier: () => npx("prettier", fix ? "--write" : "--check", "--log-level=warn", "."),
  // These three need the types that the engine's build generates.
  tsc: () => buildEngine().then(() => npx("tsc")),
  eslint: () =>
    buildEngine().then(() => npx("eslint", "--max-warnings=0", ...(fix ? ["--fix"] : []))),
  imports: () =>
    buildEngine().then(() => {
      npx("depcruise", "web", "scripts");
      checkIncludes();
    }),
  "clang-format": clangFormat,
  "clang-tidy": clangTidy,
  python,
  actionlint,
};

await whenRunDirectly(import.meta.url, async () => {
  const known = Object.keys(LINTERS);
  const asked = process.argv.slice(2).filter((arg) => arg !== "--fix");
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new StepFailure(`No linter is named ${unknown}. Try: ${known.join(", ")}`);

  const failed: string[] = [];
  for (const name of asked.length > 0 ? asked : known) {
    say(`Linting: ${name}`);
    try {
      await LINTERS[name]();
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new StepFailure(`Lint failed: ${failed.join(", ")}`);
  say("Lint passed");
});
