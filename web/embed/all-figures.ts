import type { Figure } from "../kit/figure/figure.ts";

/** Outside Vite, use `loadFigures` in scripts/site/figures.ts. */
export const figures: readonly Figure[] = Object.values(
  import.meta.glob<Figure>(["../figures/*.ts", "../figures/*/index.ts"], {
    eager: true,
    import: "default",
  }),
);
