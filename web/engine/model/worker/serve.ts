/** What runs inside the model's worker. The engine's build bundles this folder into a string. */
import type { HelperStart, PlannedTensor } from "#generated/model/bindings.ts";
import glue from "#generated/model/glue.js";
import { expose, transfer, type Endpoint } from "comlink";
import { discard } from "../../runtime/arrays.ts";
import { instantiate, resultOf, type Instance, type Outcome } from "../../runtime/instance.ts";
import type { Summons } from "./helper.ts";
import { sharedMemory } from "./memory.ts";
import { Vocabulary } from "./vocabulary.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** An outcome, with the page's buffer given back for the next run of rows. */
export interface Returned {
  outcome: Outcome;
  bytes: Bytes;
}

/** The way to each helper that started, and a flag for each that the page raises if it ends. */
export interface Introductions {
  ports: (MessagePort | undefined)[];
  ended: Int32Array;
}

const returning = (bytes: Bytes, outcome: Outcome): Returned =>
  transfer({ outcome, bytes }, [bytes.buffer]);

/** Only a crash is thrown, so the page can tell it from a refusal. */
export class ModelWorker {
  #instance!: Instance;
  #tokenizer: Vocabulary | undefined;

  async load(module: WebAssembly.Module): Promise<void> {
    this.#instance = await instantiate(glue, module);
  }

  /** In place of `load`, for a module that declares its memory shared. */
  async loadShared(module: WebAssembly.Module, { ports, ended }: Introductions): Promise<void> {
    const memory = sharedMemory();
    this.#instance = await instantiate(glue, module, memory);
    for (const [i, port] of ports.entries()) {
      if (!port) continue;
      const hasEnded = (): boolean => Atomics.load(ended, i) === 1;
      const start = resultOf(this.call("addHelper", { hasEnded })) as HelperStart;
      port.postMessage({ module, memory, ...start } satisfies Summons);
    }
  }

  call(name: string, args: object): Outcome {
    return this.#instance.call(name, args);
  }

  pack(bytes: Bytes, tensor: PlannedTensor, precision: string): Returned {
    const outcome = this.call("packRows", { tensor, precision, bytes });
    const packed = (outcome as { result?: Bytes }).result;
    if (!packed || packed.length > bytes.length) return returning(bytes, outcome);
    // It goes back in the page's own buffer, so that packing leaves no garbage on either side.
    const result = bytes.subarray(0, packed.length);
    result.set(packed);
    discard(packed.buffer);
    return returning(bytes, { result });
  }

  put(bytes: Bytes, tensor: string, firstRow: number): Returned {
    return returning(bytes, this.call("putRows", { tensor, firstRow, bytes }));
  }

  setTokenizer(bytes: Bytes): Returned {
    try {
      this.#tokenizer = new Vocabulary(bytes);
      return returning(bytes, { result: undefined });
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      return returning(bytes, { refusal: `tokenizer.json cannot be used: ${reason}` });
    }
  }

  calibrate(): Outcome {
    return this.#withTokenizer("calibrate", {});
  }

  finish(endTokens: number[]): Outcome {
    return this.#withTokenizer("finishModel", { endTokens });
  }

  #withTokenizer(name: string, args: object): Outcome {
    if (!this.#tokenizer) return { refusal: "The model lacks its tokenizer.json" };
    return this.call(name, { tokenizer: this.#tokenizer, ...args });
  }
}

export function serve(endpoint: Endpoint): void {
  expose(new ModelWorker(), endpoint);
}
