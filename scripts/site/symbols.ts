/** Finds the letters in a formula that KaTeX has set. */
import { is, textOf, walk, type Element } from "./tree.ts";

export interface Letter {
  element: Element;
  /** What it may stand for, the most exact first: "dv", then "d". */
  names: string[];
}

export function visibleText(element: Element): string {
  return textOf(element).replace(/[\s\u200b]/g, "");
}

/** Those in subscripts and superscripts are left out, since most are only labels. */
export function lettersOf(typeset: Element): Letter[] {
  const letters: Letter[] = [];
  for (const { node, around } of walk([typeset], (element) => is(element, ".mtight"))) {
    if (!is(node, ".mathnormal") || is(node, ".mtight")) continue;
    const element = node as Element;
    const letter = textOf(element);
    const siblings = around.at(-1)?.childNodes ?? [];
    const next = siblings[siblings.indexOf(element) + 1];
    const marked = is(next, ".msupsub") ? [letter + visibleText(next as Element)] : [];
    const accented = around.some((one) => is(one, ".accent"));
    letters.push({ element, names: accented ? [`${letter}\u0303`] : [...marked, letter] });
  }
  return letters;
}
