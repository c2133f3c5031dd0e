/** Bundles the two APIs, once for Node and once for browsers, and the command. */
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, type InlineConfig } from "vite";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../shell.ts";

const LIB = join(ROOT, "dist", "lib");
const API = "web/api/index.ts";
const MODEL = "web/api/model.ts";

const SHARED: InlineConfig = { configFile: false, root: ROOT, publicDir: false, logLevel: "warn" };
const OUTPUT = { outDir: LIB, emptyOutDir: false, target: "es2022", minify: false };

export async function buildLibrary(): Promise<void> {
  rmSync(LIB, { recursive: true, force: true });
  await build({
    ...SHARED,
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    build: {
      ...OUTPUT,
      ssr: true,
      rolldownOptions: {
        input: { node: API, "model-node": MODEL, cli: "web/cli/main.ts" },
        // web/cli/site.ts finds the package from its own depth, so every chunk stays in one folder.
        output: { entryFileNames: "[name].js", chunkFileNames: "shared-[name].js" },
      },
    },
  });
  chmodSync(join(LIB, "cli.js"), 0o755);
  // One at a time, so that each is a single file that a page can import alone.
  for (const [file, entry] of Object.entries({ "browser.js": API, "model-browser.js": MODEL })) {
    await build({
      ...SHARED,
      build: {
        ...OUTPUT,
        lib: { entry, formats: ["es"], fileName: () => file },
        // Parquet's reader loads on demand, and takes what it shares from the main file.
        rolldownOptions: {
          preserveEntrySignatures: "allow-extension",
          output: { chunkFileNames: "browser-[name].js" },
        },
      },
    });
  }
}
