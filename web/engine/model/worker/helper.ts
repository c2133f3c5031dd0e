/** All that runs in one of the model's helper threads: see cpp/model/threads.hpp. */
import type { HelperStart } from "#generated/model/bindings.ts";

export interface Summons extends HelperStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

function unreachable(): never {
  throw new Error("A helper cannot call JavaScript");
}

/** It never returns. Whatever it throws, the page hears of as the worker's crash. */
function help({ module, memory, entry, thread, stack }: Summons): void {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = kind === "memory" ? memory : unreachable;
  }
  // The exports' names are minified.
  const { exports } = new WebAssembly.Instance(module, imports);
  const table = Object.values(exports).find((one) => one instanceof WebAssembly.Table);
  (table?.get(entry) as (thread: number, stack: number) => void)(thread, stack);
}

/** The page sends a port, on which the model's worker then calls. */
export function serve(page: MessagePort): void {
  page.onmessage = ({ data: model }: MessageEvent<MessagePort>) => {
    model.onmessage = ({ data }: MessageEvent<Summons>) => help(data);
  };
}
