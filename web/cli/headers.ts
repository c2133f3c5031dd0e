/** The headers that the site wants from whoever serves it. */

/** Lets an isolated page elsewhere load our scripts, or frame our pages. Any other page can anyway. */
const LENDING = { "Cross-Origin-Resource-Policy": "cross-origin" };

/**
 * Only an isolated page may share memory between the model's threads. Our pages lose nothing by it,
 * since all that they take from other origins comes with CORS.
 */
export const ISOLATION: Record<string, string> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  ...LENDING,
};

/** Netlify and Cloudflare Pages read this file, at the root of what they publish. */
export const HEADERS_FILE = "_headers";

/** It names each of our `paths`, since isolation would break what other pages there embed. */
export function headerRules(paths: readonly string[]): string {
  const rules = new Map<string, object>();
  for (const path of paths) {
    const page = /^([^/]+)\.html$/.exec(path)?.[1];
    if (page) rules.set(`/${path}`, ISOLATION).set(`/${page.replace(/^index$/, "")}`, ISOLATION);
    // Figures on other origins fetch the data and the model.
    else
      rules.set(`/${path.replace(/\/.*/, "/*")}`, {
        ...LENDING,
        "Access-Control-Allow-Origin": "*",
      });
  }
  const lines = [...rules].flatMap(([path, headers]) => [
    path,
    ...Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`),
  ]);
  return `${lines.join("\n")}\n`;
}
