// Read while the script first runs: `currentScript` is null afterwards.
const script = typeof document === "undefined" ? null : document.currentScript;
const scriptAddress = script && "src" in script ? script.src : "";

/** The address of a file that lives beside the script. */
export function besideScript(path: string): string {
  const base = /^(https?|file):/.test(scriptAddress) ? scriptAddress : document.baseURI;
  return URL.canParse(path, base) ? new URL(path, base).href : path;
}
