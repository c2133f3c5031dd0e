/** What the reader meets first loads first. The rest of the page waits until a figure is live. */
import { articleFigures } from "./figure-code.ts";
import { figureIn } from "./figure-links.ts";

/** How long a screen with no figure at work holds back the rest. */
const QUIET_MS = 2000;

/** What the address names, if anything. */
export function addressedPlace(): Element | null {
  return figureIn(location.hash) ?? document.getElementById(location.hash.slice(1));
}

/** The figure at a place, or else the next one down. */
export function figureFrom(place: Element | null): Element | undefined {
  const precedes = (figure: Element): number =>
    (place?.compareDocumentPosition(figure) ?? 0) & Node.DOCUMENT_POSITION_PRECEDING;
  return articleFigures().find((figure) => !precedes(figure));
}

export function afterOpening(): Promise<void> {
  const figures = articleFigures();
  const any = (selector: string): boolean => figures.some((one) => one.matches(selector));
  return new Promise((resolve) => {
    const release = (): void => {
      statuses.disconnect();
      clearInterval(quiet);
      resolve();
    };
    const statuses = new MutationObserver(() => {
      // In a later task, since the one that drew the figure is long enough already.
      if (any("[status=ready], [status=error]")) setTimeout(release);
    });
    for (const figure of figures) statuses.observe(figure, { attributeFilter: ["status"] });
    const quiet = setInterval(() => {
      if (!any("[status=computing], :has(progress)")) release();
    }, QUIET_MS);
    // Such a reader will soon need places to be true.
    for (const move of ["hashchange", "click"]) addEventListener(move, release, { once: true });
  });
}
