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

/** KaTeX's rarer faces, by the classes that use them. Asking for styles would lay out every fold. */
const FACES = {
  ".mathbb, .amsrm": "1em KaTeX_AMS",
  ".mathcal": "1em KaTeX_Caligraphic",
  ".mathbf": "bold 1em KaTeX_Main",
  ".mathit": "italic 1em KaTeX_Main",
  ".small-op, .delimsizing.size1": "1em KaTeX_Size1",
  ".large-op, .delimsizing.size2": "1em KaTeX_Size2",
  ".delimsizing.size3": "1em KaTeX_Size3",
  ".delimsizing.size4": "1em KaTeX_Size4",
};

/** A closed fold asks for no font, so a sign that only its formulas use would print blank. */
export function loadFoldedFonts(): void {
  for (const [classes, face] of Object.entries(FACES))
    if (document.querySelector(classes)) document.fonts.load(face).catch(() => {});
}
