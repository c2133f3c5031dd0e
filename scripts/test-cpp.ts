/** Builds and runs the C++ tests under sanitizers: all of them, or tests/cpp/NAME_test.cpp. */
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { passes, ROOT, say, StepFailure, whenRunDirectly } from "./shell.ts";
import { compile } from "./toolchain.ts";

export interface Tally {
  passed: number;
  failed: number;
  skipped?: number;
}

function runProgram(program: string, flags: string[]): Tally {
  const report = `${program}.json`;
  rmSync(report, { force: true });
  const args = ["--gtest_brief=1", `--gtest_output=json:${report}`, ...flags];
  const env = { RC_PARAMS: "seed=1", UBSAN_OPTIONS: "print_stacktrace=1", ...process.env };
  const clean = passes(program, args, env);
  // A sanitizer ends the program before it reports, or, for a leak, after a clean report.
  if (!existsSync(report)) return { passed: 0, failed: 1 };
  const { tests, failures } = JSON.parse(readFileSync(report, "utf8")) as {
    tests: number;
    failures: number;
  };
  return { passed: tests - failures, failed: clean ? failures : Math.max(failures, 1) };
}

/** `flags` go to GoogleTest. */
export function testCpp(names: string[] = [], flags: string[] = []): Tally {
  const known = readdirSync(join(ROOT, "tests", "cpp"))
    .filter((file) => file.endsWith("_test.cpp"))
    .map((file) => file.replace("_test.cpp", ""));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new StepFailure(`No C++ test is named ${unknown}. Try: ${known.join(", ")}`);

  const programs = names.length > 0 ? names.map((name) => `${name}_test`) : ["all_tests"];
  if (names.length === 0 || names.includes("threads")) programs.push("race_tests");
  say("Compiling the C++ tests");
  const folder = compile("native", programs);
  const total = { passed: 0, failed: 0 };
  for (const program of programs) {
    say(program);
    const { passed, failed } = runProgram(join(folder, program), flags);
    total.passed += passed;
    total.failed += failed;
  }
  return total;
}

await whenRunDirectly(import.meta.url, () => {
  const args = process.argv.slice(2);
  const flags = args.filter((arg) => arg.startsWith("--"));
  const names = args.filter((arg) => !flags.includes(arg));
  const { passed, failed } = testCpp(names, flags);
  console.log(`${passed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = 1;
});
