/** The map of the whole model: tokens across, layers up, and in each an attention and an MLP. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Token } from "../../engine/model/language-model.ts";
import type { Box } from "../draw/axes.ts";
import { label, trace } from "../draw/marks.ts";
import { colour, storeColour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { percent, whole } from "../text/format.ts";
import { wordWidth } from "../text/words.ts";
import {
  layOutMap,
  LONGEST_NAME,
  type Column,
  type MapLayout,
  type Part,
  type Place,
} from "./map-layout.ts";
import { lettered, quotedToken, spelled } from "./tokens.ts";

export interface MapContent {
  /** With none, the map is drawn empty. */
  tokens: readonly Token[];
  layers: number;
  /** The bars, as shares from 0 to 1, at `[token * layers + layer]`. Without them there are no readings. */
  shares?: Record<Part, ArrayLike<number>> | undefined;
  /** The share at which a bar is full. The default is 1. */
  full?: number;
  /** Where the figure is looking. */
  focus?: readonly Place[];
}

/** Each part is one of the first part's stores, and has its colour. */
export const PARTS = [
  { part: "attention", side: -1, paint: storeColour("softmax"), fill: storeColour("softmax") },
  {
    part: "mlp",
    side: 1,
    paint: storeColour("swiglu"),
    fill: `var(--mlp-fill, ${storeColour("swiglu")})`,
  },
] as const;

/** A yellow that is dark enough for letters turns muddy over a large area. */
export const MAP_STYLES = `@supports (color: oklch(from currentColor l c h)) {
  --mlp-fill: oklch(from currentColor calc(0.69 + 0.07 * clamp(0, (l - 0.6) * 100, 1)) 0.135 78 / 1);
}`;

const SMALL = { size: 12, fill: colour.muted } as const;
const GUTTER = 24;
/** Under the grid, whether or not names are slanted, so that typing never moves the layers. */
const NAMES_ROOM = 50;
const SHADES = 6;
const SLANT = 45;

const fixed = (value: number): string => value.toFixed(1);

function meanShare(
  shares: ArrayLike<number>,
  { first, count }: Column,
  layer: number,
  layers: number,
): number {
  let sum = 0;
  for (let token = first; token < first + count; token++) sum += shares[token * layers + layer];
  return sum / count;
}

/** Bars of one shade make one path, which keeps a long prompt's map light. */
function bars({ layers, shares, full = 1 }: MapContent, layout: MapLayout): SVGTemplateResult[] {
  const thickness = layout.pitch - Math.min(2, layout.pitch / 5);
  return PARTS.map(({ part, side, fill }) => {
    let slots = "";
    const shades = Array.from({ length: SHADES }, () => "");
    for (const column of [...layout.columns, ...layout.spare]) {
      for (let layer = 0; layer < layers; layer++) {
        const bar = (share: number): string =>
          `M${fixed(column.x)},${fixed(layout.y(layer))}h${fixed(side * share * column.reach)}`;
        slots += bar(1);
        if (!shares || column.count === 0) continue;
        const share = Math.min(1, meanShare(shares[part], column, layer, layers) / full);
        shades[Math.round((SHADES - 1) * share)] += bar(share);
      }
    }
    const shade = (path: string, opacity: number): unknown =>
      path
        ? svg`<path d=${path} stroke=${fill} stroke-opacity=${opacity.toFixed(2)}></path>`
        : nothing;
    return svg`<g fill="none" stroke-width=${fixed(thickness)}>
      ${shade(slots, 0.06)}${shades.map((path, i) => shade(path, 0.3 + (0.7 * i) / (SHADES - 1)))}
    </g>`;
  });
}

function addReadings(
  { tokens, layers, shares }: MapContent,
  layout: MapLayout,
  frame: Frame,
): void {
  if (!shares) return;
  for (let layer = layers - 1; layer >= 0; layer--) {
    for (const column of layout.columns) {
      const { first, count, x, width } = column;
      const where =
        count > 1
          ? `the mean of tokens ${whole(first + 1)} to ${whole(first + count)}`
          : quotedToken(tokens[first]);
      const share = (part: Part): string => percent(meanShare(shares[part], column, layer, layers));
      frame.reading({
        x,
        y: layout.y(layer),
        area: { ...layout.boxOf({ layer }), left: x - width / 2, right: x + width / 2 },
        text: `Layer ${layer}, ${where}\nAttention ${share("attention")}, MLP ${share("mlp")}`,
      });
    }
  }
}

