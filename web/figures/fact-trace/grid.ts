/** The model's map, with each state coloured by how much of the answer it restores. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { label, trace } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import type { Column, MapLayout } from "../../kit/model/map-layout.ts";
import { modelMap, ring } from "../../kit/model/map.ts";
import { clamp } from "../../kit/figure/params.ts";
import { quotedWord } from "../../kit/model/following.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance, percent } from "../../kit/text/format.ts";
import type { Settings } from "./settings.ts";
import { REACH } from "../../engine/model/facts.ts";
import { handoverOf, hidesAnswer, shareRestored, subjectOf, type Run } from "./run.ts";
import { warningOf } from "./words.ts";

const SHADES = 12;
const KEY = 72;

/** Of the tokens that share a column, the one that restores most. */
function strongest(row: number[], { first, count }: Column): number {
  const some = row.slice(first, first + count);
  return first + some.indexOf(Math.max(...some));
}

function cells(run: Run, { view, show }: Settings, layout: MapLayout, frame: Frame): unknown {
  const { restored, answer, tokens, partners, layers } = run;
  const shades = Array.from({ length: SHADES + 1 }, () => "");
  for (let layer = restored.length - 1; layer >= 0; layer--) {
    for (const column of layout.columns) {
      const token = strongest(restored[layer], column);
      const probability = restored[layer][token];
      const { left, right } = layout.boxOf({ token, ...(view !== "stream" && { part: view }) });
      const y = layout.y(layer);
      const share = hidesAnswer(run) ? shareRestored(run, probability) : undefined;
      const shade = Math.round(SHADES * clamp(share ?? 0, 0, 1));
      shades[shade] += `M${left.toFixed(1)},${y.toFixed(1)}H${right.toFixed(1)}`;
      const [low, high] = [
        Math.max(0, layer - REACH[view]),
        Math.min(layers - 1, layer + REACH[view]),
      ];
      const where = `${low === high ? `Layer ${layer}` : `Layers ${low} to ${high}`}, ${quotedToken(tokens[token])}`;
      const what =
        partners[token] === null
          ? "The other subject is shorter, so this token has no place there"
          : `${quotedWord(answer)} gets ${chance(probability)}${share === undefined ? "" : `: ${percent(share)} of what was lost`}`;
      frame.reading({
        x: column.x,
        y,
        area: {
          ...layout.boxOf({ layer }),
          left: column.x - column.width / 2,
          right: column.x + column.width / 2,
        },
        text: `${where}\n${what}`,
        ...(show === "all" && { choose: { layer } }),
      });
    }
  }
  const width = Number((layout.pitch - Math.min(2, layout.pitch / 5)).toFixed(1));
  return shades.map((path, shade) =>
    shade > 0 && path
      ? trace(path, { stroke: colour.target, width, opacity: Number((shade / SHADES).toFixed(2)) })
      : nothing,
  );
}

/** An arrow from the subject's column to the last, if there is room. */
function handover(run: Run, layout: MapLayout): unknown {
  const layer = handoverOf(run, run.layers);
  if (layer === undefined || warningOf(run)) return nothing;
  const from = layout.boxOf({ token: subjectOf(run)[1] }).right + 4;
  const to = layout.boxOf({ token: run.tokens.length - 1 }).left - 4;
  const y = layout.y(layer);
  if (to - from < 16) return nothing;
  const words = to - from > 150 ? `Handed over in layer ${layer}` : `Layer ${layer}`;
  return svg`${trace(`M${from},${y}H${to}m-5,-4l5,4l-5,4`, { stroke: colour.ink, width: 1.5 })}
    ${to - from > 48 ? label((from + to) / 2, y - 15, words, { anchor: "middle", bold: true, halo: true, size: 12 }) : nothing}`;
}

function key(right: number, y: number): SVGTemplateResult {
  const end = right - 20;
  const steps = Array.from({ length: SHADES }, (_, i) =>
    trace(`M${end - KEY + (i * KEY) / SHADES},${y}h${KEY / SHADES}`, {
      stroke: colour.target,
      width: 8,
      opacity: Number(((i + 1) / SHADES).toFixed(2)),
    }),
  );
  const small = { size: 12, fill: colour.muted };
  return svg`${label(end - KEY - 5, y, "Restored: none", { ...small, anchor: "end" })}${steps}
    ${label(end + 5, y, "all", small)}`;
}

export const hasHeads = ({ noised }: Run, { show }: Settings): boolean =>
  show === "all" && noised.length === 0;

export function grid(run: Run, settings: Settings, box: Box, frame: Frame): SVGTemplateResult {
  const { tokens, layers, partners } = run;
  const open = { layer: settings.layer, token: tokens.length - 1, part: "attention" as const };
  const focus = hasHeads(run, settings) ? [open] : [];
  const { marks, layout } = modelMap({ tokens, layers }, box, frame);
  const unpaired = layout.columns
    .filter(({ first, count }) => count === 1 && partners[first] === null)
    .map(({ x }) =>
      label(x, layout.y(layers / 2), "no counterpart", {
        anchor: "middle",
        size: 11,
        fill: colour.muted,
        rotate: -90,
        halo: true,
      }),
    );
  return svg`${marks}${cells(run, settings, layout, frame)}${unpaired}${focus.map(layout.boxOf).map(ring)}
    ${settings.view === "stream" ? handover(run, layout) : nothing}${key(box.right, box.top - 12)}`;
}
