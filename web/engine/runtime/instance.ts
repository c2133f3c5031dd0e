import type glue from "#generated/glue.js";

/** Emscripten's loader for one module. */
export type Glue = typeof glue;

/** What a binding answers: its result, why the input was refused, or what else went wrong. */
export type Outcome = { result: unknown } | { refusal: string } | { failure: string };

export interface Instance {
  /** Calls a binding on this thread. If it throws, the instance has crashed and must be dropped. */
  call: (name: string, args: object) => Outcome;
  /** Every binding's types, from which the build writes #generated/bindings.ts. */
  describe: () => unknown;
}

/** The result, or else the error: a RangeError for bad input. */
export function resultOf(outcome: Outcome): unknown {
  if ("result" in outcome) return outcome.result;
  throw "refusal" in outcome ? new RangeError(outcome.refusal) : new Error(outcome.failure);
}

export function instantiate(
  createBindings: Glue,
  module: WebAssembly.Module,
  wasmMemory?: WebAssembly.Memory,
): Promise<Instance> {
  return new Promise((resolve, reject) => {
    createBindings({
      wasmMemory,
      instantiateWasm(imports, done) {
        // The glue has no way to hear of a failure here, and would wait for ever.
        WebAssembly.instantiate(module, imports).then(done).catch(reject);
        return {};
      },
    }).then((bindings) => resolve(bindings as Instance), reject);
  });
}
