/** Renders a figure's opening state in Node, for no JavaScript, print and the first paint. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { render } from "@lit-labs/ssr";
import { collectResultSync } from "@lit-labs/ssr/lib/render-result.js";
import svgpath from "svgpath";
import { finished } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { draw } from "../../web/kit/figure/drawing.ts";
import type { Figure } from "../../web/kit/figure/figure.ts";
import { escapeMarkup } from "../../web/kit/figure/links.ts";
import { readValues, type AnyValues } from "../../web/kit/figure/params.ts";
import { shell } from "../../web/kit/host/shell.ts";
import { setDataReader } from "../../web/kit/load/data.ts";
import { ROOT } from "../shell.ts";

/** The article's figure widths on a laptop and on a common phone. */
const WIDTHS = [984, 358];
/** What the margins leave of A4. */
const PAPER = 700;

/** HTML's attributes that are on whenever they are present. */
const FLAG = /\s(checked|selected|disabled|hidden|open|multiple|readonly|required)="([^"]*)"/g;

setDataReader(async (path) => new Blob([await readFile(join(ROOT, "public", path))]));

function ignore(): void {
  // Nothing on a poster can be pressed.
}

/** Steps repeat where positions do not, so relative paths compress far better. */
function relative(_attribute: string, path: string): string {
  // Bars and dots pack smaller on half pixels, where a sloping line would wobble.
  const steps = /[LCQ]/i.test(path) ? 10 : 2;
  const rounded = svgpath(path)
    .scale(steps)
    .round(0)
    .scale(1 / steps);
  return ` d="${rounded.rel().round(1).toString()}"`;
}

/** Lit writes `.checked=${false}` as `checked="false"`, which HTML reads as on. */
function settleFlags(markup: string): string {
  return markup.replace(FLAG, (_flag, name: string, value: string) =>
    ["false", "undefined", "null", "0", ""].includes(value) ? "" : ` ${name}`,
  );
}

/** Drops Lit's markers, indentation, and digits that no screen can show. */
function tidy(markup: string): string {
  const shorten = (attribute: string): string =>
    attribute.replace(/\d+\.\d{3,}(?![\de])/g, (number) =>
      String(Number(Number(number).toFixed(Number(number) < 1 ? 3 : 1))),
    );
  return markup
    .replace(/<!--.*?-->|<\?>/gs, "")
    .replace(
      / (?:points|c?[xy][12]?|r[xy]?|width|height|transform|[a-z-]*opacity)="[^"]*"/g,
      shorten,
    )
    .replace(/<textarea.*?<\/textarea>|\s{2,}/gs, (match) => (match.startsWith("<") ? match : " "))
    .replace(/ d="([^"]+)"/g, relative)
    .replace(/" >/g, '">')
    .replace(/><\/(?:path|rect|circle)>/g, "/>")
    .replace(/<(button|input|select|textarea)\b(?![^>]*\sdisabled)/g, "<$1 disabled");
}

function openingData(figure: Figure, values: AnyValues): Promise<unknown> {
  const context = { input: undefined, running: false, reset: false, progress: ignore };
  return finished(figure.compute(openEngine(), values, context));
}

/** A drawing alone, at the paper's width. bulk.ts moves it into a file. */
export async function renderStill(
  figure: Figure,
  settings: Record<string, string>,
): Promise<string> {
  const { values } = readValues(figure, (name) => settings[name]);
  const data = await openingData(figure, values);
  const drawing = tidy(collectResultSync(render(draw(figure, data, values, PAPER).picture)));
  return `<div class="still" data-alt="${escapeMarkup(figure.describe(data, values))}">${drawing}</div>`;
}

export async function renderPoster(figure: Figure, values: AnyValues, id: string): Promise<string> {
  const data = await openingData(figure, values);
  const buttons = { going: false, disabled: true, toggle: ignore, reset: ignore };
  const page = shell(figure, {
    data,
    values,
    opening: values,
    input: undefined,
    offered: undefined,
    computing: false,
    error: undefined,
    set: ignore,
    setInput: ignore,
    offerInput: ignore,
    openFiles: ignore,
    cancel: ignore,
    stage: WIDTHS.map((width) => draw(figure, data, values, width, id).picture),
    description: figure.describe(data, values),
    transport: figure.run
      ? { ...buttons, label: figure.run.label }
      : figure.play && { ...buttons, label: "Play", step: ignore },
  });
  return `<div class="poster">${tidy(settleFlags(collectResultSync(render(page))))}</div>`;
}

/** A poster's path, if it is long enough to be worth sharing. KaTeX's have line breaks. */
const PATH = /<path d="([^"\n]{40,})"([^>]*\/>)/g;
/** Fewer copies than this are probably close together, where compression finds them. */
const FEWEST_COPIES = 12;

/**
 * Writes an outline that a page's posters repeat, such as the cat's, only once.
 * web/article/figure-code.ts copies it back before a poster moves into a shadow root.
 */
export function shareOutlines(html: string): string {
  const copies = new Map<string, number>();
  for (const [, outline] of html.matchAll(PATH))
    copies.set(outline, (copies.get(outline) ?? 0) + 1);
  const shared = [...copies].flatMap(([outline, count]) => (count >= FEWEST_COPIES ? outline : []));
  const paths = shared.map((outline, i) => `<path id="outline-${i}" d="${outline}"/>`);
  const using = html.replace(PATH, (path, outline: string, rest: string) =>
    shared.includes(outline) ? `<use href="#outline-${shared.indexOf(outline)}"${rest}` : path,
  );
  return shared.length > 0 ? `<div hidden><svg>${paths.join("")}</svg></div>${using}` : html;
}
