/** Paper shows what is in every fold, and cannot wait for anything to load. */

const FOLDS = ".chapter details:not([open], .poster *)";

/** For browsers that lack `::details-content`, by which print.css does the same. */
export function unfoldForPrint(): void {
  if (CSS.supports("selector(::details-content)")) return;
  addEventListener("beforeprint", () => {
    const folded = [...document.querySelectorAll<HTMLDetailsElement>(FOLDS)];
    for (const details of folded) details.open = true;
    addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), {
      once: true,
    });
  });
}
