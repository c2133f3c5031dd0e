/** The world map, and the marks that every figure puts on it alike. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Box } from "../draw/axes.ts";
import { dots, label, trace, type Position } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import type { Frame, Reading } from "../figure/frame.ts";
import { fitted, wordWidth } from "../text/words.ts";
import { CREDIT, type Town, type World } from "./world.ts";

/** A town is lit if it is placed rightly, dark if not, and lost if it was lit before. */
export type Standing = "unasked" | "dark" | "lit" | "lost";

export interface Mark {
  town: Town;
  standing: Standing;
  /** A country to draw a line to. */
  towards?: number | undefined;
  /** For its reading. There are thousands, so it is asked for only when pointed at. */
  says: () => string;
  choose?: Reading["choose"];
}

export interface AtlasContent {
  marks: readonly Mark[];
  /** The words for each standing that is on the map. */
  key: Partial<Record<Standing, string>>;
  /** Places that are ringed and named. */
  named?: readonly { x: number; y: number; name: string }[];
}

/** Size and shape tell them apart as well as colour does. The smaller are drawn on top, so that none is hidden. */
const LOOKS: Record<Standing, { paint: string; size: number }> = {
  unasked: { paint: colour.faint, size: 0.7 },
  lit: { paint: colour.value, size: 1 },
  dark: { paint: colour.muted, size: 0.6 },
  lost: { paint: colour.target, size: 1 },
};

/** Under the map. */
const KEY_ROOM = 34;

/** How tall the map is at this width, with its key. */
export function atlasHeight(world: World, width: number): number {
  return (width * world.height) / world.width + KEY_ROOM;
}

/** Marks that would weigh on every visit if the page held them: see scripts/site/bulk.ts. */
function bulk({ left, right, top, bottom }: Box, marks: unknown): SVGTemplateResult {
  const box = [left, top, right - left, bottom - top].map(Math.round).join(" ");
  return svg`<g data-bulk=${box}>${marks}</g>`;
}

function symbols(standing: Standing, places: Position[], radius: number): unknown {
  const { paint, size } = LOOKS[standing];
  if (places.length === 0) return nothing;
  if (standing !== "lost") return dots(places, paint, Number((size * radius).toFixed(2)));
  const arm = Number((0.9 * radius).toFixed(1));
  const cross = ([x, y]: Position): string =>
    `M${(x - arm).toFixed(1)},${(y - arm).toFixed(1)}l${2 * arm},${2 * arm}m0,${-2 * arm}l${-2 * arm},${2 * arm}`;
  return trace(places.map(cross).join(""), { stroke: paint, width: 1.5 });
}

function arc([x, y]: Position, [toX, toY]: Position): string {
  const bend = [(x + toX) / 2, (y + toY) / 2 - 0.2 * Math.abs(toX - x)];
  const pair = (point: readonly number[]): string => point.map((n) => n.toFixed(1)).join(",");
  return `M${pair([x, y])}Q${pair(bend)} ${pair([toX, toY])}`;
}

function keyOf(key: AtlasContent["key"], { left, right, bottom }: Box): SVGTemplateResult {
  let x = left + 4;
  const entries = (Object.entries(key) as [Standing, string][]).map(([standing, words]) => {
    const at = x;
    x += wordWidth(words) + 20;
    return svg`${symbols(standing, [[at, bottom + 11]], 3.5)}${label(at + 8, bottom + 11, words, { size: 12 })}`;
  });
  const beside = x + wordWidth(CREDIT, 11) < right;
  const small = { size: 11, fill: colour.muted, anchor: beside ? "end" : "start" } as const;
  return svg`${entries}${label(beside ? right : left, bottom + (beside ? 11 : 27), CREDIT, small)}`;
}

/** Draws the map as large as fits `panel`, at its top. */
export function atlas(
  world: World,
  { marks, key, named = [] }: AtlasContent,
  panel: Box,
  frame: Frame,
): SVGTemplateResult {
  const room = panel.right - panel.left;
  const scale = Math.min(room / world.width, (panel.bottom - panel.top - KEY_ROOM) / world.height);
  const left = Math.round(panel.left + (room - scale * world.width) / 2);
  const top = Math.round(panel.top);
  const box = { left, top, right: left + scale * world.width, bottom: top + scale * world.height };
  const at = ({ x, y }: { x: number; y: number }): Position => [left + scale * x, top + scale * y];
  for (const { town, says, choose } of marks) {
    const [x, y] = at(town);
    frame.reading({
      x,
      y,
      get text() {
        return says();
      },
      ...(choose && { choose }),
    });
  }
  const radius = Math.sqrt(scale) * (marks.length > 500 ? 3.2 : 4.6);
  const lines = marks.flatMap(({ town, towards = -1 }) => {
    const [, x, y] = world.countries[towards] ?? [];
    return towards < 0 ? [] : arc(at(town), at({ x, y }));
  });
  const towns = (Object.keys(LOOKS) as Standing[]).map((standing) => {
    const own = marks.filter((mark) => mark.standing === standing);
    return symbols(
      standing,
      own.map(({ town }) => at(town)),
      radius,
    );
  });
  const land = svg`<path d=${world.land} fill=${colour.ink} fill-opacity="0.08"
    transform="translate(${left} ${top}) scale(${scale.toFixed(4)})"></path>`;
  const paths = { stroke: colour.target, opacity: lines.length > 1 ? 0.3 : 1 };
  const names = named.map((place, i) => {
    const [x, y] = at(place);
    const name = fitted(place.name, 150, 13);
    const reach = wordWidth(name, 13) / 2;
    const middle = Math.min(Math.max(x, panel.left + reach), panel.right - reach);
    // Of two names, the lower goes below its ring.
    const below =
      y < top + 26 || named.some((other, j) => other.y < place.y || (other.y === place.y && j < i));
    return svg`<circle cx=${x.toFixed(1)} cy=${y.toFixed(1)} r="6" fill="none" stroke=${colour.ink} stroke-width="1.5"></circle>
      ${label(middle, y + (below ? 16 : -16), name, { anchor: "middle", bold: true, halo: true, size: 13 })}`;
  });
  return svg`${bulk(box, [land, lines.length > 0 ? trace(lines.join(""), paths) : nothing, towns])}${names}
    ${keyOf(key, { ...panel, bottom: box.bottom })}`;
}
