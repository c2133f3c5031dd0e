/** What `matrix-memory/model` exports, and nothing else. */
import { MOST_THREADS } from "#generated/model/catalogue.ts";
import { startModel } from "../engine/model/language-model.ts";
import { findModel } from "../engine/model/sources/find.ts";
import type {
  Activation,
  Inquiry,
  Lens,
  Replacement,
  Reply,
  Site,
  TraceView,
  ContributingUnit,
  EditSite,
  EditStore,
  Fact,
  ReviewRow,
  Trace,
  Unit,
  Candidate,
  Token,
} from "../engine/model/facts.ts";
import type {
  CallOptions,
  EditedOptions,
  EditOptions,
  Editor,
  ReviewOptions,
  TeachOptions,
} from "./editor.ts";
import { editsOf } from "./edits.ts";
import { checkCount, checkText, readUnits, checkOptions } from "./checks.ts";
import type { LensOptions, Prober, TraceOptions, UnitsOptions } from "./prober.ts";
import { probesOf } from "./probes.ts";
import type { Edit } from "./stored-edit.ts";

export type {
  Candidate,
  ContributingUnit,
  Edit,
  EditSite,
  EditStore,
  Fact,
  ReviewRow,
  Token,
  Trace,
  Unit,
};

export type {
  Activation,
  Inquiry,
  Lens,
  LensOptions,
  Replacement,
  Reply,
  Site,
  TraceOptions,
  TraceView,
  UnitsOptions,
};
export type { CallOptions, EditedOptions, EditOptions, ReviewOptions, TeachOptions };

export interface OpenModelOptions extends CallOptions {
  /** A hub name, a folder or a URL. By default, HuggingFaceTB/SmolLM2-135M. */
  source?: string | URL | undefined;
  /**
   * How many threads run it, from 1 to 16. By default, one a core and at most 4. Any number gives
   * the same bits. A page that is not cross-origin isolated always has 1.
   */
  threads?: number | undefined;
  /** Called with the share of the model that has loaded, rising to 1. */
  onProgress?: ((progress: number) => void) | undefined;
}

export interface NextOptions extends EditedOptions {
  /** Units to hold at zero, at the last token. */
  silence?: readonly Unit[] | undefined;
  /** How many tokens to give. By default, 10. */
  top?: number | undefined;
}

export interface CompleteOptions extends EditedOptions {
  /** The most tokens to add. By default, 16. */
  tokens?: number | undefined;
}

/** Bad input, such as an empty prompt or one past `context`, rejects with a RangeError. */
export interface Model extends Editor, Prober {
  /** Such as "HuggingFaceTB/SmolLM2-135M". */
  readonly name: string;
  /** The most tokens that a prompt may have. */
  readonly context: number;
  readonly layers: number;
  /** The layer in which attention hands a fact from its subject to the last token, as measured. */
  readonly handover: number;
  /** How many threads run it: fewer than were asked for if some cannot start, or end. */
  readonly threads: number;
  /** Why the model could not be cached, if it could not. */
  readonly unkept: string | undefined;
  tokenize(text: string, options?: CallOptions): Promise<Token[]>;
  /** The likeliest tokens to follow `prompt`, likeliest first. */
  next(prompt: string, options?: NextOptions): Promise<Candidate[]>;
  /**
   * Adds the likeliest token, again and again, and gives the new text only. It stops early where
   * the model ends the text, or the context is full.
   */
  complete(prompt: string, options?: CompleteOptions): Promise<string>;
  /** Frees the model's memory. Calls under way, and later ones, reject. */
  close(): void;
}

/** Loads a language model into a worker, downloading it first if it is not in the cache. */
export async function openModel(options: OpenModelOptions = {}): Promise<Model> {
  checkOptions("openModel", options, ["source", "threads", "signal", "onProgress"]);
  const { threads, signal, onProgress } = options;
  checkCount("threads", threads, 1, MOST_THREADS);
  const source = options.source instanceof URL ? options.source.href : options.source;
  if (source !== undefined) checkText("source", source);
  const { load } = await findModel({ source, signal });
  let reached = 0;
  const model = await startModel(load, {
    threads,
    signal,
    onProgress({ loaded, total }) {
      if (loaded < total && loaded / total > reached) onProgress?.((reached = loaded / total));
    },
  });
  onProgress?.(1);
  const { config } = model;
  const { context, vocabulary, layers } = config;
  const { readWrites, ...editing } = editsOf(model);

  return {
    name: model.name,
    context,
    layers,
    handover: model.handover,
    get threads() {
      return model.threads();
    },
    unkept: model.unkept,
    async tokenize(text, options = {}) {
      checkOptions("tokenize", options, ["signal"]);
      checkText("text", text);
      return await model.tokenize(text, options);
    },
    async next(prompt, options = {}) {
      checkOptions("next", options, ["top", "edits", "silence", "signal"]);
      checkText("prompt", prompt);
      checkCount("top", options.top, 1, vocabulary);
      const edits = await readWrites(options);
      const silence = readUnits(config, options.silence);
      return await model.next(prompt, { ...options, edits, silence });
    },
    async complete(prompt, options = {}) {
      checkOptions("complete", options, ["tokens", "edits", "signal"]);
      checkText("prompt", prompt);
      checkCount("tokens", options.tokens, 0, context);
      const edits = await readWrites(options);
      let whole = "";
      for await (const text of model.continuation(prompt, { ...options, edits })) whole = text;
      return whole;
    },
    ...probesOf(model, readWrites),
    ...editing,
    close: () => model.close(),
  };
}
