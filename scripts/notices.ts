/** Gathers the licences of everything that the site and the package carry. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, StepFailure } from "./shell.ts";

/** Shipped as style sheets, fonts, data or a worker's text, so the script's module list does not show them. */
const ALSO_SHIPPED = [
  "@fontsource-variable/source-sans-3",
  "@fontsource/source-serif-4",
  "@huggingface/tokenizers",
  "countries-list",
  "katex",
];

function packageOf(moduleId: string): string[] {
  const name = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(moduleId)?.[1];
  return name ? [name] : [];
}

function licenceOf(name: string): string {
  const folder = join(ROOT, "node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new StepFailure(`${name} is bundled but has no licence file`);
  return readFileSync(join(folder, file), "utf8");
}

function section(title: string, text: string): string {
  return `${title}\n${"=".repeat(title.length)}\n\n${text.trim()}\n`;
}

/** `moduleIds` are the paths of the bundled modules. */
export function writeNotices(outDir: string, moduleIds: readonly string[]): void {
  const packages = [...new Set([...moduleIds.flatMap(packageOf), ...ALSO_SHIPPED])].sort();
  const sections = [
    section("Matrix Memory", readFileSync(join(ROOT, "LICENSE"), "utf8")),
    readFileSync(join(ROOT, "NOTICE"), "utf8"),
    ...packages.map((name) => section(name, licenceOf(name))),
  ];
  writeFileSync(join(outDir, "THIRD-PARTY-NOTICES.txt"), sections.join("\n\n"));
}
