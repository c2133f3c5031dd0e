/** The towns that an edit has moved, on the world map. */
import type { SVGTemplateResult } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { list } from "../../kit/text/format.ts";
import { atlas, type Mark } from "../../kit/world/atlas.ts";
import { hasMoved, markOf, type Change } from "../../kit/world/changes.ts";
import { countryName, type World } from "../../kit/world/world.ts";
import type { Towns } from "./towns.ts";

export function changesOf(world: World, towns: Towns | null): Change[] {
  return towns?.now.map((now, i) => ({ town: world.towns[towns.known[i]], now })) ?? [];
}

/** So few are named one by one. */
const FEW = 2;

/** The country that has gained most towns, if that is more than a few. */
export function commonest(changes: Change[]): { country: number; gained: number } | undefined {
  const gains = changes
    .filter((change) => hasMoved(change) && change.now >= 0)
    .map(({ now }) => now);
  const counts = gains.map((country) => ({
    country,
    gained: gains.filter((one) => one === country).length,
  }));
  return counts.sort((a, b) => b.gained - a.gained).find(({ gained }) => gained > FEW);
}

export function movesInWords(world: World, towns: Towns): string {
  const changes = changesOf(world, towns);
  const moved = changes.filter(hasMoved);
  const most = commonest(changes);
  const asked = `Of ${counted(changes.length, "town")} that it knew${changes.length < towns.known.length ? ", so far" : ","}`;
  const names = moved.map(({ town, now }) => `${town.name} to ${countryName(world, now)}`);
  if (moved.length > 0 && moved.length <= FEW) return `${asked} it moved only ${list(names)}.`;
  const where = most ? `, ${most.gained} of them to ${countryName(world, most.country)}` : "";
  return `${asked} ${moved.length || "none"} moved${where}.`;
}

export function movedTowns(
  world: World,
  towns: Towns | null,
  subject: string,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const changes = changesOf(world, towns);
  const most = commonest(changes);
  const few = changes.filter(hasMoved).length <= FEW;
  const marks = changes.map((change): Mark => {
    const joins = hasMoved(change) && (few || change.now === most?.country);
    return { ...markOf(world, change), towards: joins ? change.now : undefined };
  });
  const named = changes.flatMap(({ town }) => (town.name === subject ? [town] : []));
  const [[name], x, y] = world.countries[most?.country ?? 0];
  const key = { lit: "Stayed", lost: "Moved" };
  return atlas(world, { marks, key, named: most ? [...named, { name, x, y }] : named }, box, frame);
}
