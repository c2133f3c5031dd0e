import type { ArgmaxCircle, Matrix } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { dots, label, trace, type Position } from "../../kit/draw/marks.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import { cells } from "../../kit/facts/cells.ts";

const SHADES = 12;
const SMALL = 50;

/** A square matrix, shaded from `low` to 1. */
function shaded(
  { data: entries, dim: count }: Matrix,
  low: number,
  left: number,
  top: number,
  side: number,
): SVGTemplateResult {
  const pitch = side / count;
  const byShade = Array.from({ length: SHADES + 1 }, (): Position[] => []);
  entries.forEach((entry, i) => {
    const shade = Math.round((SHADES * (entry - low)) / (1 - low));
    byShade[shade].push([
      left + ((i % count) + 0.5) * pitch,
      top + (Math.floor(i / count) + 0.5) * pitch,
    ]);
  });
  return svg`${byShade.map((centres, shade) => cells(centres, tint(colour.key, 0.07 + (0.93 * shade) / SHADES), pitch))}`;
}

/** Vectors round a circle, their dot products, and each row's argmax. */
export function argmaxInset(circle: ArgmaxCircle, box: Box, side = SMALL): SVGTemplateResult {
  const count = circle.vectors.length;
  const stride = Math.min(2.08 * side, (box.right - box.left - side - 4) / 2);
  const top = box.top + 22;
  const lefts = [0, 1, 2].map((i) => box.left + 2 + i * stride);
  const [x, y] = [lefts[0] + side / 2, top + side / 2];
  const radius = side / 2 - 2;
  const tips = circle.vectors.map(([across, up]): Position => [
    x + radius * across,
    y - radius * up,
  ]);
  const spokes = tips.map(([tipX, tipY]) => `M${x},${y}L${tipX.toFixed(1)},${tipY.toFixed(1)}`);
  const arrows = lefts
    .slice(1)
    .map((left) => `M${left - (stride - side) / 2 - 2},${y - 4}l4,4l-4,4`);
  const names = [
    [`${count} vectors`],
    ["dot products", `rank ${circle.scoreRank}`],
    ["argmax", `rank ${circle.winnerRank}`],
  ];
  const captions = names.flatMap((lines, i) =>
    lines.map((line, row) =>
      label(
        lefts[i] + side / 2,
        top + side + (side > SMALL ? 12 + 15 * row : 10 + 13 * row),
        line,
        {
          anchor: "middle",
          size: side > SMALL ? 13 : 11,
          bold: row === 1,
        },
      ),
    ),
  );
  return svg`${label(box.left, box.top + 8, side > SMALL ? "Argmax raises rank" : "Aside: argmax raises rank", { bold: true })}
    ${trace(spokes.join(""), { stroke: colour.key })}${dots(tips, colour.key, 2.2)}
    ${shaded(circle.scores, -1, lefts[1], top, side)}${shaded(circle.winners, 0, lefts[2], top, side)}
    ${trace(arrows.join(""), { stroke: colour.muted, width: 1.5 })}
    ${captions}`;
}
