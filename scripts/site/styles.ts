/** Builds the pages' style sheet and fonts, and copies public/. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";
import { BUILD, ROOT } from "../shell.ts";
import { build, type Plugin } from "vite";
import { themeStyles } from "../../web/kit/draw/theme.ts";
import type { Figure } from "../../web/kit/figure/figure.ts";

const FACES = {
  "serif-400": "@fontsource/source-serif-4/files/source-serif-4-latin-400-normal.woff2",
  "serif-600": "@fontsource/source-serif-4/files/source-serif-4-latin-600-normal.woff2",
  sans: "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2",
};

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
/** Any other character loads the whole face, and the page is laid out again. */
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

/** No formula is set in these. */
const UNUSED_FACES = /@font-face \{[^}]*KaTeX_(?:Fraktur|SansSerif|Script|Typewriter)[^}]*\}/g;

/** Prerendered figures have no shadow root, so the page carries their styles. */
export function posterStyles(figures: readonly Figure[]): string {
  return figures.map(({ name, styles }) => (styles ? `.mm.mm-${name}{${styles}}` : "")).join("");
}

function styles(): Plugin {
  return {
    name: "article-styles",
    enforce: "pre",
    // The entry only lists the sheets, so its script is empty.
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        for (const [name, { type }] of Object.entries(bundle))
          if (type === "chunk") delete bundle[name];
      },
    },
    transform(code, id) {
      // Every browser that runs the engine reads WOFF2.
      if (id.endsWith("katex.css")) {
        return code
          .replace(UNUSED_FACES, "")
          .replace(/,\s*url\([^)]*\.(?:woff|ttf)"?\) format\("\w+"\)/g, "");
      }
      if (!id.endsWith("shell.css")) return null;
      return code + themeStyles(":is(body,.mm)");
    },
  };
}

export async function buildStyles(outDir: string): Promise<void> {
  await cutFonts();
  await build({
    configFile: false,
    root: join(ROOT, "web", "article"),
    base: "./",
    publicDir: join(ROOT, "public"),
    logLevel: "warn",
    plugins: [styles()],
    build: {
      outDir,
      emptyOutDir: false,
      target: "es2022",
      assetsInlineLimit: 0,
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: {
        input: join(ROOT, "web", "article", "styles.ts"),
        output: {
          assetFileNames: ({ names }) =>
            names[0].endsWith(".css") ? "article.css" : "fonts/[name][extname]",
        },
      },
    },
  });
}
