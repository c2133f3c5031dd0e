import type { StoreName } from "#generated/bindings.ts";
import { USUAL_DIM as DIM } from "#generated/catalogue.ts";
import type { CurveOptions } from "../../engine/sweep/sweep.ts";
import { doublings, MOST_MEMORIES } from "../../kit/stores/params.ts";

const LADDER = doublings(1, MOST_MEMORIES, 2);
/** Least squares does something sudden where the memories equal the dimension. */
const NEAR_DIM = [-27, -23, -16, -12, -6, -2, 2, 6, 14].map((offset) => DIM + offset);

export type Dials = Omit<CurveOptions, "store" | "dim" | "memories">;

/** What the figure measures for one store. The prose measures the same, to quote what is drawn. */
export function curveOptions(store: StoreName, dials: Dials): CurveOptions {
  const memories =
    store === "least-squares" ? [...LADDER, ...NEAR_DIM].sort((a, b) => a - b) : LADDER;
  return { ...dials, store, dim: DIM, memories };
}
