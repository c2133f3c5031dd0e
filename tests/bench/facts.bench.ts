/** Tracing, editing and filling the real model, on one thread, against the million-key job. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { fetchModel } from "../../web/cli/model.ts";
import { realModel } from "../model.ts";
import { enterPage, interleave, ms, servePage, timesAsLong, type Row } from "./harness.ts";

export default async function* (): AsyncGenerator<Row> {
  await fetchModel();
  const { folder } = realModel() as { folder: string };
  const server = await servePage(new URL("facts/page.ts", import.meta.url), { "/model": folder });
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await enterPage(await browser.newPage(), server);
    await page.call("open");
    // The two layers take turns, so neither finds its text's keys already worked out.
    const { job, trace, edit, again, subject } = await interleave({
      job: () => page.time("millionKeyJob"),
      trace: () => page.time("trace"),
      edit: () => page.time("edit", "question", "Mongolia"),
      again: () => page.time("edit", "question", "Kenya"),
      subject: () => page.time("edit", "subject", "Mongolia"),
    });
    yield { work: "The million-key job", result: ms(job) };
    yield { work: "A trace of ten tokens", result: timesAsLong(trace, job) };
    yield { work: "A default edit with its card", result: timesAsLong(edit, job) };
    yield { work: "Another in the same layer", result: timesAsLong(again, job) };
    yield { work: "One under the subject", result: timesAsLong(subject, job) };
    const map = await interleave({
      job: () => page.time("millionKeyJob"),
      first: () => page.time("census", 100),
      whole: () => page.time("census"),
    });
    yield { work: "The map's first hundred towns", result: timesAsLong(map.first, map.job) };
    yield { work: "The whole map", result: timesAsLong(map.whole, map.job) };
    const { whole, first, longest } = await page.call("fill");
    yield { work: "The whole fill", result: timesAsLong(whole, job) };
    yield {
      work: "Its first point, and the longest wait for one",
      result: `${ms(first)}, ${ms(longest)}`,
    };
    yield {
      work: "Recall from 16 to 256 pairs",
      result: timesAsLong(await page.time("context"), job),
    };
  } finally {
    await browser.close().finally(server.close);
  }

  // A page cannot see into its worker, so this is measured in a fresh Node process.
  const measured = (file: string) => {
    const args = ["--expose-gc", "--import", "tsx", fileURLToPath(new URL(file, import.meta.url))];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  };
  const held = measured("facts/memory.ts");
  const megabytes = (kind: string): string =>
    held.map((bytes) => `${Math.round(bytes[kind] / 1e6)} MB`).join(", then ");
  yield { work: "The WebAssembly heap after 1 edit and after 50", result: megabytes("heap") };
  yield { work: "The same for what JavaScript keeps", result: megabytes("script") };
  const { added, seconds, learned } = measured("facts/thousand.ts");
  yield {
    work: "Teaching 1,000 facts",
    result: `${Math.round(added / 1e6)} MB more at its peak, ${Math.round(seconds)} s, ${learned} learned`,
  };
}
