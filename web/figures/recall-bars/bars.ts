import { svg, type SVGTemplateResult } from "lit-html";
import type { Recall } from "#generated/bindings.ts";
import { yAxis, type Box } from "../../kit/draw/axes.ts";
import { label, segment } from "../../kit/draw/marks.ts";
import { roundTicks, scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { clamp } from "../../kit/figure/params.ts";
import { significant, tally, whole } from "../../kit/text/format.ts";

const NARROWEST_COLUMN = 1.5;
/** So that a weight too small to see still shows that a memory is there. */
const SHORTEST_BAR = 0.8;

/** The index of the first memory that a column covers. */
export function firstMemory(column: number, columns: number, memories: number): number {
  return Math.ceil((column * memories) / columns);
}

/** A bar for each memory, or for each run of them the range of its weights. */
export function bars(
  recall: Recall,
  memories: number,
  paint: string,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { low, high, columns, targetColumn } = recall;
  const x = scaleLinear([0, columns], [box.left + 2, box.right]);
  const y = scaleLinear([Math.min(-0.5, ...low), Math.max(1, ...high)], [box.bottom, box.top]);
  const merged = Math.ceil(NARROWEST_COLUMN / (x(1) - x(0)));
  const pitch = x(merged) - x(0);
  const width = pitch > 3.5 ? Math.min(0.72 * pitch, 36) : pitch;
  const single = merged === 1 && columns === memories;
  const target = x(targetColumn + 0.5);

  let path = "";
  for (let start = 0; start < low.length; start += merged) {
    const end = Math.min(start + merged, low.length);
    const lowest = Math.min(...low.subarray(start, end));
    const highest = Math.max(...high.subarray(start, end));
    const middle = x((start + end) / 2);
    const top = Math.min(y(highest), y(0) - (lowest >= 0 ? SHORTEST_BAR : 0));
    path += `M${middle.toFixed(2)},${top.toFixed(1)}V${y(Math.min(0, lowest)).toFixed(1)}`;
    const first = whole(firstMemory(start, columns, memories) + 1);
    if (start <= targetColumn && targetColumn < end)
      frame.reading({ x: target, y: y(1), text: "The target\nWeight 1" });
    if (single && start === targetColumn) continue;
    frame.reading({
      x: middle,
      y: y(highest >= -lowest ? highest : lowest),
      text: single
        ? `Memory ${first}\nWeight ${significant(highest >= -lowest ? highest : lowest)}`
        : `Memories ${first} to ${whole(firstMemory(end, columns, memories))}\nWeights from ${significant(lowest)} to ${significant(highest)}`,
    });
  }

  const each = single ? "one bar each" : "a range in each column";
  return svg`
    ${label(0, 8, "Weight in the answer, relative to the target")}
    ${yAxis(box, { scale: y, ticks: roundTicks(y.domain, 4) })}
    <path d=${path} fill="none" stroke=${paint} stroke-width=${width}></path>
    ${segment(box.left, y(0), box.right, y(0))}
    ${segment(target, y(0), target, y(1), { stroke: colour.target, width: Math.max(width, 2.5) })}
    ${label(clamp(target, box.left + 16, box.right - 20), y(1) - 11, "Target", { anchor: "middle", fill: colour.target, bold: true, halo: true })}
    ${label((box.left + box.right) / 2, box.bottom + 16, `${tally(memories)} memories, ${each}`, { anchor: "middle", fill: colour.muted })}`;
}
