/** The model's worker, run in this thread, where its heap can be seen. */
import { gunzipSync } from "node:zlib";
import { GZIPPED_WASM_BASE64 } from "#generated/model/wasm.ts";
import { readConfig } from "../../web/engine/model/config.ts";
import type { Loader } from "../../web/engine/model/receiver.ts";
import { ModelWorker } from "../../web/engine/model/worker/serve.ts";
import { resultOf } from "../../web/engine/runtime/instance.ts";

export async function modelInThread(load: Loader) {
  const worker = new ModelWorker();
  const call = (name, args) => resultOf(worker.call(name, args));
  await worker.load(
    await WebAssembly.compile(gunzipSync(Buffer.from(GZIPPED_WASM_BASE64, "base64"))),
  );
  await load(
    {
      plan: async (...model) => call("planTensors", { config: readConfig(...model) }),
      begin: async (...model) => call("beginModel", { config: readConfig(...model) }),
      pack: async (tensor, precision, bytes) =>
        resultOf(worker.pack(bytes, tensor, precision).outcome),
      put: async ({ name }, firstRow, bytes) => resultOf(worker.put(bytes, name, firstRow).outcome),
      setTokenizer: async (bytes) => resultOf(worker.setTokenizer(bytes).outcome),
    },
    {},
  );
  resultOf(worker.finish([]));
  return {
    heapBytes: () => call("heapBytes", {}),
    /** Runs an operation to its end, or drops it at the first state for which `stop` holds. */
    run(name, args, stop = (_state) => false) {
      const operation = call(name, args);
      let state;
      do state = call("advance", { operation, window: 1 });
      while (state.progress < 1 && !stop(state));
      call("drop", { operation });
      return state.result;
    },
  };
}
