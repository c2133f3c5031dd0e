/** The figure directly under the title, if the page opens on one. */
export const openingFigure = document.querySelector(
  ".chapter:first-of-type > figure:first-child > [data-article]",
);

/** Holds back what the first screen does not need until its figure is live, or the reader moves on. */
export function afterOpening(): Promise<unknown> {
  if (location.hash || scrollY > 0 || !openingFigure) return Promise.resolve();
  const opening = openingFigure;
  return new Promise((release) => {
    for (const move of ["scroll", "hashchange", "click"])
      addEventListener(move, release, { once: true });
    new MutationObserver((_changes, observer) => {
      if (!opening.matches("[status=ready], [status=error]")) return;
      observer.disconnect();
      // In a later task, since the one that drew the figure is long enough already.
      setTimeout(release);
    }).observe(opening, { attributeFilter: ["status"] });
  });
}
