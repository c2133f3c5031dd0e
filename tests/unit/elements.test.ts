// Links and embed code must keep working in every later release. docs/elements.json records what
// has been published; `vitest -u` adds to it and never takes away.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { figures } from "../../web/embed/all-figures.ts";
import { attributeName, type Param } from "../../web/kit/figure/params.ts";

type Manifest = Record<string, { attributes: Record<string, string[]>; result: string[] }>;

const FILE = "../../docs/elements.json";
const published: Manifest = JSON.parse(readFileSync(new URL(FILE, import.meta.url), "utf8"));

/** Every choice, or both ends of the range. */
function sampleValues({ control }: Param): string[] {
  const samples = [];
  if (control.kind === "buttons") samples.push(...control.options.map(({ value }) => value));
  if (control.kind === "slider") samples.push(`${control.stops[0]}`, `${control.stops.at(-1)}`);
  return samples;
}

function paramsByAttribute(figure: (typeof figures)[number]) {
  return new Map(
    Object.entries(figure.params).map(([name, param]) => [attributeName(name), param]),
  );
}

function removals(manifest: Manifest): string[] {
  return Object.entries(manifest).flatMap(([tag, { attributes, result }]) => {
    const figure = figures.find(({ name }) => `mm-${name}` === tag);
    if (!figure) return [tag];
    const params = paramsByAttribute(figure);
    const lostAttributes = Object.entries(attributes).flatMap(([name, values]) => {
      const param = params.get(name);
      if (!param) return [`${tag} ${name}`];
      return values
        .filter((value) => !param.parse(value).exact)
        .map((value) => `${tag} ${name}=${value}`);
    });
    const lostFields = result.filter((field) => !(field in figure.fields));
    return [...lostAttributes, ...lostFields.map((field) => `${tag} result.${field}`)];
  });
}

test("no published element, attribute, value or result field has been removed", () => {
  expect(removals(published)).toEqual([]);
});

test("a removal of any kind would be noticed", () => {
  expect(
    removals({
      "mm-gone": { attributes: {}, result: [] },
      "mm-recall-bars": { attributes: { gone: [], store: ["relu2", "gone"] }, result: ["gone"] },
    }),
  ).toEqual([
    "mm-gone",
    "mm-recall-bars gone",
    "mm-recall-bars store=gone",
    "mm-recall-bars result.gone",
  ]);
});

test("the manifest lists everything that this release offers", async () => {
  const union = (before: string[] = [], now: string[]) => [...new Set([...before, ...now])];
  const manifest = structuredClone(published);
  for (const figure of figures) {
    const entry = (manifest[`mm-${figure.name}`] ??= { attributes: {}, result: [] });
    for (const [name, param] of paramsByAttribute(figure)) {
      entry.attributes[name] = union(entry.attributes[name], sampleValues(param));
    }
    entry.result = union(entry.result, Object.keys(figure.fields));
  }
  const oneLinePerList = JSON.stringify(manifest, null, 2).replace(
    /\[\n\s*([^]*?)\n\s*\]/g,
    (_list, items) => `[${items.replace(/\n\s*/g, " ")}]`,
  );
  await expect(`${oneLinePerList}\n`).toMatchFileSnapshot(FILE);
});
