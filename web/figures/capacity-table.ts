import { STORES } from "#generated/catalogue.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import type { Engine } from "../engine/runtime/engine.ts";
import { counted } from "../formats/wording.ts";
import { xAxis } from "../kit/draw/axes.ts";
import { label, segment } from "../kit/draw/marks.ts";
import { scaleLog } from "../kit/draw/scales.ts";
import { colour, storeColour, tint } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import type { Frame } from "../kit/figure/frame.ts";
import { dim } from "../kit/stores/params.ts";
import { list, roughly, tally } from "../kit/text/format.ts";

interface Row {
  store: (typeof STORES)[number];
  capacity: number;
  ruleOfThumb: number | null;
  numbers: number;
  perMemory: number;
}

type Scale = (count: number) => number;

const HEADER = 30;
const FOOTER = 44;
const PITCH = { wide: 32, narrow: 38 };
/** Where the wide layout's columns start; the capacity is set flush right. */
const COLUMNS = { weight: 104, rule: 284, capacity: 496, bars: 516 };
/** Room after the longest bar for its count. */
const COUNT_WIDTH = 72;
/** The axis stays still up to here, so that the bars are seen to grow. */
const USUAL_MOST = 1e12;
const THOUSANDS = [1, 1e3, 1e6, 1e9, 1e12, 1e15];

async function rowsFor(engine: Engine, dim: number): Promise<Row[]> {
  const limits = await engine.call("capacities", { stores: STORES.map(({ name }) => name), dim });
  const rows = STORES.map(async (store, i): Promise<Row> => {
    const { capacity, ruleOfThumb } = limits[i];
    if (capacity === null) throw new Error(`${store.label} has no capacity in theory.`);
    const size = await engine.call("storeSize", {
      store: store.name,
      dim,
      valueDim: dim,
      memories: capacity,
    });
    return { store, capacity, ruleOfThumb, ...size };
  });
  return await Promise.all(rows);
}

/** Solid as far as the capacity, and pale from there to the numbers stored. */
function bar(
  { store, capacity, ruleOfThumb, numbers, perMemory }: Row,
  x: Scale,
  y: number,
  frame: Frame,
): SVGTemplateResult {
  const paint = storeColour(store.name);
  const thickness = frame.narrow ? 10 : 16;
  const upTo = (count: number, fill: string): SVGTemplateResult =>
    svg`<rect x=${x(1)} y=${y - thickness / 2} width=${(x(count) - x(1)).toFixed(1)} height=${thickness} fill=${fill}></rect>`;
  const rule =
    ruleOfThumb === null
      ? ""
      : `\nRule of thumb: ${store.ruleOfThumbFormula}, or ${roughly(ruleOfThumb)}`;
  const text = `${store.label} holds ${counted(capacity, "memory", tally)}\nin ${tally(numbers)} numbers, ${roughly(perMemory)} for each${rule}`;
  frame.reading({ x: x(capacity), y, text });
  return svg`${upTo(numbers, tint(paint, 0.28))}${upTo(capacity, paint)}
    ${label(x(Math.max(numbers, capacity)) + 6, y, roughly(numbers), { fill: colour.muted, size: 12, halo: true })}`;
}

function wideRow(row: Row, x: Scale, top: number, frame: Frame): SVGTemplateResult {
  const { store, capacity } = row;
  const y = top + PITCH.wide / 2;
  return svg`${segment(0, top, frame.width, top, { stroke: colour.faint })}
    ${label(0, y, store.label, { fill: storeColour(store.name), bold: true, size: 14 })}
    ${label(COLUMNS.weight, y, store.formula)}${label(COLUMNS.rule, y, store.ruleOfThumbFormula)}
    ${label(COLUMNS.capacity, y, tally(capacity), { anchor: "end", bold: true, size: 14 })}
    ${bar(row, x, y, frame)}`;
}

