/** Draws off-screen figures while the page is idle. Printing cannot wait for a computation. */

export interface OffScreenFigure {
  /** Whether it is computing now. */
  busy: () => boolean;
  /** Whether it would print blank, or with old settings. */
  behind: () => boolean;
  catchUp: () => Promise<void>;
}

/** How long every figure must have been idle, so that those on screen come first. */
const QUIET_MS = 2000;

const figures = new Set<OffScreenFigure>();
let timer: ReturnType<typeof setTimeout> | undefined;
let working = false;

async function work(): Promise<void> {
  working = true;
  for (const figure of [...figures]) {
    if ([...figures].some((other) => other.busy())) break;
    if (figures.has(figure) && figure.behind()) await figure.catchUp();
  }
  working = false;
  if ([...figures].some((figure) => figure.behind())) stirred();
}

/** Tells the queue that a figure has changed. */
export function stirred(): void {
  if (working) return;
  clearTimeout(timer);
  timer = setTimeout(() => void work(), QUIET_MS);
}

/** Keeps a figure in the queue until the returned function is called. */
export function drawAhead(figure: OffScreenFigure): () => void {
  figures.add(figure);
  stirred();
  return () => figures.delete(figure);
}
