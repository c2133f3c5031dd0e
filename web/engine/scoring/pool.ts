/**
 * The module that scores answers: accuracy, the write rules and search. It has a pool of its own,
 * so that pages which ask for none of those never load it.
 */
import type { Bindings } from "#generated/scoring/bindings.ts";
import { GZIPPED_WASM_BASE64 } from "#generated/scoring/wasm.ts";
import { WORKER_SOURCE } from "#generated/scoring/worker.ts";
import { compile } from "../runtime/compile.ts";
import type { Engine } from "../runtime/engine.ts";
import { runnersOf } from "../runtime/runner.ts";
import { Scheduler } from "../runtime/scheduler.ts";
import { instantiate } from "./worker.ts";

export type Scoring = Engine<Bindings>;

let compiled: Promise<WebAssembly.Module> | undefined;
let scheduler: Scheduler<Bindings> | undefined;

/** The same job as `engine`, with its signal and its number of workers. */
export function scoringFor({ signal, workers }: Engine): Scoring {
  scheduler ??= new Scheduler(
    runnersOf({
      module: () => (compiled ??= compile(GZIPPED_WASM_BASE64)),
      workerSource: WORKER_SOURCE,
      instantiate,
    }),
  );
  return scheduler.open(signal, workers);
}
