import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe reports on the page, or on the part of it that `within` selects. */
export async function violations(page, { within, only } = {}) {
  await page.evaluate(AXE);
  return page.evaluate(
    async ([within, only]) => {
      const options = { resultTypes: ["violations"], ...(only ? { runOnly: only } : {}) };
      const { violations } = await window.axe.run(within ?? document, options);
      return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target }) => `${id}: ${target.flat().join(" ")}`),
      );
    },
    [within, only],
  );
}
