/** The ways from one part of the article to its chapters and to the other parts. */
import { escapeMarkup } from "../../web/kit/figure/links.ts";
import type { PageSource } from "./sources.ts";

type Parts = readonly PageSource[];

function linkTo({ name, title }: PageSource): string {
  return `<a href="${name}.html">${escapeMarkup(title)}</a>`;
}

/** Above the title of a later part, for a reader who has come straight there. */
export function kicker(page: PageSource, parts: Parts): string {
  const place = parts.indexOf(page);
  return place > 0 ? `<p class="kicker">Part ${place + 1} of ${linkTo(parts[0])}</p>` : "";
}

export function contents(html: string, page: PageSource, parts: Parts): string {
  const headings = html.matchAll(/<h2 id="([^"]+)"[^>]*><a [^>]*>(.*?)<\/a>/g);
  const items = [...headings].map(([, id, title]) => `<li><a href="#${id}">${title}</a></li>`);
  if (items.length < 3) return "";
  const others = parts.map((part, i) =>
    part === page ? "" : `<p>Part ${i + 1}: ${linkTo(part)}</p>`,
  );
  return `<nav class="contents" aria-label="Contents"><ol>${items.join("")}</ol>${others.join("")}</nav>`;
}

/** After a part's last chapter. The last part leads back to the first. */
export function onward(page: PageSource, parts: Parts): string {
  const place = parts.indexOf(page);
  const next = (place + 1) % parts.length;
  if (place < 0 || next === place) return "";
  const { name, title, summary } = parts[next];
  const way = next > place ? `Next, part ${next + 1}` : "Back to part 1";
  return `<nav class="onward" aria-label="Parts"><a href="${name}.html"><span>${way}</span> <strong>${escapeMarkup(title)}</strong> <span>${escapeMarkup(summary)}</span></a></nav>`;
}
