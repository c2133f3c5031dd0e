import type { Figure } from "../kit/figure/figure.ts";

const modules = import.meta.glob<Figure>(["../figures/*.ts", "../figures/*/index.ts"], {
  eager: true,
  import: "default",
});

/** Every definition. Outside Vite, use `loadFigures` in scripts/site/figures.ts. */
export const figures: readonly Figure[] = Object.values(modules);
