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
        },
      },
    },
  })) as [Rolldown.RolldownOutput];
  return output.filter((part) => part.type === "chunk");
}
