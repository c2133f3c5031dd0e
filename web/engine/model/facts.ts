/**
 * What the API takes and gives about tokens and facts. It imports no internals, since
 * the package publishes it.
 */

export interface Token {
  /** Its number in the model's vocabulary. */
  id: number;
  /** With any space before it. Part of a character shows as U+FFFD. */
  text: string;
  /** Its UTF-8, given only where `text` holds part of a character. */
  bytes?: number[];
}

/** A token that may come next. */
export interface Candidate extends Token {
  probability: number;
}

/** One memory of an MLP. */
export interface Unit {
  layer: number;
  unit: number;
}

export interface ContributingUnit extends Unit {
  /** What it adds directly to the answer's logit, counted from the mean logit. */
  contribution: number;
  activation: number;
}

export interface Swapped {
  /** The prompt's. */
  tokens: Token[];
  /** The likeliest next token, or the chosen answer: its first `id`, and the whole `text`. */
  answer: Candidate;
  /** The other sentence, or the prompt under noise. */
  against: {
    tokens: Token[];
    answer: Candidate;
    /** Of the prompt's answer, with nothing restored. */
    probability: number;
  };
  /** Where each of the prompt's tokens is copied to in the other sentence, or null for nowhere. */
  partners: (number | null)[];
}

export interface Trace extends Swapped {
  /** The answer's probability, at [layer][token]. While it is under way, the lowest layers. */
  restored: number[][];
}

export interface Lens {
  /** The prompt's. */
  tokens: Token[];
  /** What would follow each token if the model stopped after each layer: [layer][token], likeliest first. */
  guesses: Candidate[][][];
}

/** What a trace restores: the residual stream after a layer, or what a part of the layer adds. */
export type TraceView = "stream" | "mlp" | "attention";

/** Layers on each side that are restored too. Past the first, no MLP brings a fact back alone. */
export const REACH: Record<TraceView, number> = { stream: 0, attention: 0, mlp: 2 };

/** What a layer computes at each token, in the order that it does so. */
export type Activation =
  | "queries"
  | "keys"
  | "values"
  | "weights"
  | "sharpness"
  | "heads"
  | "attention"
  | "gates"
  | "ups"
  | "units"
  | "mlp"
  | "stream"
  | "logits";

export interface Site {
  activation: Activation;
  layer: number;
  /** Its position in the prompt. */
  token: number;
}

export interface Replacement extends Site {
  values: readonly number[] | Float32Array;
  /** The first number that is replaced, such as that of one head or one unit. */
  start?: number | undefined;
  /** Adds to the numbers instead. */
  add?: boolean | undefined;
}

/** A prompt, with all that is to be done while it is read. */
export interface Inquiry {
  /** Ids, or what `tokenize` gives. */
  tokens: readonly (number | Token)[];
  /** How many of the likeliest next tokens to give. By default, 1. */
  top?: number | undefined;
  /** After any replacement at the same site. */
  record?: readonly Site[] | undefined;
  replace?: readonly Replacement[] | undefined;
  /** Ids whose probability of coming next is wanted. */
  watch?: readonly number[] | undefined;
}

export interface Reply {
  /** Of the next token, likeliest first. */
  ids: number[];
  probabilities: number[];
  /** For each of `watch`, and of `record`. */
  watched: number[];
  recorded: Float32Array[];
}

export type EditStore = "outer-product" | "least-squares";

/** The token whose key a fact is filed under: its sentence's last, or its subject's. */
export type EditSite = "question" | "subject";

export interface Fact {
  /** A sentence that leads up to the answer, with {} for the subject. */
  template: string;
  subject: string;
  /** Of one token or several. A space is put before it, unless the template ends in one. */
  answer: string;
  /** More templates that must give the answer. */
  also?: readonly string[] | undefined;
  /** The row that an error names. By default its place in the list, from 1. */
  row?: number | undefined;
}

/** How facts are written. */
export interface Method {
  layer: number;
  under: EditSite;
  store: EditStore;
  /** Other subjects, whose keys least squares leaves alone. */
  keep: readonly string[];
  /** Whole prompts, whose answers must not change. */
  spare: readonly string[];
}

export interface Verdict {
  /** Of the whole answer, once it is written. */
  probability: number;
  /** Whether taking the likeliest token each time gives the answer, alone and after other text. */
  learned: boolean;
}

/** All that is needed to apply an edit, to stack another on it, and to review it. */
export interface Applied {
  layer: number;
  /** The vectors that the values are filed under, end to end. */
  key: number[];
  value: number[];
  facts: Fact[];
  spare: readonly string[];
  /** The sentences that it was fitted on. */
  fitted: string[];
}

/** Its `probability` and `learned` are those of its weakest fact. */
export interface Written extends Applied, Verdict {
  /** The one that was used. */
  store: EditStore;
  /** How many keys and values it has. */
  rank: number;
  facts: (Fact & Verdict)[];
  /** The least likely answer's probability before the search, and after each step of it. */
  search: number[];
  /** The first fact's sentence, and which of its tokens ends the subject. */
  tokens: Token[];
  token: number;
}

export interface ReviewRow {
  kind: "asked" | "reworded" | "neighbour" | "other-fact" | "unrelated" | "yours";
  prompt: string;
  /** The name or short answer that follows, without the edits and with them. */
  before: string;
  after: string;
  right: boolean;
  /** The new answer if the prompt should change, and otherwise `before`. */
  wanted: string;
  /** The fact whose answer is wanted, counted through all the edits from 0, or null. */
  fact: number | null;
}
