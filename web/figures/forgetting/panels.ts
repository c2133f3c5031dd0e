import type { RecallByAge, WriteRuleName } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import {
  dots,
  label,
  polyline,
  segment,
  textWidth,
  trace,
  type Position,
} from "../../kit/draw/marks.ts";
import { roundTicks, scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { clamp } from "../../kit/figure/params.ts";
import { decimal } from "../../kit/text/format.ts";

export interface RuleRecall extends RecallByAge {
  rule: WriteRuleName;
  name: string;
}

/** The age axis spans at least this, so that a short stream visibly grows. */
const FEWEST_AGES = 32;
const LOWEST = -0.1;
const HIGHEST = 1.5;
const GUTTER = 24;

function crosses(points: readonly Position[], radius: number): SVGTemplateResult {
  const span = 2 * radius;
  const path = points.map(
    ([x, y]) =>
      `M${(x - radius).toFixed(1)},${(y - radius).toFixed(1)}l${span},${span}m0,-${span}l-${span},${span}`,
  );
  return trace(path.join(""), { stroke: colour.muted, opacity: 0.7 });
}

/** How much of each value the reused key returns, in place of the count. */
function rewriteBars(
  box: Box,
  { oldWeight, newWeight }: { oldWeight: number; newWeight: number },
): SVGTemplateResult[] {
  const longest = box.right - box.left - 60;
  return Object.entries({ old: oldWeight, new: newWeight }).map(([name, weight], i) => {
    const [left, y] = [box.left + 28, box.top - 29 + 15 * i];
    const length = Math.max(1, longest * clamp(weight, 0, 1));
    return svg`${label(box.left, y, name, { fill: colour.value, size: 11 })}
      <rect x=${left} y=${y - 4} width=${length} height="8" rx="1" fill=${colour.value}></rect>
      ${label(left + length + 4, y, decimal(weight), { size: 11 })}`;
  });
}

function recalledBar(box: Box, recalled: number, writes: number): SVGTemplateResult {
  const y = box.top - 13;
  return svg`${label(box.left, y - 15, `recalls ${recalled} of ${writes}`, { size: 12 })}
    ${segment(box.left, y, box.right, y, { stroke: colour.faint, width: 5 })}
    ${segment(box.left, y, box.left + ((box.right - box.left) * recalled) / writes, y, { stroke: colour.target, width: 5 })}`;
}

function panel(
  frame: Frame,
  box: Box,
  recall: RuleRecall,
  reusedAge: number | null,
  [lowest, highest]: readonly [number, number],
  first: boolean,
): SVGTemplateResult {
  const { name, measured, expected, recalled, rewritten } = recall;
  const writes = measured.signal.length;
  const x = scaleLinear([0, Math.max(FEWEST_AGES, writes)], [box.left + 3, box.right - 3]);
  const y = scaleLinear([lowest, highest], [box.bottom, box.top]);
  const byAge = (sizes: Float64Array): Position[] =>
    [...sizes].map((size, age) => [x(age), y(size)]);
  const signals = byAge(measured.signal);
  signals.forEach(([atX, atY], age) => {
    const text = `${name}, age ${age}\nSignal ${decimal(measured.signal[age] ?? 0)}; interference ${decimal(measured.interference[age] ?? 0)}`;
    frame.reading({ x: atX, y: atY, text });
  });
  const rings = signals
    .filter((_, age) => reusedAge !== null && (age === 0 || age === reusedAge))
    .map(
      ([cx, cy]) =>
        svg`<circle cx=${cx} cy=${cy} r="4.5" fill="none" stroke=${colour.value} stroke-width="1.5"></circle>`,
    );
  const radius = frame.narrow || writes > 80 ? 1.4 : 1.9;
  const title =
    textWidth(name, 12) > box.right - box.left + 16 ? name.replace("least squares", "LS") : name;
  const { decay, writeStrength } = recall.setting;
  const setting = [
    recall.rule.endsWith("delta") && `η ${writeStrength}`,
    /decay|gated/.test(recall.rule) && `γ ${Number(decay.toPrecision(6))}`,
  ].filter(Boolean);
  const ticks = roundTicks(x.domain, 3).filter((age) => x(age) < box.right - 6);
  return svg`<g>
    ${label(box.left, box.top - 46, title, { bold: true })}
    ${rewritten ? rewriteBars(box, rewritten) : recalledBar(box, recalled, writes)}
    ${yAxis(box, { scale: y, ticks: [0, 1, 2].filter((tick) => tick <= highest), format: (tick) => (first ? String(tick) : "") })}
    ${xAxis(box, { scale: x, ticks })}
    ${polyline(byAge(expected.interference), { stroke: colour.muted, dashed: true })}
    ${crosses(byAge(measured.interference), radius)}
    ${polyline(byAge(expected.signal), { stroke: colour.target, opacity: 0.6 })}
    ${dots(signals, colour.target, radius)}${rings}
    ${label(box.right, box.top + 6, setting.join(", "), { size: 11, fill: colour.muted, anchor: "end", halo: true })}
  </g>`;
}

function legendEntry(
  x: number,
  y: number,
  text: string,
  paint: string,
  dashed: boolean,
): SVGTemplateResult {
  return svg`${segment(x, y, x + 24, y, { stroke: paint, dashed })}${dashed ? crosses([[x + 12, y]], 3) : dots([[x + 12, y]], paint, 2.5)}
    ${label(x + 30, y, text, { fill: paint, bold: true })}`;
}

/** One chart for each rule: in a row, or if a phone has no room, in two columns with the legend last. */
export function drawPanels(
  frame: Frame,
  rules: readonly RuleRecall[],
  reusedAge: number | null,
): SVGTemplateResult {
  const { width, height, narrow } = frame;
  const stacked = narrow && rules.length > 2;
  const [columns, gap] = narrow ? [2, 16] : [rules.length, 22];
  const rowHeight = stacked ? height / 3 : height - (narrow ? 38 : 24);
  const pitch = (width - GUTTER + gap) / columns;
  const boxAt = (i: number): Box => {
    const [left, top] = [GUTTER + (i % columns) * pitch, Math.floor(i / columns) * rowHeight];
    return {
      left,
      right: left + pitch - gap,
      top: top + 56,
      bottom: top + rowHeight - (narrow ? 32 : 26),
    };
  };
  // The charts share one scale, which stretches to hold every point.
  const sizes = rules.flatMap(({ measured }) => [...measured.signal, ...measured.interference]);
  const range = [Math.min(LOWEST, ...sizes), Math.max(HIGHEST, ...sizes)] as const;
  const spare = boxAt(rules.length);
  const age = "Age: writes since it was stored";
  const legend = stacked
    ? svg`${legendEntry(spare.left, spare.top - 10, "signal", colour.target, false)}
        ${legendEntry(spare.left, spare.top + 10, "interference", colour.muted, true)}
        ${["Across: age, the writes", "since it was stored"].map((line, i) => label(spare.left, spare.top + 36 + 16 * i, line))}`
    : svg`${legendEntry(GUTTER, height - 12, "signal", colour.target, false)}
        ${legendEntry(GUTTER + 86, height - 12, "interference", colour.muted, true)}
        ${label((width + GUTTER) / 2, height - (narrow ? 34 : 12), age, { anchor: "middle" })}`;
  return svg`${rules.map((recall, i) => panel(frame, boxAt(i), recall, reusedAge, range, i % columns === 0))}${legend}`;
}
