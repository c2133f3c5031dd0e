/** Reads web/article/pages: a folder for each page, holding its chapters in order of name. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Engine } from "../../web/engine/runtime/engine.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { ROOT } from "../shell.ts";
import { importDefault } from "./figures.ts";

const FOLDER = join(ROOT, "web", "article", "pages");

export interface Chapter {
  file: string;
  text: string;
  /** What `{{name}}` stands for. */
  numbers: Record<string, string>;
}

export interface PageSource {
  /** The page is NAME.html. */
  name: string;
  title: string;
  /** Stands under the title, and in previews. */
  summary: string;
  chapters: Chapter[];
}

type Numbers = (engine: Engine) => Promise<Record<string, string>>;

async function numbersOf(file: string): Promise<Record<string, string>> {
  const script = join(FOLDER, file.replace(/\.md$/, ".ts"));
  return existsSync(script) ? await (await importDefault<Numbers>(script))(openEngine()) : {};
}

async function loadPage(name: string, only: string): Promise<PageSource> {
  const files = readdirSync(join(FOLDER, name))
    .filter((file) => file.endsWith(".md"))
    .sort()
    .map((file) => `${name}/${file}`);
  const [first = "", ...later] = files.map((file) => readFileSync(join(FOLDER, file), "utf8"));
  const [, title, summary, opening] = /^# (.+)\n\n([^]+?)\n\n([^]*)$/.exec(first) ?? [];
  if (!title) throw new Error(`${name}/ must start with a title and a one-paragraph summary.`);
  const chapters: Chapter[] = [];
  for (const [i, text] of [opening, ...later].entries()) {
    const file = files[i];
    if (file.startsWith(only)) chapters.push({ file, text, numbers: await numbersOf(file) });
  }
  return { name, title, summary, chapters };
}

/** Every page. `only` keeps the chapters whose paths start so, such as "index/30". */
export async function loadPages(only = ""): Promise<PageSource[]> {
  const pages = [];
  for (const name of readdirSync(FOLDER).sort()) pages.push(await loadPage(name, only));
  return pages;
}
