/** The ways from one part of the article to its chapters and to the other parts. */
import { escapeMarkup } from "../../web/kit/figure/links.ts";
import type { PageSource } from "./sources.ts";

type Parts = readonly PageSource[];
/** The reading time of each page. */
export type Minutes = ReadonlyMap<PageSource, number>;

function timeOf(page: PageSource, minutes: Minutes): string {
  return `about ${minutes.get(page)} minutes`;
}

function linkTo({ name, title }: PageSource): string {
  return `<a href="${name}.html">${escapeMarkup(title)}</a>`;
}

/** Above the title of a part. A reader may have come straight to a later one. */
export function kicker(page: PageSource, parts: Parts, minutes: Minutes): string {
  const place = parts.indexOf(page);
  if (place < 0) return "";
  const whole = place > 0 ? linkTo(parts[0]) : parts.length;
  return `<p class="kicker">Part ${place + 1} of ${whole} · ${timeOf(page, minutes)}</p>`;
}

/** Every part, with this page's chapters. A short page that is no part needs none. */
export function contents(html: string, page: PageSource, parts: Parts, minutes: Minutes): string {
  const headings = html.matchAll(/<h2 id="([^"]+)"[^>]*><a [^>]*>(.*?)<\/a>/g);
  const items = [...headings].map(([, id, title]) => `<li><a href="#${id}">${title}</a></li>`);
  if (items.length < 4) return "";
  const entries = [...new Set([...parts, page])].map((one, i) => {
    const about = parts.includes(one)
      ? `<small>Part ${i + 1} · ${timeOf(one, minutes)}</small>`
      : "";
    const [address, chapters] =
      one === page ? ["#", `<ol>${items.join("")}</ol>`] : [`${one.name}.html`, ""];
    return `<a href="${address}">${about}${escapeMarkup(one.title)}</a>${chapters}`;
  });
  const here = parts.includes(page)
    ? `Part ${parts.indexOf(page) + 1} · ${timeOf(page, minutes)}`
    : escapeMarkup(page.title);
  return `<nav class="contents" aria-label="Contents"><details><summary><b>Contents</b> <span class="here">${here}</span></summary><div class="list">${entries.join("")}</div></details></nav>`;
}

/** After a part's last chapter. The last part leads back to the first. */
export function onward(page: PageSource, parts: Parts, minutes: Minutes): string {
  const place = parts.indexOf(page);
  const next = (place + 1) % parts.length;
  if (place < 0 || next === place) return "";
  const { name, title, summary } = parts[next];
  const way =
    next > place ? `Next, part ${next + 1} · ${timeOf(parts[next], minutes)}` : "Back to part 1";
  return `<nav class="onward" aria-label="Parts"><a href="${name}.html"><span>${way}</span> <strong>${escapeMarkup(title)}</strong> <span>${escapeMarkup(summary)}</span></a></nav>`;
}
