/** Cuts the fonts down to the characters that the pages use, into build/fonts. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";
import { BUILD, ROOT } from "../shell.ts";
import { is, parse, textOf, walk, type Element } from "./tree.ts";

export const FONTS = join(BUILD, "fonts");

const SERIF = "@fontsource/source-serif-4/files/source-serif-4-latin";
const SANS = "@fontsource-variable/source-sans-3/files/source-sans-3";
const KATEX = "katex/dist/fonts";

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
/** Any other character loads the whole face, and the page is laid out again. */
const COMMON = `${ASCII}\u00a0°²³·×÷–’“”…−`;

const FACES: Record<string, [file: string, characters: string]> = {
  "serif-400": [`${SERIF}-400-normal.woff2`, COMMON],
  "serif-600": [`${SERIF}-600-normal.woff2`, COMMON],
  "serif-italic": [`${SERIF}-400-italic.woff2`, COMMON],
  // Labels and the names in references.
  sans: [`${SANS}-latin-wght-normal.woff2`, `${COMMON}¶•‹›áçóü`],
  // The figures' symbols, as fonts.css lists them.
  "sans-greek": [`${SANS}-greek-wght-normal.woff2`, "αβγδεζηθικλμνξοπρςστ"],
};

async function cut(name: string, file: string, characters: string): Promise<void> {
  const options = {
    targetFormat: "woff2",
    keepFeatures: ["kern", "liga", "lnum", "tnum"],
    noHinting: true,
    ...(file.includes("wght") && { variationAxes: { wght: { min: 400, max: 600, default: 400 } } }),
  } as const;
  const whole = readFileSync(join(ROOT, "node_modules", file));
  writeFileSync(join(FONTS, name), await subsetFont(whole, characters, options));
}

/** Every formula is typeset by the build, so no other character can be asked of their fonts. */
function charactersInFormulas(html: string): string {
  const typeset = (node: Element): boolean => is(node, ".katex-html");
  const formulas = [...walk(parse(html), typeset)].filter(({ node }) => is(node, ".katex-html"));
  return [...new Set(` ${formulas.map(({ node }) => textOf(node)).join("")}`)].join("");
}

/** `html` is that of all the pages. */
export async function cutFonts(html: string): Promise<void> {
  mkdirSync(FONTS, { recursive: true });
  for (const [name, [file, characters]] of Object.entries(FACES))
    await cut(`${name}.woff2`, file, characters);
  const characters = charactersInFormulas(html);
  for (const name of readdirSync(join(ROOT, "node_modules", KATEX)))
    if (name.endsWith(".woff2")) await cut(name, `${KATEX}/${name}`, characters);
}
