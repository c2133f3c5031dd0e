/** A language model in a worker of its own. An abort stops its work between two layers. */
import type {
  Inquiry,
  ModelConfig,
  Prediction,
  PredictRequest,
  Reply,
} from "#generated/model/bindings.ts";
import { completed } from "../runtime/operation.ts";
import type { Candidate, Token } from "./facts.ts";
import { Link } from "./link.ts";
import type { Loaded, Loader, LoadWatch, Receiver } from "./receiver.ts";
import { bringUp, Session, type Args, type Name, type ResultOf } from "./session.ts";

export type { Candidate, Token };

interface Stoppable {
  signal?: AbortSignal | undefined;
}

interface Watched extends Stoppable {
  /** Called with the share that is done, from 0 to 1. */
  progress?: ((share: number) => void) | undefined;
}

type Changes = Pick<PredictRequest, "edits" | "silence">;

export interface LanguageModel extends Loaded {
  config: ModelConfig;
  handover: number;
  /** How many are at work on it now. */
  threads(): number;
  tokenize(text: string, options?: Stoppable): Promise<Token[]>;
  /** Rejects with a RangeError for an empty prompt, or one past the limit. */
  next(
    prompt: string,
    options?: Stoppable & Changes & { top?: number | undefined },
  ): Promise<Candidate[]>;
  /** The same, with the prompt's tokens and how much each layer wrote at each. */
  predict(prompt: string, options?: Watched & { top?: number | undefined }): Promise<Prediction>;
  /** Greedy. Yields the new text so far as it grows, and always the whole of it last. */
  continuation(
    prompt: string,
    options?: Stoppable & Pick<Changes, "edits"> & { tokens?: number | undefined },
  ): AsyncGenerator<string, void>;
  /** Reads a batch of prompts, recording and replacing activations on the way. */
  read(inquiries: readonly Inquiry[], options?: Watched & Pick<Changes, "edits">): Promise<Reply[]>;
  /** Runs any operation of the model to its end. */
  run<One extends Name>(name: One, args: Args<One>, options?: Watched): Promise<ResultOf<One>>;
  states: Session["run"];
  call: Session["call"];
  close(): void;
}

export async function startModel(
  load: Loader,
  { threads, ...watch }: LoadWatch & { threads?: number | undefined } = {},
): Promise<LanguageModel> {
  const live = await bringUp(load, watch, threads);
  const session = new Session(load, live);
  const usualTop = Math.min(10, live.config.vocabulary);
  const run: LanguageModel["run"] = (name, args, { signal, progress } = {}) =>
    completed(session.run(name, args, signal), progress);
  return {
    name: live.name,
    unkept: live.unkept,
    config: live.config,
    handover: live.handover,
    threads: () => session.threads,
    tokenize: (text, { signal } = {}) => session.call("tokenize", { text }, signal),
    next: async (prompt, { top = usualTop, edits, silence, signal } = {}) =>
      (await run("predict", { prompt, top, edits, silence }, { signal })).next,
    predict: (prompt, { top = usualTop, ...watch } = {}) =>
      run("predict", { prompt, top, shares: true }, watch),
    async *continuation(prompt, { tokens = 16, edits, signal } = {}) {
      let shown = "";
      for await (const { progress, result = "" } of session.run(
        "complete",
        { prompt, tokens, edits },
        signal,
      )) {
        // After a crash, the text starts again.
        if (progress === 1 || result.length > shown.length) yield (shown = result);
      }
    },
    read: (inquiries, { edits, ...watch } = {}) => run("read", { inquiries, edits }, watch),
    run,
    states: (name, args, signal) => session.run(name, args, signal),
    call: (name, args, signal) => session.call(name, args, signal),
    close: () => session.close(),
  };
}

/** Lends a worker, for packing a model that is not to be run. */
export async function withPacker<Result>(
  use: (packer: Receiver) => Promise<Result>,
): Promise<Result> {
  const link = await Link.start(1);
  try {
    return await use(link);
  } finally {
    link.stop();
  }
}
