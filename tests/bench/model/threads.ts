/** The rows of two threads: against one, and against wllama on two. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "@playwright/test";
import { interleave, ms, timesAsLong, type BenchPage, type Row } from "../harness.ts";
import { inPage } from "./contenders.ts";
import type { Job } from "./job.ts";

type Page = Omit<BenchPage, "close">;

const JOBS: [work: string, job: Job, half: keyof Job][] = [
  ["Reading 256 tokens", { read: 256, generate: 0 }, "read"],
  ["Generating 64 tokens", { read: 8, generate: 64 }, "generate"],
];
const IDLE_MS = 3000;

/** Of the page and all its workers. */
async function processorTime(browser: Browser): Promise<number> {
  const system = await browser.newBrowserCDPSession();
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer");
  return 1000 * pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

export async function* threadRows(
  browser: Browser,
  page: Page,
  hasPeers: boolean,
): AsyncGenerator<Row> {
  const [one, twin, two] = [
    await inPage(page, "ours"),
    await inPage(page, "twin"),
    await inPage(page, "ours-on-two"),
  ];
  await sleep(IDLE_MS);
  const before = await processorTime(browser);
  await sleep(IDLE_MS);
  yield {
    work: `Processor time in ${IDLE_MS / 1000} s idle`,
    result: ms((await processorTime(browser)) - before),
  };

  const peer = hasPeers && (await inPage(page, "wllama-on-two"));
  for (const [work, job, half] of JOBS) {
    const times = await interleave(
      {
        one: async () => (await one.run(job))[half],
        two: async () => (await two.run(job))[half],
        // Two models that share nothing show how much a second core can give on this machine.
        apart: async () => {
          const both = await Promise.all([one.run(job), twin.run(job)]);
          return (both[0][half] + both[1][half]) / 4;
        },
        wllama: async () => (peer ? (await peer.run(job))[half] : 0),
      },
      9,
    );
    yield { work: `${work}: one thread against two`, result: timesAsLong(times.one, times.two) };
    yield {
      work: `${work}: against each of two models at once, halved`,
      result: timesAsLong(times.one, times.apart),
    };
    if (peer)
      yield {
        work: `${work}: ${peer.name}, against two`,
        result: timesAsLong(times.wllama, times.two),
      };
  }
  const edit = await interleave({
    one: () => page.time("edit", "ours"),
    two: () => page.time("edit", "ours-on-two"),
  });
  yield {
    work: "An edit and its review: one thread against two",
    result: timesAsLong(edit.one, edit.two),
  };
}
