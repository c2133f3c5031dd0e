/** Reads web/article/pages: a folder for each page, holding its chapters in order of name. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Engine } from "../../web/engine/runtime/engine.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { ROOT } from "../shell.ts";
import { filesUnder } from "../stamp.ts";
import { importDefault } from "./figures.ts";
import type { Cached } from "./cache.ts";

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

async function numbersOf(file: string, cached: Cached): Promise<Record<string, string>> {
  const script = join(FOLDER, file.replace(/\.md$/, ".ts"));
  if (!existsSync(script)) return {};
  const measure = async (): Promise<string> =>
    JSON.stringify(await (await importDefault<Numbers>(script))(openEngine()));
  const code = filesUnder("web/figures", "web/article").filter((one) => !one.endsWith(".md"));
  return JSON.parse(await cached(file, code, measure)) as Record<string, string>;
}

async function loadPage(name: string, cached: Cached, only: string): Promise<PageSource> {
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
    if (file.startsWith(only))
      chapters.push({ file, text, numbers: await numbersOf(file, cached) });
  }
  return { name, title, summary, chapters };
}

/** Every page. `only` keeps the chapters whose paths start so, such as "index/30". */
export async function loadPages(cached: Cached, only = ""): Promise<PageSource[]> {
  const pages = [];
  for (const name of readdirSync(FOLDER).sort()) pages.push(await loadPage(name, cached, only));
  return pages;
}
