/** What `matrix-memory` exports, and nothing else. */
export type { SharpnessRuleName, StoreName } from "#generated/bindings.ts";
export type { Keys, Report, Retrieval } from "../engine/keys/report.ts";
export type { Point, WriteRuleName } from "./measure.ts";
export { readKeys, type KeysRead, type ReadKeysOptions } from "../formats/read-keys.ts";
export { requiredDim, type RequiredDimOptions } from "./size.ts";
export { analyze, type AnalyzeOptions } from "./analyze.ts";
export { expectedCapacity, measure, type CapacityOptions, type MeasureOptions } from "./measure.ts";
