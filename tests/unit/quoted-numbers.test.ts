// Every number in a phrase's paragraph is held to the figure that the phrase sets.
import { expect, test } from "vitest";
import { attribute, is, isElement } from "../../scripts/site/tree.ts";
import { elementsOf, figureAt, PAGES, wordsOf } from "../built-pages.ts";
import { shown } from "./figures.ts";
import { QUOTES } from "./quotes.ts";

const IN_WORDS = { none: 0, zero: 0, two: 2, "a thousand": 1000, "twenty thousand": 20_000 };
const POWERS = [..."¹²³⁴⁵⁶⁷⁸⁹"].map((digit, i) => [` × 10⁻${digit}`, 10 ** -(i + 1)]);
const UNITS = { "%": 0.01, " million": 1e6, " billion": 1e9, ...Object.fromEntries(POWERS) };
const DIGITS = String.raw`\d+(?:,\d{3})*(?:\.\d+)?`;
const NUMBER = `(${DIGITS}(?:${Object.keys(UNITS).join("|")})?|${Object.keys(IN_WORDS).join("|")})`;

function patternOf(words) {
  return new RegExp(words.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replaceAll("#", NUMBER));
}

/** A written number, and how far from it a value may lie and still round to it. */
function readNumber(text) {
  if (text in IN_WORDS) return { value: IN_WORDS[text], slack: 1e-9 };
  const [, whole, decimals = "", unit] = /^(\d+)(?:\.(\d+))?(.*)$/.exec(text.replaceAll(",", ""));
  // From a thousand up, the prose rounds to two digits or more.
  const zeros = whole.length > 3 ? /0*$/.exec(whole.slice(2))[0].length : 0;
  const scale = UNITS[unit] ?? 1;
  return {
    value: Number(`${whole}.${decimals}`) * scale,
    slack: 0.5 * 10 ** (zeros - decimals.length) * scale,
  };
}

/** Each phrase, with its paragraph and the next. */
function phrasesIn(elements) {
  const isBlock = (node) => is(node, "p", "li", "figcaption");
  return elements
    .filter(({ node }) => is(node, ".phrase"))
    .map(({ node, around }) => {
      const block = around.findLast(isBlock);
      const siblings = block.parentNode.childNodes.filter(isElement);
      const next = siblings[siblings.indexOf(block) + 1];
      return {
        words: wordsOf(node),
        paragraph: wordsOf(block),
        next: isBlock(next) ? wordsOf(next) : "",
        query: attribute(node, "data-sets"),
      };
    });
}

async function settled(elements, { query }) {
  const { name, opening, settings } = figureAt(elements, query);
  const figure = await shown(name, { ...opening, ...settings });
  return {
    ...figure,
    drawn(words) {
      expect(figure.text()).toMatch(patternOf(words));
      return readNumber(patternOf(words).exec(figure.text())[1]).value;
    },
  };
}

function checkQuote([words, read], { paragraph, next }, figure) {
  const quoted = patternOf(words).exec(`${paragraph} ${next}`)?.slice(1);
  expect.soft(quoted, `“${words}” in: ${paragraph}`).toBeDefined();
  if (!quoted || !read) return;
  const values = read(figure);
  expect(values, words).toHaveLength(quoted.length);
  quoted.forEach((text, i) => {
    const { value, slack } = readNumber(text);
    const message = `“${words}” quotes ${text}, and the figure has ${values[i]}`;
    // An exact half, such as 49.25, may round either way, and its difference is inexact.
    expect.soft(Math.abs(values[i] - value), message).toBeLessThanOrEqual(slack * (1 + 1e-12));
  });
}

/** The numbers in a paragraph that none of the quotes accounts for. */
function unaccounted(paragraph, quotes) {
  const left = paragraph.split("");
  for (const [words] of quotes) {
    const found = patternOf(words).exec(paragraph);
    if (found) left.fill(" ", found.index, found.index + found[0].length);
  }
  return left.join("").match(new RegExp(String.raw`(?<!GPT-)${DIGITS}`, "g")) ?? [];
}

for (const name of PAGES) {
  test(`the phrases of ${name}.html quote what their figures show`, async () => {
    const quotes = QUOTES[name] ?? {};
    const elements = elementsOf(name);
    const phrases = phrasesIn(elements);
    expect
      .soft(
        phrases.map(({ words }) => words),
        "Each phrase has its entry in quotes.ts",
      )
      .toEqual(Object.keys(quotes));

    for (const phrase of phrases) {
      const figure = await settled(elements, phrase);
      for (const quote of quotes[phrase.words] ?? []) checkQuote(quote, phrase, figure);
    }

    for (const paragraph of new Set(phrases.map((phrase) => phrase.paragraph))) {
      const own = phrases
        .filter((phrase) => phrase.paragraph === paragraph)
        .flatMap(({ words }) => quotes[words] ?? []);
      expect.soft(unaccounted(paragraph, own), `Unchecked in: ${paragraph}`).toEqual([]);
    }
  });
}
