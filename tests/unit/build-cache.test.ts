/** The build's measurements are reused only while nothing that they rest on changes. */
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { BUILD, ROOT } from "../../scripts/shell.ts";
import { cachedIn } from "../../scripts/site/cache.ts";

const folder = mkdtempSync(join(BUILD, "kept-"));
afterAll(() => rmSync(folder, { recursive: true }));
const write = (name, text) => writeFileSync(join(folder, name), text);

test("what a build measures is made again under another name or with other code", async () => {
  const make = vi.fn(async () => `result\n${make.mock.calls.length}`);
  const build = (name) =>
    cachedIn(join(folder, "kept"))(name, [relative(ROOT, join(folder, "view.ts"))], make);

  expect([await build("a"), await build("b"), await build("a")]).toEqual([
    "result\n1",
    "result\n2",
    "result\n1",
  ]);
  write("view.ts", "changed");
  expect([await build("a"), await build("a")]).toEqual(["result\n3", "result\n3"]);
  expect(readdirSync(join(folder, "kept"))).toHaveLength(2);
});
