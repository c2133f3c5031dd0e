/** Text for exports, which open where the page's font is missing. */

/** Faces of one width, found almost everywhere. Every view leaves room for them. */
export const COMMON_FONT = 'Arial, "Liberation Sans", Helvetica, sans-serif';

export interface Lettering {
  font: string;
  /** The length that each label must keep, in whatever font it is drawn. */
  lengths: Map<Element, number>;
}

function lengthOf(text: SVGTextElement): number {
  const gaps = [...text.querySelectorAll("[dx]")].map((span) => Number(span.getAttribute("dx")));
  return gaps.reduce((sum, gap) => sum + gap, text.getComputedTextLength());
}

/** The page's font and its labels' lengths, unless the common font needs less room. */
export function letteringOf(drawing: SVGSVGElement): Lettering {
  const texts = [...drawing.querySelectorAll("text")];
  const measure = (): Map<Element, number> => new Map(texts.map((text) => [text, lengthOf(text)]));
  const total = (lengths: Map<Element, number>): number =>
    [...lengths.values()].reduce((sum, length) => sum + length, 0);
  const seen = measure();
  drawing.setAttribute("font-family", COMMON_FONT);
  const common = measure();
  drawing.removeAttribute("font-family");
  if (total(common) < total(seen)) return { font: COMMON_FONT, lengths: common };
  // Some editors ignore a label's length, and a system's default face may be very wide.
  const named = getComputedStyle(drawing)
    .fontFamily.split(/, */)
    .filter((family) => !/^(system-ui|(ui-)?sans-serif)$/.test(family));
  return { font: [...named, COMMON_FONT].join(", "), lengths: seen };
}

export interface Line {
  text: string;
  length: number;
}

/** Joins phrases into lines no longer than `width`. Only a phrase too long for a line is broken. */
export function setLines(phrases: string[], width: number, font: string): Line[] {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.font = font;
  const measure = (text: string): number => context?.measureText(text).width ?? 0;
  const lines: string[] = [];
  const add = (piece: string, gap: string): void => {
    const joined = `${lines.at(-1)}${gap}${piece}`;
    if (lines.length > 0 && measure(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(piece);
  };
  for (const phrase of phrases) {
    for (const piece of measure(phrase) > width ? phrase.split(" ") : [phrase]) {
      // Some scripts have no spaces to break at.
      const parts = measure(piece) > width ? [...piece] : [piece];
      parts.forEach((part, i) => add(part, i > 0 ? "" : " "));
    }
  }
  return lines.map((text) => ({ text, length: Math.min(width, measure(text)) }));
}
