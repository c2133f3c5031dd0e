/** Other people's pages, for the tests of embedding. */
import { join } from "node:path";
import sirv from "sirv";
import { measure } from "../../web/api/measure.ts";
import { listen, test as base } from "./support.ts";

export { expect, resultOf } from "./support.ts";

/** The figure that the README's two lines show. */
export const BARS = `<mm-recall-bars store="relu2" memories="3000"></mm-recall-bars>`;

/** The ratio that recall-bars must show, measured in Node. */
export async function ratioInNode({ store = "relu2", memories = 3000, seed = 0 } = {}) {
  const [point] = await measure({ stores: [store], dim: 64, memories: [memories], seed });
  return point.ratio;
}

/** A policy that allows the script and nothing else. */
export function policy(site, { wasm = true, extra = "" } = {}) {
  const script = `${site}${wasm ? " 'wasm-unsafe-eval'" : ""}`;
  return { "content-security-policy": `default-src 'none'; script-src ${script}; ${extra}` };
}

export const test = base.extend({
  /** `await serve(handler)` gives an origin that lasts as long as the test. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (handler) => {
      servers.push(await listen(handler));
      return servers.at(-1).origin;
    });
    for (const server of servers) server.close();
  },

  /** `await serveFolder(folder, "/blog")` gives the address at which that folder is served. */
  serveFolder: ({ serve }, use) =>
    use(async (folder, prefix = "", options = {}) => {
      const files = sirv(join(folder), { dev: true, ...options });
      const origin = await serve((request, response) => {
        if (!request.url.startsWith(`${prefix}/`)) return response.writeHead(404).end();
        request.url = request.url.slice(prefix.length);
        files(request, response);
      });
      return origin + prefix;
    }),

  /** `await host(body)` gives the address of a page that loads the script from another origin. */
  host: ({ serve, site }, use) =>
    use((body, { headers = {}, scripts = 1 } = {}) =>
      serve((_request, response) => {
        response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...headers });
        const script = `<script src="${site}/matrix-memory.js" defer></script>`;
        response.end(
          `<!doctype html><html lang="en"><title>A blog</title>${script.repeat(scripts)}${body}`,
        );
      }),
    ),

  /** Fails any test in which the page throws. */
  pageErrors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      await use(errors);
      base.expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});
