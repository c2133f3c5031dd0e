/** The document around the article and the site's other pages. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { escapeMarkup } from "../../web/kit/figure/links.ts";
import { ROOT } from "../shell.ts";

/** What nearly every formula is set in. */
const FORMULA_FONTS = ["KaTeX_Main-Regular", "KaTeX_Math-Italic"];

export interface Page {
  title: string;
  /** Stands under the title, and in previews. */
  summary: string;
  /** Markup above the title. */
  kicker?: string;
  /** Markup between the masthead and the page. */
  contents?: string;
  body: string;
  /** The first screen has formulas, whose fonts would move its text if they came late. */
  formulasFirst?: boolean;
  /** The page opens on a paragraph, not on a figure. */
  textFirst?: boolean;
  /** Names the build of article.js, since a cached older one would ask for pieces that have gone. */
  version?: string;
  /** Scripts that first-frame.js fetches at the top, without waiting for article.js to ask. */
  preloads?: readonly string[];
  /** A style sheet that no other page needs. */
  sheet?: string | undefined;
}

function headLinks({ formulasFirst, sheet }: Page): string {
  const fonts = (formulasFirst ? FORMULA_FONTS : []).map(
    (font) => `<link rel="preload" href="fonts/${font}.woff2" as="font" crossorigin>`,
  );
  return [sheet ? `<link rel="stylesheet" href="${sheet}">` : "", ...fonts].join("");
}

export function pageHtml(page: Page): string {
  const { title, summary, kicker = "", contents = "", body, version } = page;
  const parts: Record<string, string> = {
    title: escapeMarkup(title),
    summary: escapeMarkup(summary),
    classes: [
      page.formulasFirst && "all-fonts",
      page.textFirst && "text-first",
      contents && "has-contents",
    ]
      .filter(Boolean)
      .join(" "),
    preloads: page.preloads?.join(" ") ?? "",
    head: headLinks(page),
    script: version ? `article.js?v=${version}` : "article.js",
    kicker,
    contents,
    body,
  };
  const template = readFileSync(join(ROOT, "web", "article", "page.html"), "utf8");
  return template.replace(/%(\w+)%/g, (mark, name: string) => parts[name] ?? mark);
}
