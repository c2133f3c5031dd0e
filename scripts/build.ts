/** Builds the engine, the site and the npm package, skipping whatever is up to date. */
import { buildEngine } from "./engine.ts";
import { say, whenRunDirectly } from "./shell.ts";
import { buildSite, SITE } from "./site.ts";
import { whenStale } from "./stamp.ts";

const SOURCES = ["build/generated", "web", "scripts", "package.json", "package-lock.json"];

// These steps import what the engine's build generates, so they are loaded only after it.
async function buildWholeSite(): Promise<void> {
  say("Building the site");
  await buildSite();
  await (await import("./embedding.ts")).buildEmbedding(SITE);
}

async function buildPackage(): Promise<void> {
  say("Building the library and the command");
  await (await import("./package/library.ts")).buildLibrary();
  await (await import("./package/types.ts")).buildTypes();
}

export async function buildAll(): Promise<void> {
  await buildEngine();
  await whenStale(
    {
      name: "site",
      inputs: [...SOURCES, "public", "LICENSE", "NOTICE"],
      outputs: ["index.html", "gallery.html", "matrix-memory.js"].map(
        (file) => `dist/site/${file}`,
      ),
    },
    buildWholeSite,
  );
  await whenStale(
    { name: "package", inputs: SOURCES, outputs: ["dist/lib/cli.js", "dist/types/figures.d.ts"] },
    buildPackage,
  );
}

await whenRunDirectly(import.meta.url, async () => {
  await buildAll();
  say("Built: the site is in dist/site");
});
