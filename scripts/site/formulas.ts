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

function typeset(source: string, displayMode: boolean): string {
  const markup = katex.renderToString(source, {
    displayMode,
    macros: { ...MACROS },
    trust: ({ command }) => command === "\\htmlClass",
    strict: (code) => (code === "htmlExtension" ? "ignore" : "error"),
  });
  // The source again, which nothing reads, is a tenth of the page.
  return markup.replace(/<annotation .*?<\/annotation>/s, "").replace(/ xmlns="[^"]*MathML"/, "");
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
    if (!next || !mark) return typeset(source, false);
    next.content = next.content.slice(mark.length);
    if (source.length > SHORT) return typeset(`${source}\\text{${mark}}`, false);
    return `<span class="unbroken">${typeset(source, false)}${mark}</span>`;
  };
  rules.math_block = rules.math_inline_block = (tokens, index): string =>
    typeset(tokens[index].content, true);
}
