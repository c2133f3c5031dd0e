/** The size of what a blogger embeds. */
import { GZIPPED_WASM_BASE64 } from "#generated/wasm.ts";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { buildAll } from "../../scripts/build.ts";
import { SITE } from "../../scripts/site.ts";
import { listen } from "../e2e/support.ts";
import { bytesOf } from "../first-figure.ts";
import { kilobytes, type Row } from "./harness.ts";

export default async function* (): AsyncGenerator<Row> {
  await buildAll();
  yield {
    work: "matrix-memory.js, gzipped",
    result: kilobytes(bytesOf(SITE, ["matrix-memory.js"])),
  };
  yield { work: "The engine within it", result: kilobytes(atob(GZIPPED_WASM_BASE64).length) };

  const server = await listen(sirv(SITE));
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage();
    const paths: string[] = [];
    page.on("request", (request) => paths.push(request.url().slice(server.origin.length)));
    await page.setContent(
      `<script src="${server.origin}/matrix-memory-loader.js"></script><mm-recall-bars></mm-recall-bars>`,
    );
    await page.waitForSelector("[status=ready]");
    const files = paths.filter((path) => path.endsWith(".js"));
    yield {
      work: "The loader with mm-recall-bars, gzipped",
      result: kilobytes(bytesOf(SITE, files)),
    };
  } finally {
    await browser.close();
    server.close();
  }
}
