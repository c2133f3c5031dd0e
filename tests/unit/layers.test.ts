// The linter holds imports to one direction.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { includeFaults } from "../../scripts/includes.ts";
import { ROOT } from "../../scripts/shell.ts";

test.each([
  ["sweep/plan.cpp", "stores/gate.hpp", []],
  ["stores/gate.hpp", "sweep/plan.hpp", [/may not include sweep\/plan.hpp/]],
  ["keys/report.cpp", "training/mlp.hpp", [/may not include/]],
  ["matrix.cpp", "sampling/keys.hpp", [/may not include/]],
  ["misc/thing.cpp", "matrix.hpp", [/cpp\/misc has no layer/]],
])("%s including %s has the faults %s", (path, header, faults) => {
  expect(includeFaults(path, `#include "${header}"`)).toEqual(
    faults.map((fault) => expect.stringMatching(fault)),
  );
});

test("imports upwards, in circles, between figures or from a stray folder are all named", () => {
  const folder = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, imported] of Object.entries({
    "engine/sweep/up.ts": "../../kit/draw/a.ts",
    "kit/draw/a.ts": "./b.ts",
    "kit/draw/b.ts": "./a.ts",
    "figures/one.ts": "./two/index.ts",
    "figures/two/index.ts": "../../kit/draw/a.ts",
    "misc/stray.ts": "../kit/draw/a.ts",
  })) {
    mkdirSync(dirname(join(folder, "web", path)), { recursive: true });
    writeFileSync(join(folder, "web", path), `import type { T } from "${imported}";`);
  }
  const { stdout } = spawnSync(
    join(ROOT, "node_modules", ".bin", "depcruise"),
    ["--config", join(ROOT, ".dependency-cruiser.js"), "--output-type", "json", "web"],
    { cwd: folder, encoding: "utf8" },
  );
  const found = JSON.parse(stdout).summary.violations.map(
    ({ rule, from }) => `${rule.name} ${from}`,
  );
  expect(found.sort()).toEqual([
    "figures-stand-alone web/figures/one.ts",
    "folder-has-no-layer web/misc/stray.ts",
    "no-circles web/kit/draw/a.ts",
    "one-way web/engine/sweep/up.ts",
  ]);
});
