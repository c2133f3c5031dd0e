/**
 * Renders a chapter. Beyond Markdown, it may hold:
 *
 *     $…$  $$…$$                 A formula. \key{k}, \val{v} and \qry{q} add colour. Outside braces,
 *                                \qquad and then \allowbreak say where a display breaks to fit 360 px.
 *     ::: figure NAME dim="16"   A figure, with its caption up to :::. A second use needs id="…".
 *     ::: derivation Title       A derivation that folds away, up to :::.
 *     [words](set:ID?dim=16)     A phrase that sets a figure. Other settings return to their opening.
 *     [words](#heading)          A link to a heading, in whichever part it is.
 *     {{name}}                   A number from the default export of NN-name.ts.
 *     [@key]                     A citation from web/article/references/.
 *     **term**  **$d$**          The explanation of a term or symbol of the glossary.
 *     ^[text]                    A margin note.
 *
 * A page's first chapter starts with its title and a one-paragraph summary.
 */
import createMarkdown from "markdown-it";
import anchor from "markdown-it-anchor";
import container from "markdown-it-container";
import type { Figure } from "../../web/kit/figure/figure.ts";
import type { Entry } from "../../web/article/glossary.ts";
import { Bibliography, type Reference } from "./citations.ts";
import { formulas } from "./formulas.ts";
import { marginNotes } from "./notes.ts";
import { Placements } from "./placements.ts";
import type { Markdown } from "./plugin.ts";
import { Questions } from "./questions/index.ts";
import type { Chapter } from "./sources.ts";

export interface Library {
  figures: readonly Figure[];
  references: ReadonlyMap<string, Reference>;
  glossary?: readonly Entry[];
  /** Some chapters are left out, so links between chapters are not checked. */
  partial?: boolean;
}

/** A page whose links to other pages, and whose posters, are still to be filled in. */
export interface Draft {
  sections: string[];
  references: string;
  placements: Placements;
  questions: Questions;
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

function slugify(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

export function draftChapters(chapters: readonly Chapter[], library: Library): Draft {
  const { partial = false } = library;
  const bibliography = new Bibliography(library.references);
  const placements = new Placements(library.figures);
  const questions = new Questions(placements);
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
    questions.plugin,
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
  return {
    sections: sections.map((html) => placements.linkPhrases(html, partial)),
    references: bibliography.render(),
    placements,
    questions,
  };
}
