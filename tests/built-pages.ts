/** The built article, read without a browser. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/shell.ts";
import { attribute, is, isElement, parse, textOf, walk } from "../scripts/site/tree.ts";

/** The name of every page that is written in Markdown. */
export const PAGES = readdirSync(join(ROOT, "web/article/pages"));

/** A page's elements, each with those around it. Posters are left out. */
export function elementsOf(name) {
  const nodes = parse(readFileSync(join(ROOT, "dist/site", `${name}.html`), "utf8"));
  return [...walk(nodes, (one) => is(one, ".poster"))].filter(({ node }) => isElement(node));
}

/** As the eye reads it, with formulas as plain symbols. */
export function wordsOf(element) {
  const unread = (one) => is(one, ".katex-html", ".note-mark", ".citation", ".poster");
  return [...walk([element], unread)]
    .map(({ node }) => (isElement(node) ? "" : textOf(node)))
    .join("")
    .replace(/[\u2061\u200b]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export const withId = (elements, id) =>
  elements.find(({ node }) => attribute(node, "id") === id)?.node;

/** The figure that a link's query means, with the attributes that the page gave it. */
export function figureAt(elements, query) {
  const { figure, at = figure, ...settings } = Object.fromEntries(new URLSearchParams(query));
  const element = withId(elements, at)?.childNodes.find((node) => is(node, `mm-${figure}`));
  const opening = element && Object.fromEntries(element.attrs.map((a) => [a.name, a.value]));
  return { name: figure, at, opening, settings };
}
