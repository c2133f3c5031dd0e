import { svg, type SVGTemplateResult } from "lit-html";
import { type Box, heading } from "../../kit/draw/axes.ts";
import { dots, label, segment, textWidth } from "../../kit/draw/marks.ts";
import { scaleLog, type Scale } from "../../kit/draw/scales.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { clamp } from "../../kit/figure/params.ts";
import { storeLabel } from "../../kit/stores/params.ts";
import { roughly, significant } from "../../kit/text/format.ts";
import { HEADS_A_LAYER, LAYERS } from "./stored.ts";

const FAINTEST = 0.06;
const SMALL = { fill: colour.muted, size: 12 } as const;

/** What the map colours. Heads are numbered layer by layer. */
export interface HeadMap {
  store: string;
  note: string;
  /** Keys in each head. */
  count: number;
  random: number;
  capacities: readonly number[];
  /** Further capacities that the colour scale must span. */
  others?: readonly number[];
  shipped?: readonly number[];
  open?: number;
}

function colourBar(
  strength: Scale,
  paint: string,
  random: number,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const [lowest, highest] = strength.domain;
  const x = scaleLog(strength.domain, [box.left, box.right]);
  const id = frame.id("capacity");
  const words = `random keys: ${roughly(random)}`;
  const width = textWidth(words, 12);
  // The label of the random keys takes over whichever end of the scale it is near.
  const atRight = x(random) > (box.left + box.right) / 2;
  const wordsX = atRight
    ? clamp(x(random), box.left + width, box.right)
    : clamp(x(random), box.left, box.right - width);
  const y = box.top + 19;
  return svg`<linearGradient id=${id}>
      <stop offset="0" stop-color=${paint} stop-opacity=${FAINTEST}></stop><stop offset="1" stop-color=${paint}></stop>
    </linearGradient>
    <rect x=${box.left} y=${box.top} width=${box.right - box.left} height="7" fill="url(#${id})"></rect>
    ${segment(x(random), box.top - 3, x(random), box.top + 10, { stroke: colour.ink, width: 1.5 })}
    ${label(wordsX, y, words, { anchor: atRight ? "end" : "start", size: 12 })}
    ${atRight ? label(box.left, y, roughly(lowest), SMALL) : label(box.right, y, roughly(highest), { ...SMALL, anchor: "end" })}`;
}

function againstRandom(capacity: number, random: number): string {
  return capacity < random / 2
    ? `random keys hold ${roughly(random / capacity)} times as many`
    : `${significant(capacity / random)} times as many as random keys`;
}

export function placeOf(index: number): { layer: number; head: number } {
  return { layer: Math.floor(index / HEADS_A_LAYER), head: index % HEADS_A_LAYER };
}

export function headMap(map: HeadMap, box: Box, frame: Frame): SVGTemplateResult {
  const { store, random, capacities } = map;
  const all = [...capacities, ...(map.others ?? [])];
  const strength = scaleLog([Math.min(random, ...all), Math.max(random, ...all)], [FAINTEST, 1]);
  const paint = storeColour(store);

  const grid = {
    left: box.left + 38,
    right: box.right - 2,
    top: box.top + 40,
    bottom: box.bottom - 40,
  };
  const width = (grid.right - grid.left) / HEADS_A_LAYER;
  const height = (grid.bottom - grid.top) / LAYERS;
  const middle = ({ layer, head }: ReturnType<typeof placeOf>): [number, number] => [
    grid.left + (head + 0.5) * width,
    grid.top + (layer + 0.5) * height,
  ];

  const open = map.open === undefined ? undefined : placeOf(map.open);
  const cells = capacities.map((capacity, index) => {
    const head = placeOf(index);
    const [x, y] = middle(head);
    const estimate = capacity > map.count ? " (extrapolated)" : "";
    frame.reading({
      x,
      y,
      text: `Layer ${head.layer}, head ${head.head}: ${roughly(capacity)}${estimate}\n${againstRandom(capacity, random)}`,
      ...(open && { choose: head }),
    });
    return svg`<rect x=${(x - width / 2 + 1).toFixed(1)} y=${(y - height / 2 + 1).toFixed(1)}
      width=${(width - 2).toFixed(1)} height=${(height - 2).toFixed(1)} rx="2" fill=${paint} fill-opacity=${strength(capacity).toFixed(2)}></rect>`;
  });

  const shipped = (map.shipped ?? []).map(placeOf).map(middle);
  const [openX, openY] = middle(open ?? placeOf(0));
  const outline = (stroke: string, thickness: number): SVGTemplateResult =>
    svg`<rect x=${openX - width / 2} y=${openY - height / 2} width=${width} height=${height} rx="3"
      fill="none" stroke=${stroke} stroke-width=${thickness}></rect>`;
  const numbers = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
  const name = (chosen: boolean): object =>
    chosen ? { size: 12, bold: true, fill: colour.accent } : SMALL;
  return svg`${heading(box, `${storeLabel(store)} capacity`, map.note)}
    ${label(box.left, grid.top - 10, "Head", SMALL)}
    ${label(box.left + 7, (grid.top + grid.bottom) / 2, "Layer", { ...SMALL, anchor: "middle", rotate: -90 })}
    ${numbers(HEADS_A_LAYER).map((head) => label(middle({ layer: 0, head })[0], grid.top - 10, String(head), { ...name(head === open?.head), anchor: "middle" }))}
    ${numbers(LAYERS).map((layer) => label(grid.left - 5, middle({ layer, head: 0 })[1], String(layer), { ...name(layer === open?.layer), anchor: "end" }))}
    ${cells}
    ${dots(shipped, colour.paper, 4)}${dots(shipped, colour.ink, 2.5)}
    ${open && [outline(colour.paper, 6), outline(colour.accent, 2.5)]}
    ${colourBar(strength, paint, random, { ...grid, left: grid.left + 1, top: grid.bottom + 11 }, frame)}`;
}
