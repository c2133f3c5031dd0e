/** What runs inside a worker of a pool, whichever module it holds. */
import { expose, type Endpoint } from "comlink";
import type { Instance, Outcome } from "./instance.ts";
import { moving } from "./moving.ts";

export type Instantiate = (module: WebAssembly.Module) => Promise<Instance>;

export interface WorkerApi {
  load(module: WebAssembly.Module): Promise<void>;
  call(name: string, args: object): Outcome;
}

export function serveWith(instantiate: Instantiate, endpoint: Endpoint): void {
  let instance: Instance;
  const api: WorkerApi = {
    async load(module) {
      instance = await instantiate(module);
    },
    call: (name, args) => moving(instance.call(name, args)),
  };
  expose(api, endpoint);
}
