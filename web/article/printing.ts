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

/** A closed fold asks for no font, so a sign that only its formulas use would print blank. */
export function loadFoldedFonts(): void {
  const signs = [...document.querySelectorAll(`${FOLDS} .katex-html span:not(:has(*), :empty)`)];
  const kinds = new Map(
    signs.map((sign) => [`${sign.parentElement?.className} ${sign.className}`, sign]),
  );
  for (const sign of kinds.values()) {
    const { fontStyle, fontWeight, fontFamily } = getComputedStyle(sign);
    const [family] = fontFamily.split(",");
    document.fonts.load(`${fontStyle} ${fontWeight} 1em ${family}`).catch(() => {});
  }
}
