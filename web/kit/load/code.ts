/**
 * Code that loads on demand. The source writes `import()`, which is all that Node needs. For the
 * site, scripts/bundle/pieces.ts makes each piece a classic script: unlike a module, that also
 * loads from file:// and from another origin without CORS.
 */
import { besideScript, loadOnce, type Watch } from "./once.ts";

/** The file of each piece that an `import()` needs, with its size. The imported one is first. */
export type Pieces = Record<string, number>;

type Factory = (require: (path: string) => object, exports: object, linker: Linker) => void;

interface Linker {
  /** The exports of every piece that has run, by file name. It starts with the main script's. */
  ran: Record<string, object>;
  /** What `import()` becomes. */
  load?: (pieces: Pieces) => Promise<object>;
}

/** The bundler's wrapper supplies this, so that no global is needed. */
declare const linker: Linker | undefined;

const factories: Record<string, Factory> = {};
const nonce = globalThis.document?.currentScript?.nonce;

/** Whoever is calling `import()` at this moment. */
let importer: Watch = {};

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A page that requires Trusted Types takes a script's address only from a policy. */
let policy: { createScriptURL(address: string): string } | undefined;

function scriptAddress(path: string): string {
  const { trustedTypes } = globalThis as {
    trustedTypes?: { createPolicy(name: string, rules: object): typeof policy };
  };
  try {
    policy ??= trustedTypes?.createPolicy("matrix-memory", { createScriptURL: String });
  } catch {
    // A page may allow no such policy, and still take a plain address.
  }
  return policy?.createScriptURL(besideScript(path)) ?? besideScript(path);
}

function runScript(path: string): Promise<void> {
  const script: HTMLScriptElement & { factory?: Factory } = document.createElement("script");
  return new Promise<void>((resolve, reject) => {
    script.onload = () => {
      if (!script.factory)
        return reject(new Error("it is not the file that came with Matrix Memory."));
      factories[nameOf(path)] = script.factory;
      resolve();
    };
    script.onerror = () =>
      reject(
        new Error("it is missing, or the network or this page’s settings stopped the request."),
      );
    script.nonce = nonce;
    script.src = scriptAddress(path);
    document.head.append(script);
  }).finally(() => script.remove());
}

function link(links: Linker, path: string): object {
  const name = nameOf(path);
  if (!(name in links.ran)) {
    factories[name]((other) => link(links, other), (links.ran[name] = {}), links);
  }
  return links.ran[name];
}

async function loadPieces(
  links: Linker,
  pieces: Pieces,
  { signal, progress }: Watch,
): Promise<object> {
  // A script tells nothing of its bytes until it is whole.
  const total = Object.values(pieces).reduce((sum, size) => sum + size);
  let arrived = 0;
  await Promise.all(
    Object.entries(pieces).map(async ([path, size]) => {
      await loadOnce(path, () => runScript(path), { signal });
      progress?.((arrived += size) / total);
    }),
  );
  return link(links, Object.keys(pieces)[0]);
}

if (typeof linker !== "undefined") linker.load = (pieces) => loadPieces(linker, pieces, importer);

/** `loadCode(() => import("./large.ts"), watch)` is that import, with progress and cancellation. */
export function loadCode<Module>(load: () => Promise<Module>, watch: Watch = {}): Promise<Module> {
  importer = watch;
  try {
    return load();
  } finally {
    importer = {};
  }
}
