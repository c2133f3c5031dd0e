/** Towns that the model placed rightly, and where it puts them after something has been written. */
import type { Mark } from "./atlas.ts";
import { countryName, type Town, type World } from "./world.ts";

export interface Change {
  town: Town;
  /** The country that it gets now, or −1 for none. */
  now: number;
}

export const hasMoved = ({ town, now }: Change): boolean => now !== town.country;

export function markOf(world: World, change: Change): Mark {
  const { town, now } = change;
  const own = countryName(world, town.country);
  return {
    town,
    standing: hasMoved(change) ? "lost" : "lit",
    says: () =>
      `${town.name}, ${own}\n${hasMoved(change) ? `Now it says ${countryName(world, now)}` : "It still says so"}`,
  };
}

/** As a figure's `result` gives them. */
export function inWords(world: World, { town, now }: Change): Record<string, string | null> {
  return {
    town: town.name,
    country: countryName(world, town.country),
    now: now < 0 ? null : countryName(world, now),
  };
}
