/** Turns chapters into one page's HTML. Anything broken throws. */
import createMarkdown from "markdown-it";
import anchor from "markdown-it-anchor";
import container from "markdown-it-container";
import type { Figure } from "../../web/kit/figure/figure.ts";
import { Bibliography } from "./citations.ts";
import type { Reference } from "./citations.ts";
import { formulas } from "./formulas.ts";
import { marginNotes } from "./notes.ts";
import { Placements } from "./placements.ts";
import type { Markdown } from "./plugin.ts";

export interface Chapter {
  file: string;
  text: string;
  /** What `{{name}}` stands for. */
  numbers: Record<string, string>;
}

export interface Library {
  figures: readonly Figure[];
  references: ReadonlyMap<string, Reference>;
  /** Some chapters are left out, so links between chapters are not checked. */
  partial?: boolean;
}

function derivations(md: Markdown): void {
  md.use(container as never, "derivation", {
    render: (tokens: { nesting: number; info: string }[], index: number) => {
      if (tokens[index].nesting !== 1) return "</details>\n";
      const title = md.renderInline(tokens[index].info.replace(/^\s*derivation\s*/, ""));
      return `<details class="derivation"><summary>${title}</summary>\n`;
    },
  });
}

function scrollingTables(md: Markdown): void {
  md.renderer.rules.table_open = (): string => '<div class="table"><table>';
  md.renderer.rules.table_close = (): string => "</table></div>";
}

function withNumbers({ text, numbers }: Chapter): string {
  return text.replace(/\{\{([a-z]\w+)\}\}/g, (_mark, name: string) => {
    const number = Object.hasOwn(numbers, name) ? numbers[name] : undefined;
    if (number === undefined) throw new Error(`No number "${name}" is computed.`);
    if (/NaN|undefined|null|∞/.test(number)) throw new Error(`The number "${name}" is ${number}.`);
    return number;
  });
}

function checkLeftovers(html: string): void {
  const leftover = /.{0,30}(?:\$|:::|\{\{).{0,30}/.exec(
    html.replace(/<(code|pre)\b.*?<\/\1>/gs, ""),
  );
  if (leftover)
    throw new Error(`A formula, block or number is not well formed near: ${leftover[0]}`);
}

function checkAnchors(html: string, partial: boolean): void {
  const ids = [...html.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  const twice = ids.find((id, i) => ids.indexOf(id) !== i);
  if (twice) throw new Error(`Two things on the page have the id "${twice}".`);
  const lost = [...html.matchAll(/<a href="#([^"=]+)"/g)].find(([, id]) => !ids.includes(id));
  if (lost && !partial) throw new Error(`A link points to #${lost[1]}, which is not on the page.`);
}

function contents(html: string): string {
  const headings = html.matchAll(/<h2 id="([^"]+)"[^>]*><a [^>]*>(.*?)<\/a>/g);
  const items = [...headings].map(([, id, title]) => `<li><a href="#${id}">${title}</a></li>`);
  if (items.length < 3) return "";
  return `<nav class="contents" aria-label="Contents"><ol>${items.join("")}</ol></nav>`;
}

function slugify(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

/** The chapters in order, with the contents after the first and the references after the last. */
export async function renderChapters(
  chapters: readonly Chapter[],
  library: Library,
): Promise<string> {
  const { partial = false } = library;
  const bibliography = new Bibliography(library.references);
  const placements = new Placements(library.figures);
  const md = createMarkdown({ html: true, typographer: true })
    .disable("replacements")
    .use(anchor as never, { slugify, permalink: anchor.permalink.headerLink(), tabIndex: false });
  for (const plugin of [
    formulas,
    derivations,
    scrollingTables,
    marginNotes,
    bibliography.plugin,
    placements.plugin,
  ])
    plugin(md);

  const sections = chapters.map((chapter) => {
    try {
      const html = md.render(withNumbers(chapter));
      checkLeftovers(html);
      return `<section class="chapter">${html}</section>`;
    } catch (cause) {
      throw new Error(
        `${chapter.file}: ${cause instanceof Error ? cause.message : String(cause)}`,
        { cause },
      );
    }
  });
  sections.splice(1, 0, contents(sections.join("")));
  const html = placements.linkPhrases([...sections, bibliography.render()].join("\n"), partial);
  checkAnchors(html, partial);
  return placements.fillPosters(html);
}
