// Loading and editing, where memory can be limited and measured.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/shell.ts";
import { withPacker } from "../../web/engine/model/language-model.ts";
import { editRequest } from "../../web/engine/model/editing.ts";
import { layOut } from "../../web/engine/model/sources/layout.ts";
import { realModel } from "../model.ts";
import { modelInThread } from "./model-in-thread.ts";
import { hubOf, relabelled } from "./model-sources.ts";
import { TINY_CONFIG, tinyLoader } from "./tiny-model.ts";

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

test(
  "the real model takes no more memory from the cache than from a server",
  { tags: "all" },
  async ({ skip }) => {
    if ("missing" in real) return skip(real.missing);
    const site = await hubOf(real.folder);
    const downloading = await openApart(site.origin);
    site.asked = [];
    const fromCache = await openApart(site.origin);
    expect([downloading.error, fromCache.error]).toEqual([undefined, undefined]);
    expect(site.asked.map(({ name }) => name)).toEqual(["manifest.json"]);
    expect(fromCache.peak).toBeLessThanOrEqual(downloading.peak);
  },
);

test("the heap is flat over 50 edits, whether they finish or are dropped on the way", async () => {
  // Each edit's least squares then takes 3 MB.
  const model = await modelInThread(
    tinyLoader({ config: { intermediate_size: 500, max_position_embeddings: 16 } }),
  );
  const recipe = editRequest(
    {
      facts: [{ template: "a {} is", subject: "cat", answer: "the" }],
      layer: 0,
      under: "subject",
      store: "least-squares",
      keep: [],
      spare: [],
    },
    [],
  );
  model.run("edit", recipe);
  const heap = model.heapBytes();
  for (let made = 0; made < 50; made++)
    model.run("edit", recipe, ({ progress }) => progress > made / 40);
  expect(model.heapBytes()).toBe(heap);
});
