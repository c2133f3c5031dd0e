/** The headers that the site wants from whoever serves it. */

type Headers = Record<string, string>;

/** Lets an isolated page elsewhere load our scripts, or frame our pages. Any other can anyway. */
const LENDING: Headers = {
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Resource-Policy": "cross-origin",
};

/** Only an isolated page may share memory between the model's threads. */
export const ISOLATION: Headers = { "Cross-Origin-Opener-Policy": "same-origin", ...LENDING };

/** A sandboxed frame's link cannot open an isolated page, so only the model's own pages are. */
export const headersFor = (path: string): Headers =>
  /^\/(model|teach|gallery)\.html$/.test(path) ? ISOLATION : LENDING;

/** Netlify and Cloudflare Pages read this file, at the root of what they publish. */
export const HEADERS_FILE = "_headers";

/** It names each of our `paths`, since these headers would break what other pages there embed. */
export function headerRules(paths: readonly string[]): string {
  const rules = new Map<string, Headers>();
  for (const path of paths) {
    const page = /^([^/]+)\.html$/.exec(path)?.[1];
    const addresses = page ? [path, page.replace(/^index$/, "")] : [path.replace(/\/.*/, "/*")];
    // Figures on other origins fetch the data and the model.
    const cors: Headers = page ? {} : { "Access-Control-Allow-Origin": "*" };
    for (const address of addresses)
      rules.set(`/${address}`, { ...headersFor(`/${path}`), ...cors });
  }
  const lines = [...rules].flatMap(([path, headers]) => [
    path,
    ...Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`),
  ]);
  return `${lines.join("\n")}\n`;
}
