/** What runs inside a worker of the pool. The build bundles this file into a string. */
import glue from "#generated/glue.js";
import { expose, transfer, type Endpoint } from "comlink";
import { instantiate, type Instance, type Outcome } from "./instance.ts";

const instances: Record<string, Instance> = {};

const api = {
  async load(module: WebAssembly.Module, program: string): Promise<void> {
    instances[program] = await instantiate(glue, module);
  },
  call(program: string, name: string, args: object): Outcome {
    const outcome = instances[program].call(name, args);
    const isBytes = "result" in outcome && outcome.result instanceof Uint8Array;
    return transfer(outcome, isBytes ? [(outcome.result as Uint8Array<ArrayBuffer>).buffer] : []);
  },
};

export type PoolWorker = typeof api;

export const serve = (endpoint: Endpoint): void => expose(api, endpoint);
