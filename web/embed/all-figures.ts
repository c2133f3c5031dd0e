import type { Figure, Outline } from "../kit/figure/figure.ts";
import { standIn } from "../kit/figure/stand-in.ts";

const modules = import.meta.glob<Figure>(["../figures/*.ts", "../figures/*/index.ts"], {
  eager: true,
  import: "default",
});

const outlines = import.meta.glob<Outline>("../figures/*/outline.ts", {
  eager: true,
  import: "default",
});
const onDemand = import.meta.glob<{ default: Figure }>("../figures/*/figure.ts");

/** Every figure, whole or by its outline. Outside Vite, use `loadFigures` in scripts/site/figures.ts. */
export const figures: readonly Figure[] = [
  ...Object.values(modules),
  ...Object.entries(outlines).map(([path, outline]) =>
    standIn(outline, onDemand[path.replace("outline.ts", "figure.ts")]),
  ),
];
