/** Builds the pages' style sheet and fonts, and copies public/. */
import { join } from "node:path";
import { build } from "vite";
import type { Plugin } from "vite";
import { themeStyles } from "../../web/kit/draw/theme.ts";
import type { Figure } from "../../web/kit/figure/figure.ts";
import { ROOT } from "../shell.ts";

function styles(figures: readonly Figure[]): Plugin {
  const own = figures.map(({ name, styles }) => (styles ? `.mm.mm-${name}{${styles}}` : ""));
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
        return code.replace(/,\s*url\([^)]*\.(?:woff|ttf)"?\) format\("\w+"\)/g, "");
      }
      // Prerendered figures have no shadow root, so the page carries their styles.
      return id.endsWith("shell.css") ? code + themeStyles(":is(body,.mm)") + own.join("") : null;
    },
  };
}

export async function buildStyles(outDir: string, figures: readonly Figure[]): Promise<void> {
  await build({
    configFile: false,
    root: join(ROOT, "web", "article"),
    base: "./",
    publicDir: join(ROOT, "public"),
    logLevel: "warn",
    plugins: [styles(figures)],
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
