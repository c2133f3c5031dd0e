import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { EXCERPTS } from "#generated/excerpts.ts";
import type { Rolldown } from "vite";
import { GLOSSARY } from "../../web/article/glossary.ts";
import { PARTS } from "../../web/article/parts.ts";
import type { Figure } from "../../web/kit/figure/figure.ts";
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
const ENGINE_CALL = /\.(?:call|run)\(["`](\w+)/g;

/** The first page with each figure's main use, which is where its links lead. */
function figureHomes(
  figures: readonly Figure[],
  pages: readonly RenderedPage[],
): Record<string, string> {
  const homeOf = (figure: string): string =>
    pages.find(({ figures, ids }) => figures.includes(figure) && ids.includes(figure))?.name ??
    PARTS[0];
  return Object.fromEntries(figures.map(({ name }) => [name, `${homeOf(name)}.html`]));
}

/** The pieces that bring a page's first figure to life, with the excerpts that they call. */
function firstPieces({ figures }: RenderedPage, chunks: readonly Rolldown.OutputChunk[]): string[] {
  const first = figureFiles().find(({ name }) => name === figures[0]);
  if (!first) return [];
  const wanted = chunks.filter(({ moduleIds }) =>
    [HOST, first.path].some((id) => moduleIds.includes(id)),
  );
  const files = new Set(wanted.flatMap((chunk) => Object.keys(piecesFor(chunk, chunks))));
  const code = chunks.flatMap(({ fileName, code }) => (files.has(fileName) ? code : [])).join();
  const called = [...code.matchAll(ENGINE_CALL)].map(([, binding]) => binding);
  const excerpts = EXCERPTS.filter(({ bindings }) => bindings.some((one) => called.includes(one)));
  const carriers = chunks.filter((chunk) =>
    excerpts.some(({ name }) => chunk.name === `engine-${name}`),
  );
  return [...files, ...carriers.map(({ fileName }) => fileName)];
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
  const constants = { FIGURE_HOMES: figureHomes(figures, pages) };
  const embedded = await bundleScript(outDir, {
    entry: "web/embed/script.ts",
    file: "matrix-memory.js",
    whole: true,
    constants,
  });
  await bundleScript(outDir, {
    entry: "web/embed/loader.ts",
    file: "matrix-memory-loader.js",
    constants,
  });
  const article = await bundleScript(outDir, { entry: "web/article/main.ts", file: "article.js" });
  await bundleScript(outDir, { entry: "web/article/first-frame.ts", file: "first-frame.js" });
  writeNotices(
    outDir,
    [...embedded, ...article].flatMap(({ moduleIds }) => moduleIds),
  );
  await buildStyles(outDir, pages.map(({ body }) => body).join());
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
