/** Cuts the common characters out of the faces that the first screen waits for. See fonts.css. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";
import { BUILD, ROOT } from "../shell.ts";

const FACES = {
  "serif-400": "@fontsource/source-serif-4/files/source-serif-4-latin-400-normal.woff2",
  "serif-600": "@fontsource/source-serif-4/files/source-serif-4-latin-600-normal.woff2",
  sans: "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2",
};

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
/** Any other brings in the whole face, and has the page laid out again. */
const COMMON = `${ASCII}\u00a0°²³·×÷–’“”…−`;
/** Labels and the names in references. */
const SANS = `${COMMON}•‹›áçóü`;

export async function cutFonts(): Promise<void> {
  mkdirSync(join(BUILD, "fonts"), { recursive: true });
  for (const [name, file] of Object.entries(FACES)) {
    const options = {
      targetFormat: "woff2",
      keepFeatures: ["kern", "liga", "lnum", "tnum"],
      noHinting: true,
      ...(name === "sans" ? { variationAxes: { wght: { min: 400, max: 600, default: 400 } } } : {}),
    } as const;
    const whole = readFileSync(join(ROOT, "node_modules", file));
    writeFileSync(
      join(BUILD, "fonts", `${name}.woff2`),
      await subsetFont(whole, name === "sans" ? SANS : COMMON, options),
    );
  }
}
