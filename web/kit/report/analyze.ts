import type { analyzeKeys } from "../../engine/keys/analyze.ts";
import { loadCode } from "../load/code.ts";

/** A page asks for its figures' code at once, and the scoring module is too large to come with it. */
export const analyzeOnDemand: typeof analyzeKeys = async (engine, ...rest) => {
  const code = await loadCode(() => import("../../engine/keys/analyze.ts"), {
    signal: engine.signal,
  });
  return await code.analyzeKeys(engine, ...rest);
};