function tokenNames(names: readonly string[], layout: MapLayout, box: Box, size: number): unknown {
  const { grid, columns, squeezed, slanted } = layout;
  const named = columns.filter(({ first }) => first >= squeezed);
  if (!slanted) {
    const chips = named.map(
      ({ first, x, width }) => svg`<rect x=${fixed(x - width / 2 + 1)} y=${grid.bottom + 6}
          width=${fixed(width - 2)} height="24" rx="4" fill=${colour.wash}></rect>
        ${label(x, grid.bottom + 17, lettered(names[first], LONGEST_NAME, size), { anchor: "middle", size })}`,
    );
    const { left, right } = layout.boxOf({});
    const count = `${names.length} ${names.length > 1 ? "tokens" : "token"}`;
    return svg`${chips}${label((left + right) / 2, grid.bottom + 41, count, { ...SMALL, anchor: "middle" })}`;
  }
  const top = grid.bottom + 10;
  const band = named[0].x - named[0].width / 2;
  const words = [
    `${whole(squeezed)} earlier tokens`,
    `${whole(squeezed)} more`,
    `+${squeezed}`,
  ].find((text) => wordWidth(text) < band - grid.left - 8);
  return svg`${named.map(({ first, x }) => {
    const room = Math.SQRT2 * Math.min(x - box.left, box.bottom - top + 6);
    return label(x + 2, top, lettered(names[first], room, 11), {
      anchor: "end",
      size: 11,
      rotate: -SLANT,
    });
  })}
    ${squeezed > 0 ? trace(`M${grid.left + 1},${grid.bottom + 3}v3H${fixed(band - 2)}v-3`) : nothing}
    ${squeezed > 0 && words ? label(grid.left, grid.bottom + 17, words, SMALL) : nothing}`;
}

/** The layers that are numbered on an axis. */
export function layerTicks(layers: number): number[] {
  const last = layers - 1;
  const step = layers > 16 ? 10 : 5;
  const rounds = Array.from({ length: Math.ceil((last - 3) / step) }, (_, i) => step * i);
  return [...new Set([0, ...rounds, last])];
}

function layerNumbers(layers: number, { grid, y }: MapLayout): SVGTemplateResult[] {
  return layerTicks(layers).map((layer) =>
    label(grid.left - 6, y(layer), String(layer), { ...SMALL, anchor: "end" }),
  );
}

export function ring(box: Box): SVGTemplateResult {
  return svg`<rect x=${fixed(box.left - 2)} y=${fixed(box.top - 2)} rx="3" fill="none" stroke=${colour.ink}
    width=${fixed(box.right - box.left + 4)} height=${fixed(box.bottom - box.top + 4)}></rect>`;
}

/**
 * Draws the map in `box`, and the word "Layer" just above it. Each token's stream is a line, with
 * attention on its left and the MLP on its right. `layout` places a figure's own marks.
 */
export function modelMap(
  content: MapContent,
  box: Box,
  frame: Frame,
): { marks: SVGTemplateResult; layout: MapLayout } {
  const { tokens, layers, focus = [] } = content;
  const grid = { ...box, left: box.left + GUTTER, bottom: box.bottom - NAMES_ROOM };
  const names = tokens.length > 0 ? tokens.map(spelled) : Array<string>(8).fill("");
  const size = frame.narrow ? 12 : 14;
  const layout = layOutMap(names, layers, grid, size);
  addReadings(content, layout, frame);
  const streams = layout.columns
    .filter(({ first }) => first >= layout.squeezed)
    .map(({ x }) => `M${fixed(x)},${grid.bottom + 6}V${grid.top}`);
  const marks = svg`${label(box.left, box.top - 12, "Layer", SMALL)}${layerNumbers(layers, layout)}
    ${bars(content, layout)}${trace(streams.join(""), { stroke: tokens.length > 0 ? colour.muted : colour.faint })}
    ${tokens.length > 0 ? tokenNames(names, layout, box, size) : nothing}${focus.map(layout.boxOf).map(ring)}`;
  return { marks, layout };
}

/** Names the two sides of a stream at (x, y). It needs `reach` pixels on each side. */
export function mapKey(x: number, y: number, reach: number, mlp: string): SVGTemplateResult {
  const names = { attention: ["Attention", "softmax"], mlp: ["MLP", mlp] };
  return svg`${PARTS.map(({ part, side, paint, fill }) => {
    const [name, store] = names[part];
    const aside = reach > 180 ? `, a ${store} store` : ` (${store})`;
    const text = svg`<tspan font-weight="600">${name}</tspan>${aside}`;
    return svg`${trace(`M${x},${y}h${side * 14}`, { stroke: fill, width: 8 })}
      ${label(x + side * 20, y, text, { anchor: side < 0 ? "end" : "start", fill: paint, size: 12 })}`;
  })}${trace(`M${x},${y - 8}v16`, { stroke: colour.muted })}`;
}
