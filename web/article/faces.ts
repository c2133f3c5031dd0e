/** The faces that text asks for only once it is laid out, by what uses them. */
const FACES = {
  ".katex": "1em KaTeX_Main",
  ".mathnormal": "italic 1em KaTeX_Math",
  ".mathbb, .amsrm": "1em KaTeX_AMS",
  ".mathcal": "1em KaTeX_Caligraphic",
  ".mathbf": "bold 1em KaTeX_Main",
  ".mathit": "italic 1em KaTeX_Main",
  ".small-op, .delimsizing.size1": "1em KaTeX_Size1",
  ".large-op, .delimsizing.size2": "1em KaTeX_Size2",
  ".delimsizing.size3": "1em KaTeX_Size3",
  ".delimsizing.size4": "1em KaTeX_Size4",
  em: "italic 1em 'Source Serif 4'",
  figure: "1em 'Source Sans 3'",
};

/** A closed fold asks for no font, so a sign that only its formulas use would print blank. */
export function loadFaces(): Promise<unknown> {
  const used = Object.entries(FACES).filter(([selector]) => document.querySelector(selector));
  // The figures' Greek letters have a file of their own.
  return Promise.allSettled(used.map(([, face]) => document.fonts.load(face, "xβ")));
}
