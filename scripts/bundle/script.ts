/** Bundles a classic script. Whatever it imports with `import()` goes into code/, in pieces. */
import { basename, dirname } from "node:path";
import { build, type Rolldown } from "vite";
import { ROOT } from "../shell.ts";
import { classicPieces } from "./pieces.ts";

const BANNER = `/*! Matrix Memory, MIT licence. Bundled libraries are credited in THIRD-PARTY-NOTICES.txt. */`;

export interface Script {
  entry: string;
  file: string;
  /** Holds the whole engine, where others fetch its excerpts. */
  whole?: boolean;
  /** Values for the constants that the source declares. */
  constants?: Record<string, unknown>;
}

/** What nearly every figure needs. Apart, each file would cost a request and compress worse. */
const KIT = new RegExp(
  [
    "node_modules/comlink",
    "node_modules/lit-html/(?!async-directive|directives/ref)",
    "build/generated/(catalogue|excerpts|glue|worker)",
    "web/engine/runtime/(?!arrays|cache)",
    "web/formats/(csv|wording)",
    "web/kit/(host|draw/(?!paragraph)|figure/(?!text)|stores/params)",
  ].join("|"),
);

function kitPiece(id: string, graph: Rolldown.ChunkingContext): string | undefined {
  const importers = new Set([id]);
  for (const module of importers) {
    const info = graph.getModuleInfo(module);
    // The main script must hold all that it imports.
    if (info?.isEntry) return undefined;
    for (const importer of info?.importers ?? []) importers.add(importer);
  }
  return "kit";
}

const KIT_GROUP = {
  test: KIT,
  name: kitPiece,
  debugName: "kit",
  includeDependenciesRecursively: false,
};

/** With its hash, a piece from another release is missing rather than wrong. */
function pieceName({ name, facadeModuleId }: Rolldown.PreRenderedChunk): string {
  const folder =
    ["index", "recordings"].includes(name) && facadeModuleId
      ? basename(dirname(facadeModuleId))
      : name;
  return `code/${folder}-[hash].js`;
}

/** Gives the chunks written, the main one first. The engine must have been built. */
export async function bundleScript(
  outDir: string,
  { entry, file, whole = false, constants = {} }: Script,
): Promise<Rolldown.OutputChunk[]> {
  const [{ output }] = (await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    plugins: [classicPieces(BANNER)],
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    // Whatever NODE_ENV says, Lit's development build stays out.
    resolve: { conditions: ["module", "browser", "production", ...(whole ? [] : ["excerpts"])] },
    build: {
      outDir,
      emptyOutDir: false,
      target: "es2022",
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      lib: { entry, formats: ["cjs"] },
      rolldownOptions: {
        // matrix-memory.js holds some of what the article loads on demand.
        // zip.js reads `import.meta` only to find workers, which are not used.
        checks: { ineffectiveDynamicImport: false, emptyImportMeta: false },
        preserveEntrySignatures: "allow-extension",
        output: {
          strict: true,
          dynamicImportInCjs: false,
          entryFileNames: file,
          chunkFileNames: pieceName,
          codeSplitting: whole || { groups: [KIT_GROUP] },
        },
      },
    },
  })) as [Rolldown.RolldownOutput];
  return output.filter((part) => part.type === "chunk");
}
