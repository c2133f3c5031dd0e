/** The top of a figure: whether it is live, where in the model it looks, and what it found. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../draw/axes.ts";
import { label, trace } from "../draw/marks.ts";
import { paragraph } from "../draw/paragraph.ts";
import { colour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { fitted, wordWidth } from "../text/words.ts";
import type { Refusal } from "./answer.ts";
import type { Place } from "./map-layout.ts";
import { PARTS } from "./map.ts";
import { pageModel } from "./page-model.ts";
import { RECORDED_MODEL } from "./recorded-models.ts";

const SOURCES = { live: "Live run", recorded: "Recorded run" } as const;

/** It names the model once the page has two: the recorded one, and another that is live. */
export function runName(source: keyof typeof SOURCES, recorded = RECORDED_MODEL): string {
  const other = pageModel.otherName;
  if (!other && recorded === RECORDED_MODEL) return SOURCES[source];
  return `${SOURCES[source]} of ${fitted(source === "live" && other ? other : recorded, 110)}`;
}

const LOCATOR = { wide: 96, narrow: 56, height: 60, columns: 8 };

export interface Locator {
  tokens: number;
  layers: number;
  focus: Place & Required<Pick<Place, "part">>;
}

/** The model's map in miniature, with the focus filled in and ringed. */
function locator({ tokens, layers, focus }: Locator, width: number): SVGTemplateResult {
  const columns = Math.min(tokens, LOCATOR.columns);
  const [pitch, step] = [LOCATOR.height / layers, width / columns];
  const reach = step / 2 - 0.75;
  const { layer = [0, layers - 1], token, part } = focus;
  const [low, high] = typeof layer === "number" ? [layer, layer] : layer;
  const chosen =
    token === undefined ? undefined : Math.round((token * (columns - 1)) / Math.max(1, tokens - 1));
  const x = (column: number): number => 3 + (column + 0.5) * step;
  const y = (level: number): number => 3 + LOCATOR.height - level * pitch;
  const all = Array.from({ length: columns }, (_, column) => column);
  const strips = (some: number[], side: number, from: number, to: number): string =>
    some.map((column) => `M${x(column) + (side * reach) / 2},${y(from)}V${y(to)}`).join("");
  const marks = PARTS.map(({ part: own, side, fill }) => {
    const stroke = { stroke: fill, width: Number(reach.toFixed(1)) };
    const lit = strips(chosen === undefined ? all : [chosen], side, low - 0.5, high + 1.5);
    return svg`${trace(strips(all, side, 0, layers), { ...stroke, opacity: 0.16 })}${own === part ? trace(lit, stroke) : nothing}`;
  });
  const [left, right] = [x(chosen ?? 0) - step / 2, x(chosen ?? columns - 1) + step / 2];
  return svg`${marks}<rect x=${left - 1} y=${y(high + 1) - 3} width=${right - left + 2}
    height=${(high + 1 - low) * pitch + 6} rx="2" fill="none" stroke=${colour.ink}></rect>`;
}

export interface Banner {
  source: keyof typeof SOURCES;
  /** The model that was recorded, if not the usual one. */
  of?: string;
  /** Where the figure looks, in words and on the map. */
  where: string;
  map?: Locator;
  /** What it found, in a sentence or two. */
  finding: string;
  /** Whether that is a reason to distrust the picture. */
  warns?: boolean;
}

export function bannerHeight({ narrow }: Frame): number {
  return narrow ? 86 : 76;
}

export function banner(
  { source, of, where, map, finding, warns }: Banner,
  frame: Frame,
): SVGTemplateResult {
  const { width, narrow } = frame;
  const mapWidth = narrow ? LOCATOR.narrow : LOCATOR.wide;
  const left = map ? mapWidth + (narrow ? 14 : 20) : 0;
  const size = narrow ? 12 : 15;
  const name = runName(source, of);
  const aside = { size: 12, fill: colour.muted };
  const top = narrow ? 19 : 22;
  const room = width - left - wordWidth(name, 13);
  const place =
    wordWidth(where) < 1.1 * room
      ? label(width, 9, fitted(where, width), { ...aside, anchor: "end" })
      : nothing;
  const box = { left, right: width, top, bottom: bannerHeight(frame) };
  return svg`${map ? locator(map, mapWidth) : nothing}${label(left, 9, name, { bold: true, size: 13 })}${place}
    ${paragraph(finding, box, { size, fill: warns ? colour.target : colour.ink })}`;
}

export function explanation({ problem, remedy }: Refusal, box: Box): SVGTemplateResult {
  const lines = wordWidth(problem, 16) > box.right - box.left ? 2 : 1;
  return svg`${paragraph(problem, { ...box, bottom: box.top + 21 * lines + 2 }, { size: 16, bold: true })}
    ${paragraph(remedy, { ...box, top: box.top + 21 * lines + 6 }, { size: 14, fill: colour.muted })}`;
}

/** The whole drawing of a figure that has no run to show. */
export function refusalView(refusal: Refusal, { width, height, narrow }: Frame): SVGTemplateResult {
  const margin = narrow ? 16 : Math.max(32, (width - 520) / 2);
  return svg`<rect width=${width} height=${height} rx="6" fill=${colour.wash}></rect>
    ${explanation(refusal, { left: margin, right: width - margin, top: narrow ? 32 : 0.36 * height, bottom: height })}`;
}
