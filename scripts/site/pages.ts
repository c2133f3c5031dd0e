/** Renders all the pages together, since each links into the others. */
import { forwardingLinks, idsIn, linkAcross } from "./anchors.ts";
import { uncached, type Cached } from "./cache.ts";
import { lengthOf } from "./length.ts";
import { draftChapters, type Draft, type Library } from "./markdown.ts";
import { contents, kicker, onward } from "./navigation.ts";
import { shareOutlines } from "./poster.ts";
import type { PageSource } from "./sources.ts";
import type { Page } from "./template.ts";
import { Terms } from "./terms.ts";

export interface RenderedPage extends Page {
  name: string;
  /** The names of its figures, in order. */
  figures: string[];
  ids: string[];
}

/** The article's parts come first, in the order of `partNames`. */
export async function renderPages(
  sources: readonly PageSource[],
  partNames: readonly string[],
  library: Library,
  cached: Cached = uncached,
): Promise<RenderedPage[]> {
  const parts = partNames.map((name) => {
    const part = sources.find((source) => source.name === name);
    if (!part) throw new Error(`The part "${name}" has no folder in web/article/pages.`);
    return part;
  });
  const drafts = new Map<PageSource, Draft>();
  const places = new Map<string, PageSource>();
  for (const page of new Set([...parts, ...sources])) {
    const draft = draftChapters(page.chapters, library);
    drafts.set(page, draft);
    for (const id of idsIn(draft.sections.join("") + draft.references)) {
      if (parts.includes(page) && !places.has(id)) places.set(id, page);
    }
  }

  const partial = library.partial ?? false;
  const terms = new Terms(library.glossary ?? []);
  const texts = new Map<PageSource, string>();
  const minutes = new Map<PageSource, number>();
  for (const [page, { sections }] of drafts) {
    texts.set(page, terms.link(sections.join("\n"), page.name));
    minutes.set(page, lengthOf(sections.join("\n")).minutes);
  }
  if (!partial) terms.check();

  const pages: RenderedPage[] = [];
  for (const [page, { sections, references, placements, questions }] of drafts) {
    const [opening] = sections;
    const blocks = [texts.get(page), onward(page, parts, minutes), references];
    const html = linkAcross(blocks.join("\n"), places, partial);
    const { name, title, summary } = page;
    const posted = shareOutlines(await placements.fillPosters(html, cached));
    // An exercise's picture goes into a file of its own, so it cannot share outlines.
    const filled = await questions.fill(posted, cached);
    pages.push({
      name,
      title,
      summary,
      kicker: kicker(page, parts, minutes),
      contents: contents(sections.join(""), page, parts, minutes),
      body: forwardingLinks(html, places) + filled,
      formulasFirst: (opening ?? "").split("<figure")[0].includes("katex"),
      textFirst: /^<section[^>]*>\s*<p>/.test(opening ?? ""),
      figures: placements.names,
      ids: placements.ids,
    });
  }
  return pages;
}
