import { svg, type SVGTemplateResult } from "lit-html";
import { type Box, heading } from "../../kit/draw/axes.ts";
import { label, wrap } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { capacityChart, TREATMENTS, type Treatment } from "../../kit/report/capacities.ts";
import { closestPairsChart } from "../../kit/report/closest-pairs.ts";
import { histogramChart } from "../../kit/report/histogram.ts";
import { spectrumChart } from "../../kit/report/spectrum.ts";
import { MAIN_STORES, storeLabel } from "../../kit/stores/params.ts";
import { headMap } from "./head-map.ts";
import type { OpenHead } from "./open-head.ts";
import { DATA_FOLDER } from "./stored.ts";
import { habitInWords, positionInWords, sourceInWords, tellingPairs, tokenLabel } from "./words.ts";
import bare from "./bare.json" with { type: "json" };

export const HEIGHT = { wide: 584, narrow: 520 };

export const WIDE_MAP_BOTTOM = 396;
const NARROW_MAP_BOTTOM = 278;
const TITLE_HEIGHT = 56;
const GUTTER = 36;

export type Chart = "capacity" | "similarity" | "spectrum" | "pairs";

export interface Choices {
  store: string;
  treatment: Treatment;
  chart: Chart;
  show: "all" | "one";
}

/** One scale serves all three treatments, so that they compare. */
function storedMap(
  { summary, head: open }: OpenHead,
  { store, treatment }: Choices,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { heads, count } = summary;
  const column = summary.stores.indexOf(store);
  if (column < 0) return heading(box, `No stored capacities for ${storeLabel(store)}`);
  const under = (name: Treatment): number[] => heads.map((head) => head[name].capacities[column]);
  const map = {
    store,
    note: "stored; • opens live",
    count,
    random: summary.randomCapacities[column],
    capacities: under(treatment),
    others: TREATMENTS.flatMap(({ value }) => under(value)),
    shipped: heads.flatMap(({ shipped }, index) => (shipped ? [index] : [])),
    open: heads.indexOf(open),
  };
  return headMap(map, box, frame);
}

function title(open: OpenHead, box: Box): SVGTemplateResult {
  const { head } = open;
  const style = { fill: colour.muted, size: 12 };
  return svg`${heading(box, `Layer ${head.layer}, head ${head.head}`, sourceInWords(open))}
    ${label(box.left, box.top + 26, habitInWords(head), style)}
    ${label(box.left, box.top + 42, positionInWords(head), style)}`;
}

function missingDetails({ head }: OpenHead, box: Box): SVGTemplateResult {
  const words = `Could not load ${DATA_FOLDER}/layer-${head.layer}.json from beside matrix-memory.js, so only capacities are shown.`;
  const lines = wrap(words, box.right - box.left);
  return svg`${lines.map((line, i) => label(box.left, box.top + 20 + 18 * i, line, { fill: colour.muted }))}`;
}

function chart(
  open: OpenHead,
  { chart, store, treatment }: Choices,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  if (chart === "capacity") {
    const stores = frame.narrow ? [...MAIN_STORES, store] : undefined;
    return capacityChart(open.capacities, { treatment, stores, chosen: store }, box, frame);
  }
  const detail = open.details?.[treatment];
  if (!detail) return missingDetails(open, box);
  if (chart === "similarity") return histogramChart(detail, box, frame);
  if (chart === "spectrum") return spectrumChart(detail, box, frame);
  const pairs = tellingPairs(detail.closestPairs, open.summary.passageTokens);
  return closestPairsChart(pairs, (row) => tokenLabel(open, row), box, frame, "position");
}

/** A phone shows one chart at a time, so that the map and its effect share a screen. */
function narrowView(open: OpenHead, choices: Choices, frame: Frame): SVGTemplateResult {
  const rows = (top: number, bottom: number): Box => ({ left: 0, right: frame.width, top, bottom });
  const top = NARROW_MAP_BOTTOM + 6;
  return svg`${storedMap(open, choices, rows(0, NARROW_MAP_BOTTOM), frame)}
    ${title(open, rows(top, top + TITLE_HEIGHT))}
    ${chart(open, choices, rows(top + TITLE_HEIGHT + 4, frame.height), frame)}`;
}

function wideView(open: OpenHead, choices: Choices, frame: Frame): SVGTemplateResult {
  const { width, height } = frame;
  const split = Math.round(0.44 * width);
  const map = { left: 0, right: split - GUTTER, top: 0, bottom: WIDE_MAP_BOTTOM };
  const beside = { ...map, left: split, right: width };
  const below = (left: number, right: number): Box => ({
    left,
    right,
    top: WIDE_MAP_BOTTOM + 24,
    bottom: height,
  });
  const draw = (name: Chart, box: Box): SVGTemplateResult =>
    chart(open, { ...choices, chart: name }, box, frame);
  const [first, second] = [Math.round(0.3 * width), Math.round(0.6 * width)];

  const alone = choices.show === "one";
  const upper = svg`${storedMap(open, choices, map, frame)}${title(open, beside)}
    ${draw(alone ? choices.chart : "capacity", { ...beside, top: TITLE_HEIGHT + 4 })}`;
  if (alone) return upper;
  if (!open.details) return svg`${upper}${missingDetails(open, below(0, width))}`;
  return svg`${upper}${draw("similarity", below(0, first - GUTTER))}
    ${draw("spectrum", below(first, second - GUTTER + 14))}${draw("pairs", below(second, width))}`;
}

export function view(open: OpenHead, choices: Choices, frame: Frame): SVGTemplateResult {
  return (frame.narrow ? narrowView : wideView)(open, choices, frame);
}

export const BARE_WORDS = `Could not load ${DATA_FOLDER} from beside matrix-memory.js, so this is only the map for softmax on centred keys.`;

/** No setting changes this map, so the controls go. They keep their room, and nothing shifts. */
export const BARE_STYLES = `&:has(.bare) :is(.cells, .more) { visibility: hidden; }`;

export function bareView(frame: Frame): SVGTemplateResult {
  const lines = wrap(BARE_WORDS, frame.width);
  const top = 18 * lines.length + 14;
  const right = Math.min(frame.width, frame.height - top);
  const box = { left: 0, right, top, bottom: Math.min(frame.height, top + right + 42) };
  return svg`<g class="bare">${lines.map((line, i) => label(0, 10 + 18 * i, line))}</g>
    ${headMap({ ...bare, store: "softmax", note: "stored" }, box, frame)}`;
}
