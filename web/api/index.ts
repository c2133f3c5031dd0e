/** What `matrix-memory` exports, and nothing else. */
export type { Point, SharpnessRuleName, StoreName } from "#generated/bindings.ts";
export type { Keys, Report } from "../engine/keys/report.ts";
export { readKeys, type KeysRead, type ReadKeysOptions } from "../formats/read-keys.ts";
export { analyze, type AnalyzeOptions } from "./analyze.ts";
export { expectedCapacity, measure, type CapacityOptions, type MeasureOptions } from "./measure.ts";
