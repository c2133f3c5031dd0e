import { expect, test } from "vitest";
import { renderPages } from "../../scripts/site/pages.ts";
import recallBars from "../../web/figures/recall-bars/index.ts";

const library = {
  figures: [recallBars],
  references: new Map([["source", { authors: "Authors", title: "A <title>" }]]),
};

function page(name, text, numbers = {}) {
  return {
    name,
    title: `<${name}>`,
    summary: "",
    chapters: [{ file: "chapter.md", text, numbers }],
  };
}

async function render(text, numbers) {
  return (await renderPages([page("index", text, numbers)], ["index"], library))[0].body;
}

test("parts link into each other, number their own citations, and forward what they lack", async () => {
  const sources = [
    page("aside", "## Apart\n\n[There](#late)"),
    page("second", "## Late\n\n[Back](#early) [@source]"),
    page("index", "## Early\n\n[Here](#early), [on](#late)"),
  ];
  const [first, second, aside] = await renderPages(sources, ["index", "second"], library);
  expect(first.body).toContain('<a href="#early">Here</a>, <a href="second.html#late">on</a>');
  expect(first.body).toContain('<a id="ref-source" href="second.html#ref-source">');
  expect(first.body).toMatch(/<a href="second.html"><span>Next.*&lt;second&gt;/);
  expect(first.body).not.toMatch(/apart|<li id="ref/);
  expect(second.body).toContain('<a href="index.html#early">Back</a>');
  expect(second.body).toContain('<li id="ref-source">');
  expect(second.kicker).toContain("Part 2");
  expect(aside.body).toContain('<a href="second.html#late">There</a>');
  expect(aside.body).not.toContain("onward");
});

test("a chapter gets its numbers, formulas, notes, citations and prerendered figure", async () => {
  const html = await render(
    `It holds {{held}} [@source], or $\\key{k}$.^[A note.] [More](set:recall-bars?dim=8)

::: figure recall-bars memories="5"
A caption.
:::`,
    { held: "65" },
  );
  expect(html).toContain("It holds 65");
  expect(html).toContain("<mi>k</mi>");
  expect(html).toMatch(/role="note">.*A note\./);
  expect(html).toContain("<cite>A &lt;title&gt;</cite>");
  expect(html).toContain(
    'data-sets="figure=recall-bars&amp;store=outer-product&amp;memories=5&amp;dim=8&amp;',
  );
  expect(html.match(/5 memories, one bar each/g)).toHaveLength(2);
});

test.each([
  ["$\\fraq{1}{2}$", /chapter\.md.*\\fraq/],
  ["An open $formula", /not well formed/],
  ["[@nobody]", /no reference "nobody"/],
  ["{{missing}}", /No number "missing"/],
  ["{{broken}}", /"broken" is NaN/],
  ["::: figure recall-bar\n:::", /no figure "recall-bar"/],
  ['::: figure recall-bars dims="8"\n:::', /no attribute "dims"/],
  ['::: figure recall-bars dim="1"\n:::', /dim must be/],
  ["::: figure recall-bars\n:::\n::: figure recall-bars\n:::", /its own id/],
  ["[it](set:recall-bars?dim=8)", /not on the page/],
  ["[it](#nowhere)", /#nowhere/],
])("%j fails the build", async (text, message) => {
  await expect(render(text, { broken: "NaN" })).rejects.toThrow(message);
});
