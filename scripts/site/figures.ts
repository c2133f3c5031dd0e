import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Figure } from "../../web/kit/figure/figure.ts";
import { ROOT } from "../shell.ts";

const FOLDER = join(ROOT, "web", "figures");

export async function importDefault<T>(path: string): Promise<T> {
  return ((await import(pathToFileURL(path).href)) as { default: T }).default;
}

/** The files that define figures, in order of name. */
export function figureFiles(): { name: string; path: string }[] {
  return readdirSync(FOLDER)
    .sort()
    .map((entry) => {
      const inFolder = entry.endsWith(".ts") ? "" : "index.ts";
      return { name: entry.replace(/\.ts$/, ""), path: join(FOLDER, entry, inFolder) };
    })
    .filter(({ path }) => existsSync(path));
}

/** Every figure's definition, for code that runs outside Vite. */
export async function loadFigures(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { name, path } of figureFiles()) {
    const figure = await importDefault<Figure | undefined>(path);
    if (figure?.name !== name) throw new Error(`${path} must export a figure named "${name}".`);
    figures.push(figure);
  }
  return figures;
}
