/** What runs inside a worker. The engine's build bundles this file into a string. */
import createBindings from "#generated/glue.js";
import { expose, type Endpoint } from "comlink";
import { instantiateWith, type Instance, type Outcome } from "./instance.ts";

export function instantiate(module: WebAssembly.Module): Promise<Instance> {
  return instantiateWith(createBindings, module);
}

export interface WorkerApi {
  load(module: WebAssembly.Module): Promise<void>;
  call(name: string, args: object): Outcome;
}

export function serve(endpoint: Endpoint): void {
  let instance: Instance;
  const api: WorkerApi = {
    async load(module) {
      instance = await instantiate(module);
    },
    call: (name, args) => instance.call(name, args),
  };
  expose(api, endpoint);
}
