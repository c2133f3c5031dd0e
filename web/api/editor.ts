/** The options of a model's calls, and its members that deal in edits. */
import type { EditSite, EditStore, Fact, ReviewRow } from "../engine/model/facts.ts";
import type { Edit } from "./stored-edit.ts";

export interface CallOptions {
  /** Aborting it stops the work, and rejects with its reason. */
  signal?: AbortSignal | undefined;
}

export interface WatchedOptions extends CallOptions {
  /** Called with the share that is done, rising to 1. */
  onProgress?: ((progress: number) => void) | undefined;
}

export interface EditedOptions extends CallOptions {
  /** Applied together, for this call alone. */
  edits?: readonly Edit[] | undefined;
}

/** `edits` are those that the new one is to be used with. It leaves their facts as they are. */
export interface TeachOptions extends EditedOptions, WatchedOptions {
  /** By default the first in which the last token carries the fact, or an early one under the subject. */
  layer?: number | undefined;
  /** By default the token that carries the fact at `layer`. */
  under?: EditSite | undefined;
  /** By default, "least-squares". */
  store?: EditStore | undefined;
  /** Other subjects for least squares to leave alone, beside those that it finds itself. */
  keep?: readonly string[] | undefined;
  /** Whole prompts, whose answers must not change. */
  spare?: readonly string[] | undefined;
}

export interface EditOptions extends TeachOptions, Omit<Fact, "row"> {}

export interface ReviewOptions extends WatchedOptions {
  /** Questions of your own. */
  prompts?: readonly string[] | undefined;
  /** Called with each row as it is answered. */
  onRow?: ((row: ReviewRow) => void) | undefined;
}

export interface Editor {
  /** Works out a new memory for one MLP. If the model will not give the answer, `learned` is false. */
  edit(options: EditOptions): Promise<Edit>;
  /** The same for up to 1,000 facts, in one solve. */
  teach(facts: readonly Fact[], options?: TeachOptions): Promise<Edit>;
  /** Asks each fact, and questions that the edits were not fitted on, without them and with them. */
  review(edits: readonly Edit[], options?: ReviewOptions): Promise<ReviewRow[]>;
  /** The files of a PEFT LoRA adapter that makes the same changes, by name. */
  adapter(edits: readonly Edit[], options?: CallOptions): Promise<Record<string, Uint8Array>>;
}
