/** The towns that the model is asked about, and the land that they stand on. */
import type { Quiz } from "#generated/model/bindings.ts";
import { loadCode } from "../load/code.ts";

/** What scripts/towns.ts writes. Positions are on the drawn map, from its top left. */
export interface StoredWorld {
  width: number;
  height: number;
  /** A path. */
  land: string;
  /** Each with the position of its largest town. */
  countries: [names: string[], x: number, y: number][];
  /** By population, the largest first, with the number of `towns` that each has in the world. */
  bands: { least: number; towns: number }[];
  /**
   * Band by band, and then by name, since names that begin alike are quicker to read together.
   * Some have a twin: an invented name from the same country.
   */
  towns: [name: string, country: number, population: number, x: number, y: number, twin: string][];
}

export interface Town {
  name: string;
  /** Its place in `World.countries`. */
  country: number;
  population: number;
  x: number;
  y: number;
  twin: string;
}

export interface World extends Omit<StoredWorld, "towns"> {
  towns: Town[];
}

/** The examples show that a country is wanted, even after a town of the United States. */
export const QUESTION = "Lyon, France; Denver, USA; Osaka, Japan; {},";

export const CREDIT = "Towns: GeoNames, CC BY 4.0";

export function worldOf({ towns, ...rest }: StoredWorld): World {
  return {
    ...rest,
    towns: towns.map(([name, country, population, x, y, twin]) => {
      return { name, country, population, x, y, twin };
    }),
  };
}

let loaded: World | undefined;

export async function loadWorld(signal?: AbortSignal): Promise<World> {
  const stored = await loadCode(() => import("./world.json", { with: { type: "json" } }), {
    signal,
  });
  return (loaded ??= worldOf(stored.default as StoredWorld));
}

export function quizOf({ countries }: World): Quiz {
  return { pattern: QUESTION, countries: countries.map(([names]) => names) };
}

export function countryName({ countries }: World, country: number): string {
  return country < 0 ? "no country" : countries[country][0][0];
}

/** The largest towns, keeping `apart` on the map, so that few dots still cover the world. */
export function landmarks({ towns }: World, count: number, apart: number): Town[] {
  const chosen: Town[] = [];
  for (const town of towns.toSorted((a, b) => b.population - a.population)) {
    const alone = ({ x, y }: Town): boolean => Math.hypot(x - town.x, y - town.y) >= apart;
    if (chosen.length < count && chosen.every(alone)) chosen.push(town);
  }
  return chosen;
}
