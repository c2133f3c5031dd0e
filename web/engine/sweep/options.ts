import type { SweepOptions as EngineOptions } from "#generated/bindings.ts";

/** Every store is measured at every number of memories, on the same random keys. */
export interface SweepOptions extends EngineOptions {
  /** Each from 1 to 2²⁶. */
  memories: readonly number[];
}
