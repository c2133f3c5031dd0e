/** Builds the pages' style sheet and fonts, and copies public/. */
import { join } from "node:path";
import { build, type Plugin } from "vite";
import { themeStyles } from "../../web/kit/draw/theme.ts";
import type { Figure } from "../../web/kit/figure/figure.ts";
import { ROOT } from "../shell.ts";
import { cutFonts } from "./fonts.ts";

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
