/** Every head of the model, shaded by how cleanly it finds the word. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { dots, label, trace, type Position } from "../../kit/draw/marks.ts";
import { scaleLog } from "../../kit/draw/scales.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { layerTicks } from "../../kit/model/map.ts";
import { decimal, whole } from "../../kit/text/format.ts";
import { BLINDED, type Settings } from "./settings.ts";
import { standingOf, type Run, type Size } from "./run.ts";

const SHADES = 8;
const SMALL = { size: 12, fill: colour.muted };
const shadeOf = scaleLog([30, 0.5], [0, SHADES], { clamp: true });

export function headMap(
  run: Run,
  size: Size | undefined,
  open: Settings,
  panel: Box,
  frame: Frame,
): SVGTemplateResult {
  const { layers, heads } = run;
  const box = {
    left: panel.left + 24,
    right: panel.right,
    top: panel.top + 42,
    bottom: panel.bottom - 42,
  };
  const [across, up] = [(box.right - box.left) / heads, (box.bottom - box.top) / layers];
  const cell = (layer: number, head: number): Box => {
    const [left, bottom] = [box.left + head * across, box.bottom - layer * up];
    return { left, right: left + across, top: bottom - up, bottom };
  };
  const shades = Array.from({ length: SHADES + 1 }, () => "");
  const clean: Position[] = [];
  for (let layer = layers - 1; layer >= 0; layer--) {
    for (let head = 0; head < heads; head++) {
      const area = cell(layer, head);
      const [x, y] = [area.left + across / 2, area.top + up / 2];
      const ratio = size?.ratio[layer * heads + head] ?? Infinity;
      shades[Math.round(shadeOf(Math.min(ratio, 30)))] +=
        `M${(area.left + 0.5).toFixed(1)},${y.toFixed(1)}h${(across - 1).toFixed(1)}`;
      if (ratio < 1) clean.push([x, y]);
      if (!size) continue;
      const text = `Layer ${layer}, head ${head}: ${standingOf(size, layer * heads + head)}\nSharpness ${whole(size.sharpness[layer * heads + head])}\nMean weight on the target ${decimal(size.weight[layer * heads + head])}`;
      frame.reading({ x, y, area, text, choose: { layer, head, blind: 0 } });
    }
  }
  const paint = (shade: number, width: number): Parameters<typeof trace>[1] => ({
    stroke: storeColour("softmax"),
    width: Number(width.toFixed(1)),
    opacity: Number((0.06 + 0.94 * (shade / SHADES) ** 1.5).toFixed(2)),
  });
  const chosen = cell(open.layer, open.head);
  const crosses = (size?.trials[BLINDED.indexOf(open.blind)].heads ?? []).map(({ layer, head }) => {
    const { left, top } = cell(layer, head);
    const [wide, tall] = [across.toFixed(1), up.toFixed(1)];
    return `M${left.toFixed(1)},${top.toFixed(1)}l${wide},${tall}m0,-${tall}l-${wide},${tall}`;
  });
  const step = (box.right - box.left) / (SHADES + 1);
  const keyX = (ratio: number): number => box.left + (shadeOf(ratio) + 0.5) * step;
  return svg`${label(panel.left, panel.top + 8, "Each head’s ratio", { bold: true })}
    ${label(panel.left, box.top - 12, "Layer", SMALL)}${label(box.right, box.top - 12, `Heads 0 to ${heads - 1}`, { ...SMALL, anchor: "end" })}
    ${layerTicks(layers).map((layer) => label(box.left - 6, cell(layer, 0).top + up / 2, String(layer), { ...SMALL, anchor: "end" }))}
    ${shades.map((path, shade) => (path ? trace(path, paint(shade, up - 1)) : nothing))}${dots(clean, colour.paper, 2)}
    ${crosses.length > 0 ? trace(crosses.join(""), { stroke: colour.ink, width: 2 }) : nothing}
    <rect x=${(chosen.left - 1).toFixed(1)} y=${(chosen.top - 1).toFixed(1)} width=${(across + 2).toFixed(1)} height=${(up + 2).toFixed(1)}
      rx="2" fill="none" stroke=${colour.accent} stroke-width="2"></rect>
    ${shades.map((_, shade) => trace(`M${(box.left + shade * step).toFixed(1)},${box.bottom + 14}h${step.toFixed(1)}`, paint(shade, 8)))}
    ${dots([[keyX(0.5), box.bottom + 14]], colour.paper, 2)}
    ${label(box.left, box.bottom + 29, "30+", SMALL)}${label(keyX(4), box.bottom + 29, "4", { ...SMALL, anchor: "middle" })}
    ${label(box.right, box.bottom + 29, "below 1", { ...SMALL, anchor: "end" })}`;
}
