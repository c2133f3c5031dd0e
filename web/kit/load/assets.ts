// Read while the script first runs: `currentScript` is null afterwards.
const script = typeof document === "undefined" ? null : document.currentScript;
const scriptAddress = script && "src" in script ? script.src : "";

/** The address of a file that lives beside the script. */
export function besideScript(path: string): string {
  const base = /^(https?|file):/.test(scriptAddress) ? scriptAddress : document.baseURI;
  return URL.canParse(path, base) ? new URL(path, base).href : path;
}

type AssetReader = (path: string, signal?: AbortSignal) => Promise<ArrayBuffer>;

let reader: AssetReader = async (path, signal) => {
  const response = await fetch(besideScript(path), { signal: signal ?? null });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
};

/** The build reads assets from disk instead. */
export function setAssetReader(replacement: AssetReader): void {
  reader = replacement;
}

/** A file of `public/`, such as "data/heads.json". */
export async function loadAsset(path: string, signal?: AbortSignal): Promise<ArrayBuffer> {
  try {
    return await reader(path, signal);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(`Could not load ${path} from beside matrix-memory.js.`, { cause });
  }
}
