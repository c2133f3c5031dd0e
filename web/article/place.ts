/** A place in the text. Unlike a scroll offset, it holds when things above it change their height. */
const BLOCKS = "main :is(h1, h2, h3, p, li, figure, summary, table, pre)";

/** Blocks that a script adds or removes cannot mark a place. */
const PASSING = ".poster *, .missing";

export interface Place {
  /** The block is `skip` blocks after the one with this id, or else after the first. */
  id: string;
  skip: number;
  /** Pixels from the top of the window to the top of the block. */
  top: number;
}

function blocks(): Element[] {
  return [...document.querySelectorAll(BLOCKS)].filter((block) => !block.matches(PASSING));
}

/** The first block that starts on screen when the page is scrolled to `y`, or the one that fills it. */
export function placeAt(y: number): Place | undefined {
  let [id, skip] = ["", -1];
  let place: Place | undefined;
  // Measuring inside a chapter that has not been laid out yet would lay it out.
  const passed = new Set<Element | null>(
    [...document.querySelectorAll(".chapter:has(+ .chapter)")].filter(
      (chapter) => chapter.getBoundingClientRect().bottom + scrollY < y,
    ),
  );
  for (const block of blocks()) {
    [id, skip] = block.id ? [block.id, 0] : [id, skip + 1];
    if (passed.has(block.closest(".chapter"))) continue;
    if (block.matches("details:not([open]) > :not(summary), details:not([open]) > * *")) continue;
    const box = block.getBoundingClientRect();
    if (box.height === 0) continue;
    const top = box.top + scrollY - y;
    if (place && top > innerHeight) break;
    place = { id, skip, top };
    if (top >= 0) break;
  }
  return place;
}

/** Gives a function that says how far to scroll to be at `place`. */
export function aimAt({ id, skip, top }: Place): () => number {
  const all = blocks();
  const from = id ? all.findIndex((block) => block.id === id) : 0;
  const block = from < 0 ? undefined : all[from + skip];
  return () => (block ? block.getBoundingClientRect().top - top : 0);
}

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
