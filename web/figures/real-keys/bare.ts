/** What the figure shows when the script has come without its data: one map, which it carries. */
import { svg, type SVGTemplateResult } from "lit-html";
import { label, wrap } from "../../kit/draw/marks.ts";
import type { Table } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import bare from "./bare.json" with { type: "json" };
import { headMap, placeOf } from "./head-map.ts";
import { DATA_FOLDER } from "./stored.ts";

export const BARE_WORDS = `Could not load ${DATA_FOLDER} from beside matrix-memory.js, so this is only the map for softmax on centred keys.`;

/** No setting changes this map, so the controls go. They keep their room, and nothing shifts. */
export const BARE_STYLES = `&:has(.bare) :is(.controls > :not(.extras), .more) { visibility: hidden; }`;

export function bareView(frame: Frame): SVGTemplateResult {
  const lines = wrap(BARE_WORDS, frame.width);
  const top = 18 * lines.length + 14;
  const right = Math.min(frame.width, frame.height - top);
  const box = { left: 0, right, top, bottom: Math.min(frame.height, top + right + 42) };
  return svg`<g class="bare">${lines.map((line, i) => label(0, 10 + 18 * i, line))}</g>
    ${headMap({ ...bare, store: "softmax", note: "stored" }, box, frame)}`;
}

export function bareRows(): Table["rows"] {
  return bare.capacities.map((capacity, index) => {
    const { layer, head } = placeOf(index);
    const extrapolated = capacity > bare.count;
    return [layer, head, "centred", "softmax", null, capacity, extrapolated, bare.random, "stored"];
  });
}
