/** Scrolls the page, and stays on target while late fonts and figures move things about. */
const GLIDE_MS = 300;

/** The page's `scroll-padding`, apart from the contents. */
export const MARGIN = 16;

/** Any of these means that the reader has taken over. */
const TAKEOVERS = ["pointerdown", "keydown", "click"];

const root = document.documentElement;

let steering: AbortController | undefined;
let correctCourse: (() => void) | undefined;

export function isSteering(): boolean {
  return steering?.signal.aborted === false;
}

/** Makes up at once for a change of layout that moved the screen's contents down by `shift`. */
export function keepPlace(shift: number): void {
  if (isSteering()) correctCourse?.();
  else if (Math.abs(shift) >= 1) scrollBy(0, Math.round(shift));
}

/** As much of a scroll as the end of the page allows. */
function possible(shift: number): number {
  return Math.min(shift, root.scrollHeight - innerHeight - scrollY);
}

/** How much of the top of the window the contents cover. */
export function covered(): number {
  return parseFloat(getComputedStyle(root).getPropertyValue("--bar")) || 0;
}

function isAtFragment(): boolean {
  const top = document.querySelector(":target")?.getBoundingClientRect().top;
  return top !== undefined && Math.abs(possible(top - covered() - MARGIN)) < MARGIN;
}

/**
 * Scrolls by what `aim` returns, and again at each change of layout until the reader moves. The
 * browser's own smooth scroll would keep to a stale target, or stop short.
 */
export function steer(aim: () => number, { glide = false } = {}): void {
  steering?.abort();
  const own = (steering = new AbortController());
  const { signal } = own;
  const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const arrival = performance.now() + (still ? 0 : GLIDE_MS);
  const loading = document.readyState !== "complete";
  const distance = aim();
  let [y, height] = [scrollY, document.body.offsetHeight];

  /** A wheel, a scroll bar or a search moves the page by more than its layout explains. */
  function readerMoved(): boolean {
    if (Math.abs(scrollY - y) <= Math.abs(document.body.offsetHeight - height) + 1) return false;
    // WebKit goes to the address's fragment even on a reload.
    return !(loading && isAtFragment());
  }
  function correct(): void {
    if (!signal.aborted && readerMoved()) own.abort();
    if (signal.aborted) return;
    height = document.body.offsetHeight;
    // When a font comes, WebKit lays the page out once without its figures, and scrolls to fit that.
    root.style.minHeight = `${height}px`;
    const left = Math.max(0, (arrival - performance.now()) / GLIDE_MS);
    const shift = possible(aim() - distance * left ** 3);
    if (Math.abs(shift) >= 1) scrollTo(scrollX, Math.round(scrollY + shift));
    y = scrollY;
  }
  function step(): void {
    if (performance.now() < arrival) requestAnimationFrame(step);
    correct();
  }

  correctCourse = correct;
  // Firefox's own anchoring can jump by a figure's height as that comes to life.
  root.style.overflowAnchor = "none";
  const layout = new ResizeObserver(correct);
  layout.observe(document.body);
  signal.addEventListener("abort", () => {
    layout.disconnect();
    Object.assign(root.style, { minHeight: "", overflowAnchor: "" });
  });
  addEventListener("scroll", correct, { signal });
  for (const type of TAKEOVERS)
    addEventListener(type, () => own.abort(), { signal, capture: true });
  step();
}
