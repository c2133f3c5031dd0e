/** The interface between loading a model and running it: a loader hands its parts to a receiver. */
import type { Calibration, PlannedTensor } from "#generated/model/bindings.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The precisions in which a checkpoint may hold its numbers, as formats/safetensors.ts names them. */
export type Precision = "float32" | "float16" | "bfloat16";

/** Packed rows lie end to end, so any run of them stands alone. */
export type TensorPlan = PlannedTensor;

/** The weights that keep a second byte: whole matrices, and columns of the unembedding. */
export interface Fine {
  tensors: string[];
  columns: number[];
}

export interface Receiver {
  /** The tensors that a parsed config.json calls for. Refuses by name what cannot be run. */
  plan(config: unknown, fine?: Fine): Promise<TensorPlan[]>;
  /**
   * Packs whole rows of `tensor`, given as a checkpoint stores them. `bytes` stays the caller's,
   * and the result is good until the next call.
   */
  pack(tensor: TensorPlan, precision: Precision, bytes: Bytes): Promise<Bytes>;
  /** Makes room for the model, in place of any that was begun before. Comes before `put`. */
  begin(config: unknown, fine?: Fine): Promise<TensorPlan[]>;
  /** Stores whole packed rows. `bytes` stays the caller's, so one buffer can serve every shard. */
  put(tensor: TensorPlan, firstRow: number, bytes: Bytes): Promise<void>;
  /** Takes the contents of tokenizer.json. */
  setTokenizer(bytes: Bytes): Promise<void>;
  /** Measures the whole model that it has been given. Refuses one whose output is not sane. */
  calibrate(): Promise<Calibration>;
}

export interface LoadProgress {
  /** Bytes of the source that have been read, of `total`. */
  loaded: number;
  total: number;
}

export interface LoadWatch {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: LoadProgress) => void) | undefined;
}

/** What a loader says of the model that it has handed over. */
export interface Loaded {
  /** Such as "HuggingFaceTB/SmolLM2-135M". */
  name: string;
  /** Why the next visit will have to download again, if it will. */
  unkept?: string | undefined;
  /** As in `Calibration`, if it has been measured. */
  handover?: number | undefined;
}

/** Hands a whole model to `receiver`. It is called again if the worker crashes. */
export type Loader = (receiver: Receiver, watch: LoadWatch) => Promise<Loaded>;
