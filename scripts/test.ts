/** Sets up and runs the C++, unit and browser tests, or the suites named, and adds them up. */
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ensureChromium } from "./browsers.ts";
import { buildAll } from "./build.ts";
import { BUILD, passes, ROOT, say, StepFailure, whenRunDirectly } from "./shell.ts";
import { filesUnder } from "./stamp.ts";
import { testCpp, type Tally } from "./test-cpp.ts";

const REPORT = join(BUILD, "test-report.json");

/** A runner that fails outside any test, or leaves no report, counts as one failure. */
function runSuite<Report>(
  program: string,
  args: string[],
  count: (report: Report) => Tally,
): Tally {
  rmSync(REPORT, { force: true });
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_NAME: REPORT };
  const clean = passes(join(ROOT, "node_modules", ".bin", program), args, env);
  if (!existsSync(REPORT)) return { passed: 0, failed: 1 };
  const tally = count(JSON.parse(readFileSync(REPORT, "utf8")) as Report);
  return clean ? tally : { ...tally, failed: Math.max(tally.failed, 1) };
}

let fetched: Promise<void> | undefined;

/** Outside CI, without the model its tests are skipped, and tests/model.ts gives them the reason. */
function fetchModelOnce(): Promise<void> {
  // It imports what the engine's build generates, so it is loaded only after that.
  fetched ??= import("../web/cli/model.ts").then(async ({ fetchModel }) => {
    await fetchModel().catch((error: Error) => {
      if (process.env.CI) throw new StepFailure(`CI needs the real model. ${error.message}`);
      process.env.MM_MODEL_MISSING = error.message;
      say(`The tests of the real model will be skipped. ${error.message}`);
    });
  });
  return fetched;
}

/** The second tier is the slow tests, which carry the tag "all". */
type Tier = "first" | "second";

interface UnitReport {
  testResults: { assertionResults: { status: string; tags: string[] }[] }[];
}

const hasTags = (file: string): boolean =>
  file.endsWith(".test.ts") && /\btags\b/.test(readFileSync(join(ROOT, file), "utf8"));

async function testUnits(tier: Tier): Promise<Tally> {
  await buildAll();
  await fetchModelOnce();
  const filter = `--tags-filter=${tier === "second" ? "all" : "!all"}`;
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${REPORT}`];
  // Loading every file, only to skip its tests, would take half a minute.
  const files = tier === "second" ? filesUnder("tests/unit").filter(hasTags) : [];
  const args = ["run", "-c", "tests/unit/vitest.config.ts", filter, ...reporters, ...files];
  return runSuite("vitest", args, ({ testResults }: UnitReport) => {
    // The report calls the other tier's tests skipped.
    const own = testResults
      .flatMap(({ assertionResults }) => assertionResults)
      .filter(({ tags }) => tags.includes("all") === (tier === "second"));
    const [passed, failed] = ["passed", "failed"].map(
      (wanted) => own.filter(({ status }) => status === wanted).length,
    );
    return { passed, failed, skipped: own.length - passed - failed };
  });
}

async function testBrowsers(tier: Tier): Promise<Tally> {
  await buildAll();
  await fetchModelOnce();
  ensureChromium();
  return runSuite(
    "playwright",
    [
      "test",
      "-c",
      "tests/e2e",
      tier === "second" ? "--grep=@all" : "--grep-invert=@all",
      "--reporter=list,json",
    ],
    ({ stats }: { stats: Record<"expected" | "unexpected" | "skipped", number> }) => ({
      passed: stats.expected,
      failed: stats.unexpected,
      skipped: stats.skipped,
    }),
  );
}

const SUITES: Record<string, (() => Tally | Promise<Tally>)[]> = {
  cpp: [() => testCpp()],
  unit: [() => testUnits("first")],
  e2e: [() => testBrowsers("first")],
  all: [() => testUnits("second"), () => testBrowsers("second")],
};
const USUAL = ["cpp", "unit", "e2e"];

function summary({ passed, failed, skipped }: Tally): string {
  return `${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`;
}

await whenRunDirectly(import.meta.url, async () => {
  const known = Object.keys(SUITES);
  const asked = process.argv.slice(2);
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new StepFailure(`No suite is named ${unknown}. Try: ${known.join(", ")}`);

  const total = { passed: 0, failed: 0, skipped: 0 };
  for (const name of asked.length > 0 ? asked : USUAL) {
    say(`Testing: ${name}`);
    const start = Date.now();
    const failedBefore = total.failed;
    for (const part of SUITES[name]) {
      const { passed, failed, skipped = 0 } = await part();
      total.passed += passed;
      total.failed += failed;
      total.skipped += skipped;
    }
    const verdict = total.failed > failedBefore ? "FAILED" : "passed";
    say(`The ${name} suite ${verdict} in ${Math.round((Date.now() - start) / 1000)} s`);
  }
  console.log(summary(total));
  if (total.failed > 0) process.exitCode = 1;
});
