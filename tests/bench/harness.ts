/** What benchmarks share: a page in Chromium to run in, and interleaved timing. */
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { build, type Rolldown } from "vite";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { ROOT } from "../../scripts/shell.ts";

/** One line of the results. A NAME.bench.ts default-exports an async generator of these. */
export interface Row {
  work: string;
  result: string;
}

export interface BenchPage {
  /** Calls a function that the page's module exports. */
  call(name: string, ...args: unknown[]): Promise<any>;
  /** How many milliseconds that call takes, by the page's clock. */
  time(name: string, ...args: unknown[]): Promise<number>;
  close(): Promise<void>;
}

async function bundle(entry: URL): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    build: {
      write: false,
      minify: false,
      target: "es2022",
      lib: { entry: fileURLToPath(entry), formats: ["es"] },
      rolldownOptions: { output: { codeSplitting: false } },
    },
  })) as [Rolldown.RolldownOutput];
  return output[0].code;
}

/** Opens the module at `entry` in a new Chromium, with the folder `files` served beside it. */
export async function openPage(entry: URL, files = `${ROOT}/public`): Promise<BenchPage> {
  const pages = {
    "/": ["text/html", "<!doctype html><title>Benchmark</title>"],
    "/page.js": ["text/javascript", await bundle(entry)],
  };
  const serveFile = sirv(files, { dev: true });
  const server = createServer((request, response) => {
    const page = pages[request.url];
    if (!page) return serveFile(request, response);
    response.setHeader("content-type", `${page[0]}; charset=utf-8`).end(page[1]);
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const browser = await chromium.launch(chromiumOptions());
  const tab = await browser.newPage();
  await tab.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const module = await tab.evaluateHandle<any>('import("/page.js")');

  return {
    call: (name, ...args) =>
      module.evaluate((m, { name, args }) => m[name](...args), { name, args }),
    time: (name, ...args) =>
      module.evaluate(
        async (m, { name, args }) => {
          const start = performance.now();
          await m[name](...args);
          return performance.now() - start;
        },
        { name, args },
      ),
    async close() {
      await browser.close();
      server.closeAllConnections();
      server.close();
    },
  };
}

/**
 * Runs the contenders in turn, round after round, so that all meet the same load and temperature.
 * Each gives its own time; the result is each one's median. The first round only warms them up.
 */
export async function interleave<Name extends string>(
  contenders: Record<Name, () => Promise<number>>,
  rounds = 5,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const times = names.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [i, name] of names.entries()) times[i].push(await contenders[name]());
  }
  const medians = times.map((list) => list.slice(1).sort((a, b) => a - b)[rounds >> 1]);
  return Object.fromEntries(names.map((name, i) => [name, medians[i]])) as Record<Name, number>;
}

export function ms(time: number): string {
  return `${time < 10 ? time.toFixed(1) : Math.round(time).toLocaleString("en")} ms`;
}

export function kilobytes(bytes: number): string {
  return `${Math.round(bytes / 1000).toLocaleString("en")} KB`;
}

/** "8.2× (1,650 ms against 201 ms)". */
export function timesAsLong(time: number, reference: number): string {
  const ratio = time / reference;
  return `${ratio.toFixed(ratio < 3 ? 2 : 1)}× (${ms(time)} against ${ms(reference)})`;
}
