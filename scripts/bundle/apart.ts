import type { Plugin } from "vite";

const MARK = "?apart";

/**
 * Gives the code in `folder` its own copy of whatever it imports. Sharing would cut the other
 * pieces into smaller ones, which compress worse, on pages that never load it.
 */
export function keptApart(folder: string): Plugin {
  const isInside = (id: string): boolean => id.startsWith(folder) || id.endsWith(MARK);
  return {
    name: "kept-apart",
    enforce: "pre",
    async resolveId(source, importer) {
      if (!importer || !isInside(importer)) return null;
      const found = await this.resolve(source, importer.replace(MARK, ""));
      return !found || isInside(found.id) ? found : { ...found, id: found.id + MARK };
    },
  };
}
