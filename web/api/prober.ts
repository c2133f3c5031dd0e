/** The members of a model that look inside it, and their options. */
import type {
  ContributingUnit,
  Inquiry,
  Lens,
  Reply,
  Trace,
  TraceView,
} from "../engine/model/facts.ts";
import type { CallOptions, EditedOptions, WatchedOptions } from "./editor.ts";

/** It needs `against`, or else `noise` and `subject`. */
export interface TraceOptions extends WatchedOptions {
  /** The same sentence about another subject. */
  against?: string | undefined;
  /** Adds noise to the subject's embeddings, of so many times their spread. `true` is 3. */
  noise?: boolean | number | undefined;
  /** The part of the prompt that gets the noise. */
  subject?: string | undefined;
  /** How many draws of the noise are averaged. By default, 10. */
  draws?: number | undefined;
  /** By default, "stream". */
  view?: TraceView | undefined;
  /** Of one token or several. By default, the likeliest next token. */
  answer?: string | undefined;
}

export interface UnitsOptions extends CallOptions {
  /** How many units to give. By default, 20. */
  top?: number | undefined;
  /** Its least likely token is followed. By default, the likeliest next token. */
  answer?: string | undefined;
}

export interface LensOptions extends CallOptions {
  /** How many guesses to give at each layer and token. By default, 5. */
  top?: number | undefined;
}

export interface Prober {
  /**
   * Reads a spoilt sentence again and again, each time with one layer's state, at one token, copied
   * in from `prompt`. It gives the answer's probability for each, and the positions that got noise.
   */
  trace(prompt: string, options: TraceOptions): Promise<Trace & { noised: number[] }>;
  /** The MLP units that add most to the answer's logit, strongest first. */
  units(prompt: string, options?: UnitsOptions): Promise<ContributingUnit[]>;
  /** Scores the next token from the stream after every layer, as the model does after its last. */
  lens(prompt: string, options?: LensOptions): Promise<Lens>;
  /** Reads a batch of prompts, recording and replacing activations on the way. */
  read(inquiries: readonly Inquiry[], options?: EditedOptions): Promise<Reply[]>;
}
