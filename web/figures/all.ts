import type { Figure } from "../kit/figure/figure.ts";

const modules = import.meta.glob<Figure>(["./*.ts", "./*/index.ts", "!./all.ts", "!./index.ts"], {
  eager: true,
  import: "default",
});

/** Every definition in this folder. Outside Vite, use `loadFigures` in scripts/site/figures.ts. */
export const figures: readonly Figure[] = Object.values(modules);
