/**
 * The language model against its peers, for docs/benchmarks.md. They take about 2 GB in the cache.
 *
 *     wllama           Q8_0, with a single-precision cache and greedy sampling.
 *     onnxruntime-web  Single precision, constant weights, and products fused where they share an
 *                      input. It does no attention, norms or gates.
 *     llama.cpp        Q8_0 in llama-batched-bench, which times neither tokenizing nor sampling, at
 *                      the fastest of four settings of flash attention and cache type.
 *
 * Each must first answer "Ulaanbaatar". Memory is each Chromium process's resident peak, less what it
 * held before the model's code loaded, with no driver attached: DevTools would add 180 MB. A
 * keystroke is timed from the key to the painted frame.
 *
 *     MM_ROWS       Some of read,generate,long,threads,memory,keystroke.
 *     MM_RUNTIMES   Some of ours,gpt2,wllama,newest-wllama,onnx,native.
 *     MM_LLAMA_CPP  A folder with another build of llama.cpp to time, such as one made with
 *                   -DGGML_NATIVE=ON.
 */
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { buildAll } from "../../scripts/build.ts";
import { ROOT, say } from "../../scripts/shell.ts";
import { SITE } from "../../scripts/site.ts";
import { fetchModel } from "../../web/cli/model.ts";
import { GPT2, realModel } from "../model.ts";
import { enterPage, servePage, type BenchServer, type Row } from "./harness.ts";
import { inPage, native, ownNative, type Contender } from "./model/contenders.ts";
import { keystrokeRows } from "./model/keystroke.ts";
import { memoryRows } from "./model/memory.ts";
import { installPeers, PEERS } from "./model/peers.ts";
import { generateRows, longRows, readRows } from "./model/speed.ts";
import { threadRows } from "./model/threads.ts";

const SPEED_ROWS = { read: readRows, generate: generateRows, long: longRows };
const ROWS = ["read", "generate", "long", "threads", "memory", "keystroke"] as const;
const RUNTIMES = ["ours", "gpt2", "wllama", "newest-wllama", "onnx", "native"] as const;

/** Those of `known` that an environment variable lists, with commas. All, if it is not set. */
function chosen<Name extends string>(variable: string, known: readonly Name[]): Name[] {
  const asked = process.env[variable]?.split(",") ?? known;
  const unknown = asked.find((name) => !known.includes(name as Name));
  if (unknown !== undefined) {
    throw new Error(`${variable} names "${unknown}". Choose from: ${known.join(", ")}`);
  }
  return known.filter((name) => asked.includes(name));
}

const isOurs = (name: string): name is "ours" | "gpt2" => name === "ours" || name === "gpt2";

async function* speedRows(server: BenchServer, rows: string[]): AsyncGenerator<Row> {
  const asked = chosen("MM_RUNTIMES", RUNTIMES);
  const hasPeers = !asked.every(isOurs) && installPeers();
  const browser = await chromium.launch(chromiumOptions());
  try {
    const tab = await browser.newPage();
    if (rows.includes("threads"))
      yield* threadRows(browser, await enterPage(tab, server), hasPeers);
    const alone = rows.filter((row) => row in SPEED_ROWS);
    if (alone.length === 0) return;
    const page = await enterPage(tab, server);
    const all: Contender[] = [];
    for (const name of asked.filter((name) => hasPeers || isOurs(name))) {
      all.push(...(name === "native" ? [...native(), ...ownNative()] : [await inPage(page, name)]));
    }
    for (const row of alone) yield* SPEED_ROWS[row](all);
  } finally {
    await browser.close();
  }
}

export default async function* (): AsyncGenerator<Row> {
  const rows = chosen("MM_ROWS", ROWS);
  await buildAll();
  await fetchModel().catch((error: Error) => say(error.message));
  const model = realModel();
  if ("missing" in model) return yield { work: "Left out", result: model.missing };
  const own = chosen("MM_RUNTIMES", RUNTIMES).filter(isOurs);
  const server = await servePage(new URL("model/page.ts", import.meta.url), {
    "/lib": join(ROOT, "dist/lib"),
    "/model": model.folder,
    ...(own.includes("gpt2") && { "/gpt2": (await fetchModel(GPT2)).folder }),
    "/peers": PEERS,
    "": SITE,
  });
  try {
    if (rows.some((row) => row === "threads" || row in SPEED_ROWS)) yield* speedRows(server, rows);
    for (const name of rows.includes("memory") ? own : []) yield* memoryRows(server, name);
    if (rows.includes("keystroke")) yield* keystrokeRows(server);
  } finally {
    server.close();
  }
}
