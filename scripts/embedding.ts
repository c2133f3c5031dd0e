/** Adds the pages for people who embed figures to the built site: embed.html and gallery.html. */
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { galleryBody } from "../web/embed/gallery-page.ts";
import { ROOT } from "./shell.ts";
import { loadFigures } from "./site/figures.ts";
import { pageHtml } from "./site/template.ts";

/** Classic scripts and separate style sheets work from file:// and under a strict policy. */
async function bundlePageAssets(name: string, outDir: string): Promise<void> {
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    build: {
      outDir,
      emptyOutDir: false,
      target: "es2022",
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: {
        input: `web/embed/${name}.ts`,
        output: { format: "iife", entryFileNames: `${name}.js`, assetFileNames: `${name}.css` },
      },
    },
  });
}

export async function buildEmbedding(outDir: string): Promise<void> {
  await bundlePageAssets("embed", outDir);
  await bundlePageAssets("gallery", outDir);
  copyFileSync(join(ROOT, "web", "embed", "embed.html"), join(outDir, "embed.html"));
  const figures = await loadFigures();
  const gallery = pageHtml({
    title: "Figure gallery",
    summary: `Each of these ${figures.length} figures goes on your own page with two lines.`,
    body: galleryBody(figures),
  });
  writeFileSync(join(outDir, "gallery.html"), gallery);
}
