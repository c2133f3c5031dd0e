/** The document around the article and the site's other pages. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { escapeMarkup } from "../../web/kit/figure/links.ts";
import { ROOT } from "../shell.ts";

export interface Page {
  title: string;
  /** Stands under the title, and in previews. */
  summary: string;
  body: string;
}

export function pageHtml({ title, summary, body }: Page): string {
  // Previews need an absolute address, which only whoever hosts the site knows.
  const site = process.env.MM_SITE_URL?.replace(/\/?$/, "/") ?? "";
  const parts: Record<string, string> = {
    title: escapeMarkup(title),
    summary: escapeMarkup(summary),
    site: escapeMarkup(site),
    body,
  };
  const template = readFileSync(join(ROOT, "web", "article", "page.html"), "utf8");
  return template.replace(/%(\w+)%/g, (mark, name: string) => parts[name] ?? mark);
}
