/** The ids that an address may mean, best first: a heading's or reference's, or a figure's. */
function idsIn(hash: string): string[] {
  const link = new URLSearchParams(hash.slice(1));
  const ids = link.has("figure")
    ? [link.get("at"), link.get("figure")]
    : [...link.keys()].slice(0, 1);
  return ids.filter((id) => id !== null);
}

/**
 * Leaves for another part of the article if the address means a place there, and says whether it
 * did. Each page holds a hidden link to every such place, which shows without JavaScript.
 */
export function forward(): boolean {
  const place = idsIn(location.hash)
    .map((id) => document.getElementById(id))
    .find((element) => element !== null);
  const page = place?.closest(".elsewhere") && place.getAttribute("href")?.split("#")[0];
  // Replacing the address lets Back skip it, instead of being sent forward again.
  if (page) location.replace(page + location.search + location.hash);
  return Boolean(page);
}
