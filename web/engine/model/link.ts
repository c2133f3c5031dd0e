/** The page's end of one model worker, from its start until it crashes or is stopped. */
import type { Bindings, Calibration, ModelConfig } from "#generated/model/bindings.ts";
import { GZIPPED_WASM_BASE64 } from "#generated/model/wasm.ts";
import { WORKER_SOURCE } from "#generated/model/worker.ts";
import { transfer, type Remote } from "comlink";
import { compile } from "../runtime/compile.ts";
import { connect, type Connection } from "../runtime/connection.ts";
import { resultOf, type Outcome } from "../runtime/instance.ts";
import { readConfig, readEndTokens } from "./config.ts";
import { startHelpers, type Helpers } from "./helpers.ts";
import type { Bytes, Fine, Precision, Receiver, TensorPlan } from "./receiver.ts";
import { declareMemory } from "./worker/memory.ts";
import type { ModelWorker, Returned } from "./worker/serve.ts";

type Message<Reply> = (worker: Remote<ModelWorker>) => Promise<Reply>;

/** The worker is gone, and the model with it. */
export class WorkerLost extends Error {}

/** The modules are kept, and not their promises, so that a failed compile can be tried again. */
const compiled = new Map<boolean, WebAssembly.Module>();

async function moduleFor(shared: boolean): Promise<WebAssembly.Module> {
  const module =
    compiled.get(shared) ??
    (await compile(GZIPPED_WASM_BASE64, (wasm) => declareMemory(wasm, { shared })));
  compiled.set(shared, module);
  return module;
}

/** The model's worker, with its memory shared if it has helpers. */
async function connectWorker(helpers?: Helpers): Promise<Connection<ModelWorker>> {
  const module = await moduleFor(helpers !== undefined);
  return await connect<ModelWorker>(WORKER_SOURCE, (worker) => {
    if (!helpers) return worker.load(module);
    const { ports, ended } = helpers;
    const moved = ports.filter((port) => port !== undefined);
    return worker.loadShared(module, transfer({ ports, ended }, moved));
  }).catch(startFailure);
}

function startFailure(cause: unknown): never {
  const reason = cause instanceof Error ? cause.message : String(cause);
  const advice = /memory/i.test(reason)
    ? "There is not enough memory. Close other tabs or programs, and try again."
    : "A content security policy must allow blob: in worker-src, and not require Trusted Types.";
  throw new Error(`The model's worker could not start (${reason}). ${advice}`, { cause });
}

export class Link implements Receiver {
  readonly #connection: Connection<ModelWorker>;
  readonly #helpers: Helpers | undefined;
  /** Goes to the worker and back with each run of rows, so that loading leaves no garbage. */
  #shuttle: ArrayBuffer | undefined;
  #endTokens: number[] = [];

  static async start(threads?: number): Promise<Link> {
    const helpers = startHelpers(threads);
    // Shared memory is reserved whole, which a phone may refuse.
    const shared = helpers && (await connectWorker(helpers).catch(helpers.stop));
    return shared ? new Link(shared, helpers) : new Link(await connectWorker());
  }

  private constructor(connection: Connection<ModelWorker>, helpers?: Helpers) {
    this.#connection = connection;
    this.#helpers = helpers;
  }

  get helped(): boolean {
    return this.#helpers !== undefined;
  }

  get threads(): number {
    return 1 + (this.#helpers?.count() ?? 0);
  }

  /** Runs a function that cpp/bindings/model.cpp exposes. Bad input rejects with a RangeError. */
  async call<Name extends keyof Bindings>(
    name: Name,
    args: Bindings[Name]["args"],
  ): Promise<Bindings[Name]["result"]> {
    return resultOf(await this.#send<Outcome>((worker) => worker.call(name, args))) as never;
  }

  stop(): void {
    this.#connection.stop();
    this.#helpers?.stop();
  }

  async plan(config: unknown, fine?: Fine): Promise<TensorPlan[]> {
    return await this.call("planTensors", { config: readConfig(config, fine) });
  }

  pack(tensor: TensorPlan, precision: Precision, bytes: Bytes): Promise<Bytes> {
    return this.#lend(bytes, (worker, lent) => worker.pack(lent, tensor, precision));
  }

  async begin(config: unknown, fine?: Fine): Promise<TensorPlan[]> {
    const sizes = readConfig(config, fine);
    this.#endTokens = readEndTokens(config);
    return await this.call("beginModel", { config: sizes });
  }

  async put(tensor: TensorPlan, firstRow: number, bytes: Bytes): Promise<void> {
    await this.#lend(bytes, (worker, lent) => worker.put(lent, tensor.name, firstRow));
  }

  setTokenizer(bytes: Bytes): Promise<void> {
    return this.#lend(bytes, (worker, lent) => worker.setTokenizer(lent));
  }

  async calibrate(): Promise<Calibration> {
    return resultOf(await this.#send<Outcome>((worker) => worker.calibrate())) as Calibration;
  }

  /** Refuses a model that is not whole. */
  async finish(): Promise<ModelConfig> {
    this.#shuttle = undefined;
    return resultOf(
      await this.#send<Outcome>((worker) => worker.finish(this.#endTokens)),
    ) as ModelConfig;
  }

  async #send<Reply>(message: Message<Reply>): Promise<Reply> {
    try {
      return await this.#connection.send(message);
    } catch (cause) {
      this.stop();
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new WorkerLost(`The model crashed, perhaps for lack of memory: ${reason}`, { cause });
    }
  }

  async #lend<Result>(
    bytes: Bytes,
    message: (worker: Remote<ModelWorker>, lent: Bytes) => Promise<Returned>,
  ): Promise<Result> {
    const spare = this.#shuttle;
    this.#shuttle = undefined;
    const buffer =
      spare && spare.byteLength >= bytes.length ? spare : new ArrayBuffer(bytes.length);
    const lent = new Uint8Array(buffer, 0, bytes.length);
    lent.set(bytes);
    const reply = await this.#send((worker) => message(worker, transfer(lent, [buffer])));
    this.#shuttle = reply.bytes.buffer;
    return resultOf(reply.outcome) as Result;
  }
}
