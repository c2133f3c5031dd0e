/** Writes the package's type declarations: the API's from its source, the elements' from theirs. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { BUILD, ROOT } from "../shell.ts";
import { loadFigures } from "../site/figures.ts";

const TYPES = join(ROOT, "dist", "types");
const SPECIFIER = /(?<=from |import\()"((?:\.|#generated)[^"]*)\.ts"/g;

/** Declarations by the path of their source file, without its extension. */
function declarationsFrom(entries: string[]): Map<string, string> {
  const declarations = new Map<string, string>();
  const program = ts.createProgram(entries, {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    strict: true,
    allowImportingTsExtensions: true,
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
  });
  program.emit(undefined, (file, text) => declarations.set(file.replace(/\.d\.ts$/, ""), text));
  return declarations;
}

/** Writes one declaration and all that it imports, with imports that resolve inside the package. */
function writeReachable(source: string, unwritten: Map<string, string>): void {
  const text = unwritten.get(source);
  if (text === undefined) return;
  unwritten.delete(source);
  const rewritten = text.replace(SPECIFIER, (_match, specifier: string) => {
    const target = specifier.startsWith("#")
      ? join(BUILD, specifier.slice(1))
      : join(dirname(source), specifier);
    writeReachable(target, unwritten);
    return `"./${relative(dirname(source), target)}.js"`;
  });
  const file = join(TYPES, `${relative(ROOT, source)}.d.ts`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, rewritten);
}

async function elementDeclarations(): Promise<string> {
  const tags = (await loadFigures()).map(({ name, fields }) => {
    const members = Object.entries(fields).map(
      ([field, meaning]) => `      /** ${meaning} */\n      ${field}: unknown;\n`,
    );
    return `    "mm-${name}": FigureElement<{\n${members.join("")}    }>;\n`;
  });
  return `export interface FigureElement<Result = Record<string, unknown>> extends HTMLElement {
  readonly status: "waiting" | "computing" | "ready" | "error";
  /** What is on screen, or null before the first result. */
  readonly result: Result | null;
  toSVG(): string;
  toCSV(): string;
  toPNG(): Promise<Blob>;
}

declare global {
  interface HTMLElementTagNameMap {
${tags.join("")}  }
}
`;
}

export async function buildTypes(): Promise<void> {
  rmSync(TYPES, { recursive: true, force: true });
  const apis = ["index", "model"].map((name) => join(ROOT, "web", "api", name));
  const declarations = declarationsFrom(apis.map((api) => `${api}.ts`));
  for (const api of apis) writeReachable(api, declarations);
  writeFileSync(join(TYPES, "figures.d.ts"), await elementDeclarations());
}
