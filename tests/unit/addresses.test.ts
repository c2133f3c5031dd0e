// Every address that the article has had names a place in some part, and the others lead there.
// tests/e2e/addresses.spec.ts opens them.
import { expect, test } from "vitest";
import { attribute, is } from "../../scripts/site/tree.ts";
import { PARTS } from "../../web/article/parts.ts";
import { attributeName } from "../../web/kit/figure/params.ts";
import { elementsOf, figureAt, withId, wordsOf } from "../built-pages.ts";
import addresses from "../fixtures/addresses.json" with { type: "json" };
import { figures, shown } from "./figures.ts";

const pages = Object.fromEntries(PARTS.map((part) => [`${part}.html`, elementsOf(part)]));

/** The elements of the page on which an id that is asked of the first part ends up. */
function pageOf(id) {
  const place = withId(pages["index.html"], id);
  expect(place, id).toBeDefined();
  return pages[is(place, "a") ? attribute(place, "href").replace(`#${id}`, "") : "index.html"];
}

test("every heading and reference is where its address leads", () => {
  for (const [id, text] of Object.entries(addresses.headings)) {
    const heading = withId(pageOf(id), id);
    expect([is(heading, "h2", "h3"), wordsOf(heading)], id).toEqual([true, text]);
  }
  for (const [id, title] of Object.entries(addresses.references))
    expect(wordsOf(withId(pageOf(id), id)), id).toContain(title);
});

test("every part leads to each place that it lacks, so a place may move between any two", () => {
  const { headings, references, figures } = addresses;
  for (const id of [
    ...Object.keys({ ...headings, ...references, ...figures }),
    "exercise-fewest-units",
  ]) {
    for (const [file, elements] of Object.entries(pages)) {
      const place = withId(elements, id);
      expect(place, `${file}#${id}`).toBeDefined();
      if (is(place, "a")) {
        const there = withId(pages[attribute(place, "href").replace(`#${id}`, "")], id);
        expect(is(there, "h2", "h3", "li", "figure", "details"), `${file}#${id}`).toBe(true);
      }
    }
  }
});

test("every figure is where its address leads, and takes its phrases' settings exactly", () => {
  const plain = Object.entries(addresses.figures).map(
    ([id, tag]) => `figure=${tag.slice(3)}&at=${id}`,
  );
  for (const query of [...plain, ...addresses.phrases]) {
    const { name, opening, settings } = figureAt(pageOf(figureAt([], query).at), query);
    expect(opening, query).toBeDefined();
    const params = Object.entries(figures.find((one) => one.name === name).params);
    for (const [key, text] of Object.entries(settings)) {
      const [, param] = params.find(([one]) => attributeName(one) === key) ?? [];
      expect(param?.parse(text).exact, `${key} in ${query}`).toBe(true);
    }
  }
});

test("every phrase about the model still opens on a recording", async () => {
  const lost = [];
  for (const query of addresses.phrases) {
    const { name, opening, settings } = figureAt(pageOf(figureAt([], query).at), query);
    if (!figures.find((one) => one.name === name).shared) continue;
    if ((await shown(name, { ...opening, ...settings })).result.source !== "recorded")
      lost.push(query);
  }
  expect(lost).toEqual([]);
});
