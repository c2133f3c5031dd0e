// Loading, in a process of its own, where memory can be limited and measured.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/shell.ts";
import { withPacker } from "../../web/engine/model/model.ts";
import { layOut } from "../../web/engine/model/sources/layout.ts";
import { realModel } from "../model.ts";
import { hubOf, relabelled } from "./model-sources.ts";
import { TINY_CONFIG } from "./tiny-model.ts";

const real = realModel();

async function openApart(source: string, ...flags: string[]) {
  const script = `import { openModel } from "matrix-memory/model";
    const error = await openModel({ source: process.argv[1] }).then(() => {}, (e) => e.message);
    console.log(JSON.stringify({ error, peak: process.resourceUsage().maxRSS }));`;
  const args = [...flags, "--input-type=module", "-e", script, source];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: ROOT })).stdout);
}

test("a model of 200 MB in a heap of 64 MB gives a message, and the process ends", async () => {
  const config = { ...TINY_CONFIG, vocab_size: 200_000, hidden_size: 960 };
  const folder = await relabelled(
    config,
    layOut(await withPacker((packer) => packer.plan(config))),
  );
  const { error } = await openApart(folder, "--wasm-max-mem-pages=1024");
  expect(error).toContain("not enough memory");
});

test("the real model takes no more memory from the cache than from a server", async ({ skip }) => {
  if ("missing" in real) return skip(real.missing);
  const site = await hubOf(real.folder);
  const downloading = await openApart(site.origin);
  site.asked = [];
  const fromCache = await openApart(site.origin);
  expect([downloading.error, fromCache.error]).toEqual([undefined, undefined]);
  expect(site.asked.map(({ name }) => name)).toEqual(["manifest.json"]);
  expect(fromCache.peak).toBeLessThanOrEqual(downloading.peak);
});
