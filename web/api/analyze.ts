import type { AnalysisSettings } from "#generated/bindings.ts";
import { analyzeKeys, reportOf } from "../engine/keys/analyze.ts";
import type { Keys, Report } from "../engine/keys/report.ts";
import { openEngine } from "../engine/runtime/pool.ts";
import { checkOptions } from "./options.ts";

export interface AnalyzeOptions extends AnalysisSettings {
  signal?: AbortSignal | undefined;
  /** Called with the share of the work done, from 0 to 1. */
  onProgress?: ((fraction: number) => void) | undefined;
}

const OPTIONS = [
  "centre",
  "whiten",
  "sharpness",
  "seed",
  "signal",
  "onProgress",
] satisfies (keyof AnalyzeOptions)[];

/**
 * Measures every store on the given keys, each read with its own keys as queries.
 * Bad input rejects with a RangeError, and `signal` with its reason.
 */
export async function analyze(keys: Keys, options: AnalyzeOptions = {}): Promise<Report> {
  checkOptions("analyze", options, OPTIONS);
  const { signal, onProgress, ...settings } = options;
  return await reportOf(analyzeKeys(openEngine({ signal }), keys, settings), onProgress);
}
