/** Runs and draws figures in Node, as the build does for their posters. */
import { render } from "@lit-labs/ssr";
import { collectResultSync } from "@lit-labs/ssr/lib/render-result.js";
import { expect } from "vitest";
import "../../scripts/site/poster.ts";
import { is, parse, textOf, walk } from "../../scripts/site/tree.ts";
import { figures } from "../../web/embed/all-figures.ts";
import { finished } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { draw } from "../../web/kit/figure/drawing.ts";
import { resultOf } from "../../web/kit/figure/figure.ts";
import { attributeName, readValues } from "../../web/kit/figure/params.ts";

export { figures };

const computed = new Map();

/** What `<mm-NAME>` shows once it has settled with these attributes. */
export async function shown(name, attributes = {}) {
  const figure = figures.find((one) => one.name === name);
  const { values } = readValues(figure, (key) => attributes[key]?.toString() ?? null);
  const { run = "off" } = values;
  const context = { running: run === "on", reset: run === "reset", progress() {} };
  const matters = Object.entries(values).filter(([key]) => !figure.params[key].drawOnly);
  const key = JSON.stringify([name, matters, run]);
  if (!computed.has(key))
    computed.set(key, finished(figure.compute(openEngine(), values, context)));
  const data = await computed.get(key);
  const markup = (width = 984) =>
    collectResultSync(render(draw(figure, data, values, width).picture)).replace(
      /<!--.*?-->|<\?>/gs,
      "",
    );
  return {
    data,
    result: resultOf(figure, data, values),
    description: figure.describe(data, values),
    setting(attribute) {
      const found = Object.keys(values).find((key) => attributeName(key) === attribute);
      expect(found, `${name} has ${attribute}`).toBeDefined();
      return Number(values[found]);
    },
    markup,
    /** The words of the drawing. */
    text: (width) =>
      [...walk(parse(markup(width)), (one) => is(one, "text"))]
        .flatMap(({ node }) => (is(node, "text") ? textOf(node) : []))
        .join(" ")
        .replace(/\s+/g, " "),
  };
}
