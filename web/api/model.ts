/** What `matrix-memory/model` exports, and nothing else. */
import { startModel } from "../engine/model/model.ts";
import { findModel } from "../engine/model/sources/find.ts";
import type { Candidate, Token } from "../engine/model/worker/token.ts";
import { checkOptions } from "./options.ts";

export type { Candidate, Token };

export interface CallOptions {
  /** Aborting it stops the work, and rejects with its reason. */
  signal?: AbortSignal | undefined;
}

export interface OpenModelOptions extends CallOptions {
  /** A hub name, a folder or a URL. By default, HuggingFaceTB/SmolLM2-135M. */
  source?: string | URL | undefined;
  /** Called with the share of the model that has loaded, rising to 1. */
  onProgress?: ((progress: number) => void) | undefined;
}

export interface NextOptions extends CallOptions {
  /** How many tokens to give. By default, 10. */
  top?: number | undefined;
}

export interface CompleteOptions extends CallOptions {
  /** The most tokens to add. By default, 16. */
  tokens?: number | undefined;
}

/** Bad input, such as an empty prompt or one past `context`, rejects with a RangeError. */
export interface Model {
  /** Such as "HuggingFaceTB/SmolLM2-135M". */
  readonly name: string;
  /** The most tokens that a prompt may have. */
  readonly context: number;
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

function checkText(name: string, text: unknown): void {
  if (typeof text === "string") return;
  throw new RangeError(`${name} must be a string, not ${text === null ? "null" : typeof text}`);
}

function checkCount(name: string, count: unknown, least: number, most: number): void {
  if (count === undefined) return;
  if (typeof count === "number" && Number.isInteger(count) && count >= least && count <= most)
    return;
  const shown = typeof count === "number" ? count : `a ${typeof count}`;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${shown}`);
}

/** Loads a language model into a worker, downloading it first if it is not in the cache. */
export async function openModel(options: OpenModelOptions = {}): Promise<Model> {
  checkOptions("openModel", options, ["source", "signal", "onProgress"]);
  const { signal, onProgress } = options;
  const source = options.source instanceof URL ? options.source.href : options.source;
  if (source !== undefined) checkText("source", source);
  const { load } = await findModel({ source, signal });
  let reached = 0;
  const model = await startModel(load, {
    signal,
    onProgress({ loaded, total }) {
      if (loaded < total && loaded / total > reached) onProgress?.((reached = loaded / total));
    },
  });
  onProgress?.(1);
  const { context, vocabulary } = model.config;

  return {
    name: model.name,
    context,
    unkept: model.unkept,
    async tokenize(text, options = {}) {
      checkOptions("tokenize", options, ["signal"]);
      checkText("text", text);
      return await model.tokenize(text, options);
    },
    async next(prompt, options = {}) {
      checkOptions("next", options, ["top", "signal"]);
      checkText("prompt", prompt);
      checkCount("top", options.top, 1, vocabulary);
      return await model.next(prompt, options);
    },
    async complete(prompt, options = {}) {
      checkOptions("complete", options, ["tokens", "signal"]);
      checkText("prompt", prompt);
      checkCount("tokens", options.tokens, 0, context);
      let whole = "";
      for await (const text of model.continuation(prompt, options)) whole = text;
      return whole;
    },
    close: () => model.close(),
  };
}
