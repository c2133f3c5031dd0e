import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Rolldown } from "vite";
import { GLOSSARY } from "../../web/article/glossary.ts";
import { PARTS } from "../../web/article/parts.ts";
import { piecesFor } from "../bundle/pieces.ts";
import { bundleScript } from "../bundle/script.ts";
import { writeNotices } from "../notices.ts";
import { ROOT } from "../shell.ts";
import { liftBulk } from "./bulk.ts";
import { loadReferences } from "./citations.ts";
import { figureFiles, loadFigures } from "./figures.ts";
import { cachedIn } from "./cache.ts";
import { renderPages, type RenderedPage } from "./pages.ts";
import { loadPages } from "./sources.ts";
import { buildStyles, posterStyles } from "./styles.ts";
import { pageHtml } from "./template.ts";

const HOST = join(ROOT, "web", "kit", "host", "register.ts");

/** The first page with each figure's main use, which is where its links lead. */
function figureHomes(pages: readonly RenderedPage[]): Record<string, string> {
  const homes: Record<string, string> = {};
  for (const { name, figures, ids } of pages) {
    for (const figure of figures.filter((one) => ids.includes(one)))
      homes[figure] ??= `${name}.html`;
  }
  return homes;
}

/** The pieces that bring a page's first figure to life. */
function firstPieces({ figures }: RenderedPage, chunks: readonly Rolldown.OutputChunk[]): string[] {
  const first = figureFiles().find(({ name }) => name === figures[0]);
  if (!first) return [];
  const wanted = chunks.filter(({ facadeModuleId: id }) => id === HOST || id === first.path);
  return [...new Set(wanted.flatMap((chunk) => Object.keys(piecesFor(chunk, chunks))))];
}

/** Writes the site. `only` keeps the chapters whose paths start so, for a quick look. */
export async function writeSite(outDir: string, only?: string): Promise<void> {
  const figures = await loadFigures();
  const references = await loadReferences();
  const library = { figures, references, glossary: GLOSSARY, partial: only !== undefined };
  const cached = cachedIn();
  const pages = await renderPages(await loadPages(cached, only), PARTS, library, cached);

  // Only now, so that a broken chapter leaves the last good site in place.
  rmSync(outDir, { recursive: true, force: true });
  mkdirSync(outDir, { recursive: true });
  const embedded = await bundleScript(outDir, {
    entry: "web/embed/script.ts",
    file: "matrix-memory.js",
    whole: true,
    constants: { FIGURE_HOMES: figureHomes(pages) },
  });
  const article = await bundleScript(outDir, { entry: "web/article/main.ts", file: "article.js" });
  await bundleScript(outDir, { entry: "web/article/first-frame.ts", file: "first-frame.js" });
  writeNotices(
    outDir,
    [...embedded, ...article].flatMap(({ moduleIds }) => moduleIds),
  );
  await buildStyles(outDir);
  const version = createHash("sha256").update(article[0].code).digest("hex").slice(0, 8);
  for (const page of pages) {
    // A figure's own styles weigh only on the pages that show it.
    const own = posterStyles(figures.filter(({ name }) => page.figures.includes(name)));
    const sheet = own ? `${page.name}.css` : undefined;
    if (sheet) writeFileSync(join(outDir, sheet), own);
    const { html, files } = liftBulk(
      pageHtml({ ...page, version, sheet, preloads: firstPieces(page, article) }),
    );
    for (const [path, picture] of files) {
      mkdirSync(dirname(join(outDir, path)), { recursive: true });
      writeFileSync(join(outDir, path), picture);
    }
    writeFileSync(join(outDir, `${page.name}.html`), html);
  }
}
