/** How far the model raises Chromium's resident memory at its peak, as Linux counts it. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromiumOptions } from "../../../scripts/browsers.ts";
import { interleave, type BenchServer, type Row } from "../harness.ts";

const TOKENS = 512;
const PATIENCE_MS = 180_000;
const FLAGS = [
  "--headless",
  "--no-sandbox",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
];

function residentBytes(pid: number, field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]);
}

/** Gives a function for the growth since now, by the kernel's own record of the peak. */
function watchPeak(pid: number): () => number {
  writeFileSync(`/proc/${pid}/clear_refs`, "5");
  const before = residentBytes(pid, "VmRSS");
  // Chromium ends helper processes that have gone idle.
  return () => (existsSync(`/proc/${pid}`) ? residentBytes(pid, "VmHWM") - before : 0);
}

/** Waits for the page's next news since request number `from`, which must be `wanted`. */
async function hear(server: BenchServer, from: number, wanted: string): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const news = server.requests.slice(from).find((path) => path.startsWith("/news?"));
    if (news === `/news?${wanted}`) return;
    if (news) throw new Error(decodeURIComponent(news.slice("/news?".length)));
  }
  throw new Error(`The page never said that it was ${wanted}`);
}

/** In bytes: of the page's process, and of Chromium's others. */
type Growth = Record<"page" | "others", number>;

const inWords = ({ page, others }: Growth): string =>
  `${Math.round(page / 1e6)} MB in the page's process, ${Math.round(others / 1e6)} MB in Chromium's others`;

/** One visit in a new browser. No driver is attached, since DevTools keeps every response. */
async function visit(server: BenchServer, profile: string, runtime: string): Promise<Growth> {
  const { executablePath, args } = chromiumOptions();
  const address = `${server.origin}/?alone=${runtime}&read=${TOKENS}`;
  const flags = [...args, ...FLAGS, `--user-data-dir=${profile}`];
  const browser = spawn(executablePath, [...flags, address], { detached: true });
  // Its helpers share these pipes, so they close once nothing writes to the profile any more.
  browser.stdout.resume();
  browser.stderr.resume();
  const ended = once(browser, "close");
  try {
    await hear(server, server.requests.length, "ready");
    const listing = execFileSync("pgrep", ["-a", "-g", String(browser.pid)], { encoding: "utf8" });
    const processes = listing.trim().split("\n");
    const peaks = processes.map((line) => watchPeak(parseInt(line)));
    await hear(server, server.requests.length, "done");
    const growth = peaks.map((peak) => peak());
    const page = Math.max(...growth.filter((_, i) => processes[i].includes("--type=renderer")));
    const others = growth.reduce((sum, bytes) => sum + bytes, -page);
    return { page, others };
  } finally {
    browser.kill();
    await ended;
  }
}

export async function* memoryRows(
  server: BenchServer,
  runtime: "ours" | "gpt2",
): AsyncGenerator<Row> {
  const work = `Peak memory added at ${TOKENS} tokens${runtime === "gpt2" ? " by GPT-2" : ""}`;
  if (process.platform !== "linux") return yield { work, result: "measured only on Linux" };
  const profile = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  try {
    yield {
      work: `${work}, from a download`,
      result: inWords(await visit(server, profile, runtime)),
    };
    const asked = server.requests.length;
    const result = inWords(await visit(server, profile, runtime));
    const again = server.requests.slice(asked).find((path) => /\.bin$/.test(path));
    if (again) throw new Error(`The second visit downloaded ${again}`);
    yield { work: `${work}, from the cache`, result };
    if (runtime !== "ours") return;
    const peak = (name: string) => async () => (await visit(server, profile, name)).page;
    const { one, two } = await interleave({ one: peak("ours"), two: peak("ours-on-two") }, 3);
    yield {
      work: "What a second thread adds to that",
      result: `${((two - one) / 1e6).toFixed(1)} MB`,
    };
  } finally {
    rmSync(profile, { recursive: true, force: true });
  }
}
