/** The places that an address can name, and the links between pages that lead to them. */
import { escapeMarkup } from "../../web/kit/figure/links.ts";
import type { PageSource } from "./sources.ts";

/** The first part of the article that holds each id. */
export type Places = ReadonlyMap<string, PageSource>;

export function idsIn(html: string): string[] {
  const ids = [...html.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  const twice = ids.find((id, i) => ids.indexOf(id) !== i);
  if (twice) throw new Error(`Two things on the page have the id "${twice}".`);
  return ids;
}

/** Points each `#id` that is not on this page at the part that has it. `partial` forgives a lost one. */
export function linkAcross(html: string, places: Places, partial: boolean): string {
  const own = idsIn(html);
  return html.replace(/<a href="#([^"=]+)"/g, (link, id: string) => {
    const page = places.get(id);
    if (own.includes(id) || (!page && partial)) return link;
    if (!page) throw new Error(`A link points to #${id}, which is in no part of the article.`);
    return `<a href="${page.name}.html#${id}"`;
  });
}

/** Keeps an address good when its place moves to another part: see web/article/place.ts. */
export function forwardingLinks(html: string, places: Places): string {
  const own = idsIn(html);
  const links = [...places]
    .filter(([id]) => !own.includes(id))
    .map(
      ([id, { name, title }]) =>
        `<a id="${id}" href="${name}.html#${id}">What this link asks for is in “${escapeMarkup(title)}”</a>`,
    );
  return `<div class="elsewhere">${links.join("")}</div>`;
}
