/**
 * Lays out the page a little at a time. first-frame.ts has told the browser to skip what is far
 * from the screen, but in the end every place must have its true position.
 */
const SLICE_MS = 20;
/** A face that came later would have the page laid out twice. */
const FORMULA_FACES = [
  "1em KaTeX_Main",
  "italic 1em KaTeX_Math",
  "1em KaTeX_Size1",
  "1em KaTeX_Size2",
  "1em 'Source Sans 3'",
];
const FONT_PATIENCE_MS = 1500;

const { classList } = document.documentElement;

function pause(ms = 0): Promise<void> {
  return new Promise((resume) => setTimeout(resume, ms));
}

export async function settle(): Promise<void> {
  if (!classList.contains("settling")) return;
  // Formulas and Greek labels off the screen have not asked for their faces yet.
  const faces = document.querySelector(".katex") ? FORMULA_FACES : [];
  const loading = Promise.allSettled(faces.map((face) => document.fonts.load(face, "xβ")));
  await Promise.race([loading, pause(FONT_PATIENCE_MS)]);
  // The root keeps its class, since removing that would restyle the whole page at once.
  let began = performance.now();
  for (const block of document.querySelectorAll(".chapter, .chapter > *")) {
    block.classList.add("settled");
    block.getBoundingClientRect();
    if (performance.now() - began < SLICE_MS) continue;
    await pause();
    began = performance.now();
  }
}
