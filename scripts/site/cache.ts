/** Keeps posters and the prose's numbers between builds and checkouts: they take most of a build. */
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { CACHE } from "../install.ts";
import { ROOT } from "../shell.ts";
import { digestOf } from "../stamp.ts";

/** Gives what `make` gave under this name, unless `inputs` or a layer below the figures changed. */
export type Cached = (
  name: string,
  inputs: string[],
  make: () => Promise<string>,
) => Promise<string>;

export const uncached: Cached = (_name, _inputs, make) => make();

/** The top layers of scripts/layers.json, which nothing else imports. */
const NOT_SHARED = ["figures", "elements", "article", "embed"];

function sharedInputs(): string[] {
  const below = readdirSync(join(ROOT, "web")).filter((name) => !NOT_SHARED.includes(name));
  return [
    ...below.sort().map((name) => `web/${name}`),
    ...["build/generated", "public", "scripts/site", "package-lock.json"],
  ];
}

export function cachedIn(folder: string = join(CACHE, "measured")): Cached {
  const shared = digestOf({ inputs: sharedInputs(), settings: process.version });
  return async (name, inputs, make) => {
    const heading = `${digestOf({ inputs, settings: shared })}\n`;
    // One file for each name, so that a change of code replaces it and nothing piles up.
    const file = join(folder, digestOf({ inputs: [], settings: name }));
    const kept = existsSync(file) ? readFileSync(file, "utf8") : "";
    if (kept.startsWith(heading)) return kept.slice(heading.length);

    const made = await make();
    // Another build may be reading the file.
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${file}.${process.pid}`, heading + made);
    renameSync(`${file}.${process.pid}`, file);
    return made;
  };
}