function narrowRow(row: Row, x: Scale, top: number, frame: Frame): SVGTemplateResult {
  const { store, capacity } = row;
  const name = svg`<tspan font-weight="600" fill=${storeColour(store.name)}>${store.label}</tspan><tspan dx="8" fill=${colour.muted}>${store.formula}</tspan>`;
  return svg`${label(0, top + 8, name)}
    ${label(frame.width, top + 8, tally(capacity), { anchor: "end", bold: true })}
    ${bar(row, x, top + 23, frame)}`;
}

function headings({ narrow, width }: Frame): SVGTemplateResult {
  const muted = { fill: colour.muted, size: 12 };
  const key = "Solid: memories. Pale: numbers stored.";
  const shortKey = "Pale: numbers stored";
  if (narrow)
    return svg`${label(0, 8, shortKey, muted)}${label(width, 8, "Capacity in theory", { ...muted, anchor: "end" })}`;
  return svg`${label(0, 12, "Store", muted)}${label(COLUMNS.weight, 12, "Weight", muted)}
    ${label(COLUMNS.rule, 12, "Rule of thumb", muted)}${label(COLUMNS.capacity, 12, "Capacity in theory", { ...muted, anchor: "end" })}
    ${label(COLUMNS.bars, 12, width < 760 ? shortKey : key, muted)}`;
}

export default defineFigure({
  name: "capacity-table",
  title: "Every store's capacity and size",
  caption:
    "In theory, how many random keys each store holds before interference matches the signal, and how many numbers it then keeps. Values are as wide as keys.",
  params: { dim: dim() },

  compute: (engine, { dim }) => rowsFor(engine, dim),

  height: {
    wide: HEADER + STORES.length * PITCH.wide + FOOTER,
    narrow: HEADER + STORES.length * PITCH.narrow + FOOTER,
  },

  view(rows, _values, frame) {
    const { width, height, narrow } = frame;
    const box = {
      left: narrow ? 3 : COLUMNS.bars,
      right: width,
      top: HEADER,
      bottom: height - FOOTER,
    };
    const most = Math.max(USUAL_MOST, ...rows.map(({ numbers }) => numbers));
    const x = scaleLog([1, most], [box.left, box.right - COUNT_WIDTH]);
    const ticks = THOUSANDS.filter(
      (tick, i) => tick <= most && (i % 2 === 0 || box.right - box.left > 250),
    );

    const [draw, pitch] = narrow ? [narrowRow, PITCH.narrow] : [wideRow, PITCH.wide];
    return svg`${headings(frame)}${xAxis(box, { scale: x, ticks, grid: !narrow, title: "Count, on a log scale" })}
      ${rows.map((row, i) => draw(row, x, HEADER + i * pitch, frame))}`;
  },

  describe: (rows, { dim }) =>
    `In theory, with ${dim}-dimensional keys and values, ` +
    `${list(rows.map(({ store, capacity, numbers }) => `${store.label} holds ${counted(capacity, "memory", tally)} in ${roughly(numbers)} numbers`))}.`,

  table: (rows, { dim }) => ({
    columns: [
      "store",
      "dim",
      "weight",
      "capacity",
      "rule_of_thumb",
      "stored_numbers",
      "numbers_per_memory",
      "rule_of_thumb_formula",
    ],
    rows: rows.map(({ store, capacity, ruleOfThumb, numbers, perMemory }) => [
      store.name,
      dim,
      store.formula,
      capacity,
      ruleOfThumb,
      numbers,
      perMemory,
      store.ruleOfThumbFormula,
    ]),
  }),

  result: (rows) => ({
    stores: rows.map(({ store, capacity, ruleOfThumb, numbers }) => ({
      store: store.name,
      capacity,
      ruleOfThumb,
      storedNumbers: numbers,
    })),
  }),
  fields: {
    stores:
      "For each store: `store`, its `capacity` in theory, its `ruleOfThumb` or null, and its `storedNumbers` at that capacity",
  },
});
