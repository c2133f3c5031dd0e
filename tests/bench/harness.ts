/** What benchmarks share: a page in Chromium to run in, and interleaved timing. */
import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "@playwright/test";
import sirv from "sirv";
import { build, type Rolldown } from "vite";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { ROOT } from "../../scripts/shell.ts";
import { ISOLATION } from "../../web/cli/headers.ts";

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

export interface BenchServer {
  origin: string;
  /** The path of every request so far. */
  requests: string[];
  close(): void;
}

/** Serves a page that holds the module at `entry`, and each folder under its prefix, such as "/lib". */
export async function servePage(entry: URL, folders: Record<string, string>): Promise<BenchServer> {
  const pages = {
    "/": [
      "text/html",
      `<!doctype html><title>Benchmark</title><script type="module" src="/page.js"></script>`,
    ],
    "/page.js": ["text/javascript", await bundle(entry)],
  };
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeaders(new Headers(ISOLATION));
    const page = pages[request.url.split("?")[0]];
    if (page) return response.setHeader("content-type", `${page[0]}; charset=utf-8`).end(page[1]);
    const prefix = Object.keys(folders).find((one) => request.url.startsWith(`${one}/`));
    if (prefix === undefined) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length);
    sirv(folders[prefix], { dev: true })(request, response);
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Shows the server's page in `tab`, and imports its module. */
export async function enterPage(tab: Page, server: BenchServer): Promise<Omit<BenchPage, "close">> {
  await tab.goto(server.origin);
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
  };
}

/** Opens the module at `entry` in a new Chromium, with the folder `files` served beside it. */
export async function openPage(entry: URL, files = `${ROOT}/public`): Promise<BenchPage> {
  const server = await servePage(entry, { "": files });
  const browser = await chromium.launch(chromiumOptions());
  return {
    ...(await enterPage(await browser.newPage(), server)),
    close: () => browser.close().finally(server.close),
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

/** A page cannot see its own peak, so a script prints that of a fresh Node process, in bytes. */
export function peakMegabytes(script: URL, ...args: number[]): number {
  const command = ["--import", "tsx", fileURLToPath(script), ...args.map(String)];
  return Math.round(Number(execFileSync(process.execPath, command)) / 2 ** 20);
}
