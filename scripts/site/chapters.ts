import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Engine } from "../../web/engine/runtime/engine.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { ROOT } from "../shell.ts";
import { importDefault } from "./figures.ts";
import type { Chapter } from "./markdown.ts";

type Numbers = (engine: Engine) => Promise<Record<string, string>>;

/** The Markdown files of a folder in web/article, each with the numbers that its script computes. */
export async function loadChapters(
  folder: string,
  wanted: (file: string) => boolean = () => true,
): Promise<Chapter[]> {
  const path = join(ROOT, "web", "article", folder);
  const files = existsSync(path) ? readdirSync(path).filter((file) => file.endsWith(".md")) : [];
  const chapters: Chapter[] = [];
  for (const file of files.filter(wanted).sort()) {
    const script = join(path, file.replace(/\.md$/, ".ts"));
    const numbers = existsSync(script)
      ? await (
          await importDefault<Numbers>(script)
        )(openEngine())
      : {};
    chapters.push({ file, text: readFileSync(join(path, file), "utf8"), numbers });
  }
  return chapters;
}
