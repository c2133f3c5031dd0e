/**
 * Lays out the page a little at a time. first-frame.ts has told the browser to skip what is far
 * from the screen, but in the end every place must have its true position.
 */
import { loadFaces } from "./faces.ts";
import { keepPlace } from "./steering.ts";

const SLICE_MS = 20;
/** Browsers lay out skipped blocks by themselves within this many screens. */
const AHEAD = 1.5;
const HIDDEN_FRAME_MS = 100;
const FONT_PATIENCE_MS = 1500;

export const isSettling = document.documentElement.classList.contains("settling");

export function pause(ms = 0): Promise<void> {
  return new Promise((resume) => setTimeout(resume, ms));
}

/** Waits until the page has been painted, unless it is hidden. */
export async function nextFrame(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), pause(HIDDEN_FRAME_MS)]);
  await pause();
}

const waiting = new Map<Element, () => void>();

/** Acts once a chapter's block has been laid out, which may be at once. */
export function whenSettled(block: Element, act: () => void): void {
  if (isSettling && block.matches(".chapter > :not(.settled)")) waiting.set(block, act);
  else act();
}

/** The first block that reaches the screen. */
function blockOnScreen(): Element | undefined {
  const reaches = (block: Element): boolean => block.getBoundingClientRect().bottom > 0;
  return [...([...document.querySelectorAll(".chapter")].find(reaches)?.children ?? [])].find(
    reaches,
  );
}

/** Goes through `blocks` until it has laid out `most` pixels. */
async function layOut(blocks: Element[], most = Infinity): Promise<void> {
  let height = 0;
  const more = (): boolean => blocks.length > 0 && height < most;
  while (more()) {
    await pause();
    const began = performance.now();
    const anchor = blockOnScreen() ?? document.body;
    const { top } = anchor.getBoundingClientRect();
    do {
      const block = blocks.shift() as Element;
      // The root keeps its class, since removing that would restyle the whole page at once.
      for (const one of [block.parentElement, block]) one?.classList.add("settled");
      waiting.get(block)?.();
      waiting.delete(block);
      height += block.getBoundingClientRect().height;
    } while (more() && performance.now() - began < SLICE_MS);
    // Blocks above the screen have changed height, which not every browser makes up for.
    keepPlace(anchor.getBoundingClientRect().top - top);
  }
}

const allBlocks = (): Element[] => [...document.querySelectorAll(".chapter > *")];

/** Lays out what is around a place, so that nothing moves as it comes into view. */
export async function settleAround(place: Element): Promise<void> {
  const blocks = allBlocks();
  const at = blocks.findIndex((block) => block.contains(place));
  if (at < 0 || place.closest(".chapter:first-of-type")) return;
  await layOut(blocks.slice(at), innerHeight);
  const above = blocks.slice(0, at).reverse();
  // Chromium counts a change above a place in its own chapter as a shift, however it is made up for.
  await layOut(above.filter((block) => block.parentElement === blocks[at].parentElement));
  await layOut(above, AHEAD * innerHeight);
  await Promise.race([document.fonts.ready, pause(FONT_PATIENCE_MS)]);
  // A jump in the same frame would count as a layout shift.
  await nextFrame();
}

export async function settle(): Promise<void> {
  // A face that came later would have the page laid out twice.
  const faces = loadFaces();
  if (!isSettling) return;
  await Promise.race([faces, pause(FONT_PATIENCE_MS)]);
  await layOut(allBlocks());
}
