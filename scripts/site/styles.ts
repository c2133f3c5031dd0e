/** Builds the pages' style sheet and fonts, and copies public/. */
import { dirname, join, relative } from "node:path";
import { ROOT } from "../shell.ts";
import { build, type Plugin } from "vite";
import { themeStyles } from "../../web/kit/draw/theme.ts";
import type { Figure } from "../../web/kit/figure/figure.ts";
import { cutFonts, FONTS } from "./fonts.ts";

/** No formula is set in these. */
const UNUSED_FACES = /@font-face \{[^}]*KaTeX_(?:Fraktur|SansSerif|Script|Typewriter)[^}]*\}/g;

/** Prerendered figures have no shadow root, so the page carries their styles. */
export function posterStyles(figures: readonly Figure[]): string {
  return figures.map(({ name, styles }) => (styles ? `.mm.mm-${name}{${styles}}` : "")).join("");
}

/** Most of KaTeX's rules are for sizes and constructs that no formula here has. */
function withoutUnusedRules(css: string, html: string): string {
  const used = new Set(
    [...html.matchAll(/ class="([^"]*)"/g)].flatMap(([, all]) => all.split(" ")),
  );
  const applies = (selector: string): boolean =>
    [...selector.matchAll(/\.([\w-]+)/g)].every(([, name]) => used.has(name));
  return css.replace(/^(\.katex[^{]*)(\{[^}]*\})/gm, (_rule, selectors: string, block: string) => {
    const kept = selectors.split(",").filter(applies);
    return kept.length > 0 ? kept.join() + block : "";
  });
}

function styles(html: string): Plugin {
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
        return withoutUnusedRules(code, html)
          .replace(UNUSED_FACES, "")
          .replace(/,\s*url\([^)]*\.(?:woff|ttf)"?\) format\("\w+"\)/g, "")
          .replaceAll("url(fonts/", `url(${relative(dirname(id), FONTS)}/`);
      }
      if (!id.endsWith("shell.css")) return null;
      return code + themeStyles(":is(body,.mm)");
    },
  };
}

/** `html` is that of all the pages. */
export async function buildStyles(outDir: string, html: string): Promise<void> {
  await cutFonts(html);
  await build({
    configFile: false,
    root: join(ROOT, "web", "article"),
    base: "./",
    publicDir: join(ROOT, "public"),
    logLevel: "warn",
    plugins: [styles(html)],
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
