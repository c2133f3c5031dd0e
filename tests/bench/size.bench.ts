/** The size of what a blogger embeds. */
import { GZIPPED_WASM_BASE64 } from "#generated/wasm.ts";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildAll } from "../../scripts/build.ts";
import { SITE } from "../../scripts/site.ts";
import { kilobytes, type Row } from "./harness.ts";

export default async function* (): AsyncGenerator<Row> {
  await buildAll();
  const script = gzipSync(readFileSync(join(SITE, "matrix-memory.js")), { level: 9 });
  yield { work: "matrix-memory.js, gzipped", result: kilobytes(script.length) };
  yield { work: "The engine within it", result: kilobytes(atob(GZIPPED_WASM_BASE64).length) };
}
