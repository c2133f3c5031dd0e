/** Every phrase is clicked, and every number in its paragraph is held to the figure that it sets. */
import { PAGES } from "./pages.ts";
import { QUOTES } from "./quotes.ts";
import { expect, resultOf, test } from "./support.ts";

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

/** Runs in the page: each phrase, with its paragraph and the next, as the eye reads them. */
function readPhrases(links) {
  const plain = (element) => {
    if (!element?.matches("a, p, li, figcaption")) return "";
    const copy = element.cloneNode(true);
    for (const part of copy.querySelectorAll(".katex-html, .note-mark, .citation")) part.remove();
    return copy.textContent
      .replace(/[\u2061\u200b]/g, "")
      .replace(/\s+/g, " ")
      .trim();
  };
  return links.map((link) => {
    const block = link.closest("p, li, figcaption");
    const next = plain(block.nextElementSibling);
    return { words: plain(link), paragraph: plain(block), next, hash: link.hash };
  });
}

function figureOf(page, { hash }) {
  const state = new URLSearchParams(hash.slice(1));
  return page.locator(`figure#${state.get("at") ?? state.get("figure")} > [data-article]`);
}

async function settled(figure) {
  await expect(figure.locator(".menu button")).toBeAttached();
  const result = await resultOf(figure);
  const text = (await figure.locator(".drawing text").allTextContents()).join(" ");
  const attributes = await figure.evaluate(({ attributes }) =>
    Object.fromEntries([...attributes].map(({ name, value }) => [name, value])),
  );
  return {
    result,
    setting: (name) => Number(attributes[name]),
    drawn(words) {
      expect(text).toMatch(patternOf(words));
      return readNumber(patternOf(words).exec(text)[1]).value;
    },
  };
}

function checkQuote([words, shown], { paragraph, next }, figure) {
  const quoted = patternOf(words).exec(`${paragraph} ${next}`)?.slice(1);
  expect.soft(quoted, `“${words}” in: ${paragraph}`).toBeDefined();
  if (!quoted || !shown) return;
  const values = shown(figure);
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

test.use({ reducedMotion: "reduce" });

for (const name of PAGES) {
  test(`the phrases of ${name}.html quote what their figures show`, async ({ page, site }) => {
    const quotes = QUOTES[name] ?? {};
    await page.goto(`${site}/${name}.html`);
    await page.locator(".derivation").evaluateAll((all) => all.forEach((one) => (one.open = true)));
    const links = page.locator("a.phrase");
    const phrases = await links.evaluateAll(readPhrases);
    expect
      .soft(
        phrases.map(({ words }) => words),
        "Each phrase has its entry in quotes.ts",
      )
      .toEqual(Object.keys(quotes));

    for (const [i, phrase] of phrases.entries()) {
      await links.nth(i).click();
      const shown = await settled(figureOf(page, phrase));
      for (const quote of quotes[phrase.words] ?? []) checkQuote(quote, phrase, shown);
    }

    for (const paragraph of new Set(phrases.map((phrase) => phrase.paragraph))) {
      const own = phrases
        .filter((phrase) => phrase.paragraph === paragraph)
        .flatMap(({ words }) => quotes[words] ?? []);
      expect.soft(unaccounted(paragraph, own), `Unchecked in: ${paragraph}`).toEqual([]);
    }
  });
}
