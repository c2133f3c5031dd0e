// Holds imports to the one direction that scripts/layers.json gives, and forbids circles.
import { readFileSync } from "node:fs";

const { web: WEB_LAYERS } = JSON.parse(
  readFileSync(new URL("scripts/layers.json", import.meta.url)),
);
const folders = WEB_LAYERS.flat();

/** A folder may import from itself and from the layers below its own. */
const oneWay = WEB_LAYERS.flatMap((layer, depth) =>
  layer.map((folder) => ({
    name: "one-way",
    severity: "error",
    from: { path: `^web/${folder}/` },
    to: {
      path: "^(web|scripts|tests)/",
      pathNot: `^web/(${[folder, ...WEB_LAYERS.slice(0, depth).flat()].join("|")})/`,
    },
  })),
);

export default {
  forbidden: [
    ...oneWay,
    { name: "no-circles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "folder-has-no-layer",
      severity: "error",
      from: { path: "^web/", pathNot: `^web/(${folders.join("|")})/` },
      to: {},
    },
    {
      name: "figures-stand-alone",
      severity: "error",
      from: { path: "^web/figures/([^/.]+)" },
      to: { path: "^web/figures/", pathNot: "^web/figures/$1/" },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules|^build/" },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "node", "default"],
    },
  },
};
