/** The figures that a page places, and the phrases that set them. */
import container from "markdown-it-container";
import type { Figure } from "../../web/kit/figure/figure.ts";
import { attributeMarkup, escapeMarkup, queryOf } from "../../web/kit/figure/links.ts";
import {
  attributeName,
  readValues,
  writeValues,
  type AnyValues,
} from "../../web/kit/figure/params.ts";
import type { Cached } from "./cache.ts";
import type { Markdown } from "./plugin.ts";
import { renderPoster } from "./poster.ts";

function checkedValues(figure: Figure, attributes: Record<string, string>): AnyValues {
  const known = [...Object.keys(figure.params).map(attributeName), "autorun"];
  const unknown = Object.keys(attributes).find((name) => !known.includes(name));
  if (unknown) throw new Error(`mm-${figure.name} has no attribute "${unknown}".`);
  const { values, notices } = readValues(figure, (name) => attributes[name]);
  if (notices.length > 0) throw new Error(`mm-${figure.name}: ${notices.join(" ")}`);
  return values;
}

/** No figure imports another's files. */
export function ownFiles({ name }: Figure): string[] {
  return [`web/figures/${name}`, `web/figures/${name}.ts`];
}

/** A figure with every one of its attributes. */
export interface State {
  figure: Figure;
  settings: Record<string, string>;
}

/** Splits `NAME?dim=8`. An attribute that is given twice takes the later value. */
function targetOf(text: string): [name: string, changes: Record<string, string>] {
  const [, name, query] = /^([^?&]*).?(.*)$/.exec(text) as string[];
  return [name, Object.fromEntries(new URLSearchParams(query))];
}

export class Placements {
  readonly #figures: readonly Figure[];
  readonly #placed = new Map<string, { figure: Figure; values: AnyValues }>();

  constructor(figures: readonly Figure[]) {
    this.#figures = figures;
  }

  /** The names of the figures placed, in order. */
  get names(): string[] {
    return [...this.#placed.values()].map(({ figure }) => figure.name);
  }

  /** The ids of the figures placed. A figure's own name is the id of its main use. */
  get ids(): string[] {
    return [...this.#placed.keys()];
  }

  /** Teaches `md` to read `::: figure NAME attribute="…"`. */
  readonly plugin = (md: Markdown): void => {
    md.use(container as never, "figure", {
      render: (tokens: { nesting: number; info: string }[], index: number) =>
        tokens[index].nesting === 1 ? this.#open(tokens[index].info) : "</figcaption></figure>\n",
    });
  };

  #named(name: string): Figure {
    const figure = this.#figures.find((one) => one.name === name);
    if (!figure) throw new Error(`There is no figure "${name}".`);
    return figure;
  }

  #open(info: string): string {
    const [, name = "", rest = ""] = /^\s*figure\s+(\S+)(.*)$/.exec(info) ?? [];
    const figure = this.#named(name);
    const pairs = [...rest.matchAll(/([^\s=]+)(?:="([^"]*)")?/g)].map(([, key, text = ""]) => [
      key,
      text,
    ]);
    const { id = name, ...attributes } = Object.fromEntries(pairs) as Record<string, string>;
    if (this.#placed.has(id)) throw new Error(`A second use of "${id}" needs its own id.`);
    const values = checkedValues(figure, attributes);
    this.#placed.set(id, { figure, values });
    const all = attributeMarkup({ ...attributes, ...writeValues(figure, values) });
    return `<figure id="${escapeMarkup(id)}"><mm-${name} data-article status="waiting"${all}><!--poster ${id}--></mm-${name}><figcaption>`;
  }

  /** `NAME?…`, as changes to that figure's defaults. */
  freshState(target: string): State {
    const [name, changes] = targetOf(target);
    const figure = this.#named(name);
    return { figure, settings: writeValues(figure, checkedValues(figure, changes)) };
  }

  /** `ID?…`, as changes to a figure on the page, with the query that leads there. */
  placedState(target: string): State & { query: string } {
    const [id, changes] = targetOf(target);
    const placed = this.#placed.get(id);
    if (!placed) throw new Error(`"${id}" is to be set, but is not on the page.`);
    const { figure, values } = placed;
    const all = { ...writeValues(figure, values), ...changes };
    const settings = writeValues(figure, checkedValues(figure, all));
    const at: Record<string, string> = id === figure.name ? {} : { at: id };
    return { figure, settings, query: queryOf({ figure: figure.name, ...settings, ...at }) };
  }

  /** Turns `set:ID?…` into a phrase with that whole state. `partial` forgives a figure that was left out. */
  linkPhrases(html: string, partial: boolean): string {
    return html.replace(/<a href="set:([^"]*)"/g, (_link, target: string) => {
      if (partial && !this.#placed.has(targetOf(target)[0])) return "<a";
      const { query } = this.placedState(target.replaceAll("&amp;", "&"));
      return `<a class="phrase" data-sets="${escapeMarkup(query)}"`;
    });
  }

  async fillPosters(html: string, cached: Cached): Promise<string> {
    const posters = new Map<string, string>();
    for (const [id, { figure, values }] of this.#placed) {
      const name = JSON.stringify([figure.name, id, values]);
      try {
        posters.set(
          id,
          await cached(name, ownFiles(figure), () => renderPoster(figure, values, id)),
        );
      } catch (cause) {
        throw new Error(`The figure "${id}" could not be prerendered: ${String(cause)}`, { cause });
      }
    }
    return html.replace(/<!--poster (.*?)-->/g, (_mark, id: string) => posters.get(id) ?? "");
  }
}
