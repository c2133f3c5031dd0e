import type { AnalysisSettings } from "#generated/bindings.ts";
import { analyzeKeys } from "../engine/keys/analyze.ts";
import type { NamedKeys, Questions, Report } from "../engine/keys/report.ts";
import { openEngine } from "../engine/runtime/pool.ts";
import { checkOptions } from "./checks.ts";

export interface AnalyzeOptions
  extends Omit<AnalysisSettings, "mostPairWork" | "partial">, Questions {
  signal?: AbortSignal | undefined;
  /** Called with the share of the work done, from 0 to 1. */
  onProgress?: ((fraction: number) => void) | undefined;
}

const OPTIONS = [
  "centre",
  "whiten",
  "sharpness",
  "seed",
  "queries",
  "answers",
  "exact",
  "pairs",
  "signal",
  "onProgress",
] satisfies (keyof AnalyzeOptions)[];

/**
 * Measures every store on the given keys, read with `queries` or else with the keys themselves.
 * Bad input rejects with a RangeError, and `signal` with its reason.
 */
export async function analyze(keys: NamedKeys, options: AnalyzeOptions = {}): Promise<Report> {
  checkOptions("analyze", options, OPTIONS);
  const { signal, onProgress, ...settings } = options;
  return await analyzeKeys(openEngine({ signal }), keys, settings, onProgress);
}
