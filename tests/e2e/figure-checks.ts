/** Checks that every-figure.spec.ts makes of each figure, and other tests of a few. */
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import Papa from "papaparse";
import "../../scripts/site/poster.ts";
import { finished } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { attributeName, readValues } from "../../web/kit/figure/params.ts";
import { statedValues } from "../../web/kit/host/provenance.ts";
import { expect } from "./support.ts";

const RELEASED_COLUMNS = JSON.parse(
  await readFile(new URL("../fixtures/csv-columns.json", import.meta.url), "utf8"),
);
export const ARTICLE_FONT = await readFile(
  createRequire(import.meta.url).resolve(
    "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2",
  ),
  "base64",
);

export const parse = (csv) => Papa.parse(String(csv), { header: true, skipEmptyLines: true });

/** Runs in the page: gives a figure's exports at two widths, drawn in the article's narrow font. */
export async function exportsOf(figure, font) {
  const bytes = Uint8Array.from(atob(font), (letter) => letter.charCodeAt(0));
  const face = await new FontFace("Page", bytes, { weight: "200 900" }).load();
  document.fonts.add(face);
  const { style } = figure.parentElement;
  style.fontFamily = 'Page, "DejaVu Sans"';
  const pictures = [];
  for (const width of [358, 900]) {
    style.width = `${width}px`;
    const drawn = () => figure.shadowRoot.querySelector(".drawing")?.viewBox.baseVal.width;
    while (figure.status !== "ready" || drawn() !== width) await new Promise(requestAnimationFrame);
    pictures.push(figure.toSVG());
  }
  style.fontFamily = "";
  return { pictures, csv: figure.toCSV() };
}

/** Runs in a page without that font: the pictures' faults in a wide one, and the last one's legend. */
export function inWideFont([pictures, layoutFaults]) {
  const viewer = document.body.appendChild(document.createElement("div"));
  const root = viewer.attachShadow({ mode: "open" });
  const faults = pictures.flatMap((picture) => {
    root.innerHTML = `<style>* { font-family: "DejaVu Sans" }</style>${picture}`;
    root.querySelector("svg").classList.add("drawing");
    return (0, eval)(layoutFaults)(viewer);
  });
  const words = [...root.querySelectorAll("svg > g + g > text")].map((line) => line.textContent);
  viewer.remove();
  return { faults, words: words.join(" ") };
}

/** The opening settings that apply. Some figures know that only from their result. */
async function openingSettings(figure) {
  const { values } = readValues(figure, () => null);
  const context = { running: false, reset: false, progress() {} };
  const needsData = figure.used ?? figure.idle;
  const data = needsData && (await finished(figure.compute(openEngine(), values, context)));
  return statedValues({ figure, data, values, narrow: false });
}

/** A picture's legend and a table must both name the figure and its opening settings. */
export async function expectProvenance(figure, words, csv) {
  const { name, title, params } = figure;
  expect.soft(words).toContain(title);
  expect.soft(words).not.toMatch(/undefined|null|NaN|: (·|$)/);

  const { data, errors, meta } = parse(csv);
  const released = RELEASED_COLUMNS[name]?.split(",") ?? [];
  expect(errors).toEqual([]);
  expect(meta.renamedHeaders ?? null, "A column is repeated").toBeNull();
  expect(meta.fields.slice(0, released.length)).toEqual(released);
  expect.soft(data.at(-1)).toMatchObject({ figure_title: title, figure_partial: "false" });

  const values = await openingSettings(figure);
  for (const [key, param] of Object.entries(params)) {
    const applies = key in values;
    const label = param.control.kind === "seed" ? "Seed" : param.label;
    if (applies && values[key] !== "") expect.soft(words).toContain(`${label}: `);
    const column = `setting_${attributeName(key).replaceAll("-", "_")}`;
    const cell = data[0][column] ?? `${data[0][`${column}_x`]} ${data[0][`${column}_y`]}`.trim();
    // A list's commas become spaces, but the reader's text is kept exactly.
    const written = (value) =>
      param.control.kind === "text" ? value : param.format(value).replaceAll(",", " ");
    expect.soft(cell, column).toBe(applies ? written(values[key]) : "");
  }
}

/** Runs in the frame: what lies outside it, and the figure's scale. */
export function fitOf(figure) {
  const { innerWidth, innerHeight } = figure.ownerDocument.defaultView;
  const parts = ".stage, .panel, .controls, .message, .sheet, .caption a";
  const outside = [...figure.shadowRoot.querySelectorAll(parts)].filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  });
  return {
    outside: outside.map((part) => part.getAttribute("class") ?? part.localName),
    scale: figure.getBoundingClientRect().width / figure.offsetWidth,
  };
}

export async function resize(page, width, height) {
  await page
    .locator("iframe")
    .evaluate((frame, size) => Object.assign(frame, size), { width, height });
  const html = page.frameLocator("iframe").locator("html");
  await html.evaluate(async (_html, size) => {
    do await new Promise(requestAnimationFrame);
    while (`${innerWidth},${innerHeight}` !== size);
    await new Promise(requestAnimationFrame);
  }, `${width},${height}`);
}

/** Runs in the page: the size on screen of the smallest text, drawn or not, and whether all fits. */
export function legibility(figure) {
  const slide = figure.shadowRoot.querySelector(".mm");
  const { top, bottom, left, right, width } = slide.getBoundingClientRect();
  const hasText = (one) =>
    [...one.childNodes].some((node) => node.data?.trim() && node.nodeType === 3);
  const sizes = [...slide.querySelectorAll("*")]
    .filter((one) => one.checkVisibility() && (hasText(one) || one.matches("input, textarea")))
    // A file's field is invisible, and lies over its button.
    .filter((one) => one.type !== "file")
    .map((one) => parseFloat(getComputedStyle(one).fontSize));
  return {
    smallest: (Math.min(...sizes) * width) / slide.offsetWidth,
    fits: top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth,
  };
}
