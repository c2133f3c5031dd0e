import katexPlugin from "@vscode/markdown-it-katex";
import katex from "katex";
import type { Markdown } from "./plugin.ts";

const MACROS = {
  "\\key": "\\htmlClass{key}{#1}",
  "\\val": "\\htmlClass{value}{#1}",
  "\\qry": "\\htmlClass{query}{#1}",
};
/** A formula this short never needs to break, so it can hold on to its punctuation. */
const SHORT = 28;

function typeset(source: string): string {
  const markup = katex.renderToString(source, {
    macros: { ...MACROS },
    trust: ({ command }) => command === "\\htmlClass",
    strict: (code) => (code === "htmlExtension" ? "ignore" : "error"),
  });
  // The source again, which nothing reads, is a tenth of the page.
  return markup.replace(/<annotation .*?<\/annotation>/s, "").replace(/ xmlns="[^"]*MathML"/, "");
}

/**
 * A display that is too wide stacks its clauses, which `\qquad` separates, and then breaks a clause
 * at its `\allowbreak`s. KaTeX breaks no display, so each piece is typeset alone.
 */
function display(source: string): string {
  // After an empty group, a leading sign is spaced as it would be in the middle of a line.
  const piece = (text: string): string => typeset(`\\displaystyle{}${text}`);
  const clauses = source
    .split("\\qquad")
    .map((clause) => clause.split("\\allowbreak").map(piece).join(""))
    .map((pieces) => `<span class="clause">${pieces}</span>`);
  return `<span class="katex-display">${clauses.join(" ")}</span>`;
}

/** Typesets `$…$` and `$$…$$`. Unlike the plugin's own renderer, a broken formula throws. */
export function formulas(md: Markdown): void {
  // The package is CommonJS, and loaders differ on where its default export lands.
  const plugin = ("default" in katexPlugin ? katexPlugin.default : katexPlugin) as (
    md: Markdown,
  ) => void;
  md.use(plugin);
  const { rules } = md.renderer;
  rules.math_inline = (tokens, index): string => {
    const source = tokens[index].content;
    const next = tokens.at(index + 1);
    const mark = next?.type === "text" ? /^[.,;:?!)]+/.exec(next.content)?.[0] : undefined;
    if (!next || !mark) return typeset(source);
    next.content = next.content.slice(mark.length);
    if (source.length > SHORT) return typeset(`${source}\\text{${mark}}`);
    return `<span class="unbroken">${typeset(source)}${mark}</span>`;
  };
  rules.math_block = rules.math_inline_block = (tokens, index): string =>
    display(tokens[index].content);
}
