import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lengthOf } from "../../scripts/site/length.ts";
import { renderPages } from "../../scripts/site/pages.ts";
import { symbol, term } from "../../web/article/glossary.ts";

const glossary = [
  term("gate", "Shuts."),
  term("flood gate", "Opens."),
  symbol("d", "Width."),
  symbol("d_v", "Other."),
];
const EXPLAINED = "## First\n\nA **gate**, a **flood gate**, **$d$** and **$d_v$**.\n\n";

async function render(...texts) {
  const names = ["index", "second"].slice(0, texts.length);
  const pages = texts.map((text, i) => ({
    name: names[i],
    title: "",
    summary: "",
    chapters: [{ file: "a.md", text, numbers: {} }],
  }));
  return (await renderPages(pages, names, { figures: [], references: new Map(), glossary })).map(
    ({ body }) => body,
  );
}

test("a chapter's first use of a term links to its explanation, and every symbol is marked", async () => {
  const [first, second] = await render(
    `${EXPLAINED}The gate again.`,
    "## Next\n\nGates, a gate, a flood\ngate, $d$, $d_v + d^2$.",
  );
  expect(first).not.toContain('class="term"');
  expect(
    [
      ...second.matchAll(/<a class="term" href="index.html#first" aria-describedby="term-(\d)"/g),
    ].map(([, id]) => id),
  ).toEqual(["0", "1", "2"]);
  expect([...second.matchAll(/data-term="(\d)"/g)].map(([, id]) => id)).toEqual(["2", "3", "2"]);
  expect(second).toContain('<p id="term-1"><b>flood gate</b> Opens.</p>');
});

test.each([
  [`A gate.\n\n${EXPLAINED}`, /index: gate is used before it is explained, in “A gate\./],
  [`Take $2d$.\n\n${EXPLAINED}`, /<i>d<\/i> is used before/],
  [`Text.^[A gate.]\n\n${EXPLAINED}`, /gate is used before/],
  [`::: derivation Fold\nA **gate**.\n:::\n\nThe gate.\n\n${EXPLAINED}`, /gate is used before/],
  ["A **gate**.", /flood gate is never explained/],
])("%j fails the build", async (text, message) => {
  await expect(render(text)).rejects.toThrow(message);
});

test("a heading or a link may name a term that is still to come", async () => {
  expect(await render(`## The gate\n\nSee [the gate](#first).\n\n${EXPLAINED}`)).toHaveLength(1);
});

test("words are counted outside captions and folds, and a formula is one", () => {
  const html = `<h2>One two</h2>\n<p>three <span class="katex"><b>a</b> <b>b</b></span> five.</p>\n<figure>no</figure><details>no</details>`;
  expect(lengthOf(html).words).toBe(5);
});

test.each([
  ["index", 3800, 20],
  ["model", 4200, 25],
])("%s.html has at most %d words, and takes %d minutes", async (page, mostWords, mostMinutes) => {
  const html = readFileSync(new URL(`../../dist/site/${page}.html`, import.meta.url), "utf8");
  const { words, minutes } = lengthOf(
    html.match(/<section class="chapter">.*?<\/section>/gs).join("\n"),
  );
  expect(words).toBeGreaterThan(1500);
  expect(words).toBeLessThanOrEqual(mostWords);
  expect(minutes).toBeLessThanOrEqual(mostMinutes);
});
