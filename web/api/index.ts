/** What `matrix-memory` exports, and nothing else. */
export { readKeys, type ReadKeysOptions, type KeysRead } from "../formats/read-keys.ts";
export type { Keys, Report } from "../engine/keys/report.ts";
export { analyze, type AnalyzeOptions } from "./analyze.ts";
export {
  expectedCapacity,
  measure,
  type CapacityOptions,
  type MeasureOptions,
  type Point,
} from "./measure.ts";
export type { SharpnessRuleName, StoreName } from "../engine/sweep/types.ts";
