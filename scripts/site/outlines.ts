/** A poster's path, if it is long enough to be worth sharing. KaTeX's have line breaks. */
const PATH = /<path d="([^"\n]{40,})"([^>]*\/>)/g;
/** Fewer copies than this are probably close together, where compression finds them. */
const FEWEST_COPIES = 12;

/**
 * Writes an outline that a page's posters repeat, such as the cat's, only once.
 * web/article/figure-code.ts copies it back before a poster moves into a shadow root.
 */
export function shareOutlines(html: string): string {
  const copies = new Map<string, number>();
  for (const [, outline] of html.matchAll(PATH))
    copies.set(outline, (copies.get(outline) ?? 0) + 1);
  const shared = [...copies].flatMap(([outline, count]) => (count >= FEWEST_COPIES ? outline : []));
  const paths = shared.map((outline, i) => `<path id="outline-${i}" d="${outline}"/>`);
  const using = html.replace(PATH, (path, outline: string, rest: string) =>
    shared.includes(outline) ? `<use href="#outline-${shared.indexOf(outline)}"${rest}` : path,
  );
  return shared.length > 0 ? `<div hidden><svg>${paths.join("")}</svg></div>${using}` : html;
}
