/** Turns a bundle's CommonJS chunks into the classic scripts that web/kit/load/code.ts links. */
import { basename } from "node:path";
import type { Plugin, Rolldown } from "vite";
import type { Pieces } from "../../web/kit/load/code.ts";
import { StepFailure } from "../shell.ts";

type Chunk = Rolldown.OutputChunk;

/** How the bundler writes `import()` in CommonJS. */
const LATE_REQUIRE = /Promise\.resolve\(\)\.then\(\(\)=>require\(["`]([^"`]+)["`]\)\)/g;

/** Frameworks also import the package on their servers, where it must do nothing. */
const ONLY_IN_A_PAGE = `if(typeof document!="undefined")`;

/** A classic script is read in the host page's encoding, and only ASCII survives them all. */
function asciiOnly(code: string): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return code.replace(/[\u0080-\uffff]/g, escape);
}

/** A chunk, and all that it needs besides the main script. */
export function piecesFor(chunk: Chunk, chunks: readonly Chunk[]): Pieces {
  const needed = new Set([chunk]);
  for (const { imports } of needed) {
    for (const other of chunks) {
      if (!other.isEntry && imports.includes(other.fileName)) needed.add(other);
    }
  }
  return Object.fromEntries([...needed].map(({ fileName, code }) => [fileName, code.length]));
}

function withLoads(chunk: Chunk, chunks: readonly Chunk[]): string {
  const found = new Set<string>();
  const code = chunk.code.replace(LATE_REQUIRE, (_call, path: string) => {
    const target = chunks.find(({ fileName }) => basename(fileName) === basename(path)) as Chunk;
    found.add(target.fileName);
    return `linker.load(${JSON.stringify(piecesFor(target, chunks))})`;
  });
  const missed = chunk.dynamicImports.find((file) => !found.has(file));
  if (missed) throw new StepFailure(`${chunk.fileName} imports ${missed} in an unknown form`);
  return code;
}

function wrap({ fileName, isEntry, imports }: Chunk, code: string, banner: string): string {
  if (!isEntry) return `document.currentScript.factory=function(require,exports,linker){${code}\n}`;
  if (imports.length > 0) throw new StepFailure(`${fileName} must hold ${imports.join(", ")}`);
  const name = JSON.stringify(fileName);
  const main = `function(linker,exports=linker.ran[${name}]={}){(function(){${code}\n})()}`;
  return `${banner}\n${ONLY_IN_A_PAGE}(${main})({ran:{}});`;
}

export function classicPieces(banner: string): Plugin {
  return {
    name: "classic-pieces",
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
        const linked = chunks.map((chunk) => wrap(chunk, withLoads(chunk, chunks), banner));
        chunks.forEach((chunk, i) => (chunk.code = asciiOnly(linked[i])));
      },
    },
  };
}
