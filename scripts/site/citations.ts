import { readdirSync } from "node:fs";
import { join } from "node:path";
import { escapeMarkup } from "../../web/kit/figure/links.ts";
import { ROOT } from "../shell.ts";
import { importDefault } from "./figures.ts";
import type { Markdown } from "./plugin.ts";

export interface Reference {
  authors: string;
  title: string;
  venue?: string;
  year?: number;
  url?: string;
}

export async function loadReferences(): Promise<Map<string, Reference>> {
  const folder = join(ROOT, "web", "article", "references");
  const references = new Map<string, Reference>();
  for (const file of readdirSync(folder).sort()) {
    const entries = await importDefault<Record<string, Reference>>(join(folder, file));
    for (const [key, reference] of Object.entries(entries)) {
      if (references.has(key))
        throw new Error(`The reference "${key}" is defined again in ${file}.`);
      references.set(key, reference);
    }
  }
  return references;
}

/** Numbers a page's citations in order of first use, and lists them. */
export class Bibliography {
  readonly #known: ReadonlyMap<string, Reference>;
  readonly #cited = new Map<string, Reference & { number: number }>();

  constructor(known: ReadonlyMap<string, Reference>) {
    this.#known = known;
  }

  /** Teaches `md` to read `[@key]` and `[@one; @other]`. */
  readonly plugin = (md: Markdown): void => {
    md.inline.ruler.before("link", "citation", (state, silent) => {
      if (!state.src.startsWith("[@", state.pos)) return false;
      const end = state.src.indexOf("]", state.pos);
      if (end < 0)
        throw new Error(`A citation is not closed: ${state.src.slice(state.pos, state.pos + 30)}`);
      if (!silent) {
        state.pending = state.pending.replace(/\s$/, "\u00a0");
        state.push("citation", "", 0).content = state.src.slice(state.pos + 1, end);
      }
      state.pos = end + 1;
      return true;
    });
    md.renderer.rules.citation = (tokens, index): string => {
      const links = tokens[index].content
        .split(/[;,]/)
        .map((key) => this.#link(key.trim().replace(/^@/, "")));
      return `<span class="citation">[${links.join(", ")}]</span>`;
    };
  };

  #link(key: string): string {
    const reference = this.#known.get(key);
    if (!reference) throw new Error(`There is no reference "${key}".`);
    const entry = this.#cited.get(key) ?? { ...reference, number: this.#cited.size + 1 };
    this.#cited.set(key, entry);
    return `<a href="#ref-${key}" aria-describedby="ref-${key}">${entry.number}</a>`;
  }

  render(): string {
    if (this.#cited.size === 0) return "";
    const items = [...this.#cited].map(([key, { authors, title, venue, year, url }]) => {
      const name = url
        ? `<a href="${escapeMarkup(url)}">${escapeMarkup(title)}</a>`
        : escapeMarkup(title);
      const details = [authors, venue, year].filter((part) => part !== undefined).join(", ");
      return `<li id="ref-${key}"><cite>${name}</cite> ${escapeMarkup(details)}</li>`;
    });
    return `<section class="chapter references"><h2 id="references">References</h2><ol>${items.join("")}</ol></section>`;
  }
}
