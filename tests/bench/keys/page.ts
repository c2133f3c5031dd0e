import type { StoreName } from "#generated/bindings.ts";
import { measure } from "../../../web/api/measure.ts";
import { completed } from "../../../web/engine/runtime/operation.ts";
import { openEngine } from "../../../web/engine/runtime/pool.ts";
import type { SweepOptions } from "../../../web/engine/sweep/sweep.ts";
import { sweep } from "../../../web/engine/sweep/sweep.ts";
import type { Job } from "./job.ts";

export { measure };
export { javascriptRatio } from "./javascript.ts";
export { onnxRatio } from "./onnx.ts";
export { multiplyAddInRegisters } from "./peak.ts";

export async function engineRatio({ dim, memories }: Job, workers = 1): Promise<number> {
  const [{ ratio }] = await measure({ stores: ["softmax"], dim, memories: [memories], workers });
  return ratio;
}

/** The job with less of its work: fewer queries, or a gate with no exponential. */
export async function engineWith(
  { dim, memories }: Job,
  store: StoreName,
  queries: number,
): Promise<void> {
  await measure({ stores: [store], dim, memories: [memories], queries, workers: 1 });
}

/** A heap never shrinks, so this is its peak. It is meant for a page that has used one worker. */
export async function heapBytes(): Promise<number> {
  return openEngine({ workers: 1 }).call("heapBytes", {});
}

export async function firstPoints(options: SweepOptions): Promise<void> {
  const stop = new AbortController();
  await sweep(openEngine({ signal: stop.signal }), options).next();
  stop.abort();
}

export async function recall({ dim, memories }: Job): Promise<void> {
  const options = { store: "softmax", dim, memories, seed: 0, columns: 800 } as const;
  await completed(openEngine().run("recall", options));
}
