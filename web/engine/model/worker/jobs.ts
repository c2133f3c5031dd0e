/**
 * The work that a model does. A job is a generator that yields after every layer, so that it can
 * be paused or dropped there. It yields how far it has come, and returns its result.
 */
import type { Inquiry, ModelConfig, Reply } from "#generated/model/bindings.ts";
import type { Call } from "./calls.ts";
import type { Candidate, Token } from "./token.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Held {
  call: Call;
  config: ModelConfig;
  vocabulary: Vocabulary;
  endTokens: readonly number[];
}

export interface Prediction {
  /** The prompt's. */
  tokens: Token[];
  /** Likeliest first. */
  next: Candidate[];
  /**
   * At token × layers + layer, from 0 to 1: the length of what attention adds to the stream, over
   * that length plus the stream's own.
   */
  attention: Float32Array;
  /** The same for the MLP. */
  mlp: Float32Array;
}

/** No tokenizer averages so many, and a text of megabytes would hold the worker for seconds. */
const MOST_CHARACTERS_A_TOKEN = 100;

function encodePrompt({ config, vocabulary }: Held, prompt: string): number[] {
  if (prompt === "") throw new RangeError("The prompt is empty");
  if (prompt.length > config.context * MOST_CHARACTERS_A_TOKEN) {
    throw new RangeError(
      `The prompt is too long: it has ${prompt.length} characters, and the model's limit is ${config.context} tokens`,
    );
  }
  const ids = vocabulary.encode(prompt);
  if (ids.length > 0) return ids;
  throw new RangeError("The prompt is empty to this model, which has no token for its characters");
}

function* read({ call }: Held, inquiries: readonly Inquiry[]): Generator<number, Reply[]> {
  const batch = call("beginBatch", { inquiries });
  try {
    for (;;) {
      const { done, progress, replies } = call("advanceBatch", { batch });
      if (done) return replies;
      yield progress;
    }
  } finally {
    call("dropBatch", { batch });
  }
}

// eslint-disable-next-line require-yield -- It has no layers between which to stop.
function* tokenize({ vocabulary }: Held, text: string): Generator<never, Token[]> {
  return vocabulary.encode(text).map((id) => vocabulary.token(id));
}

function candidatesOf({ vocabulary }: Held, { ids, probabilities }: Reply): Candidate[] {
  return Array.from(ids, (id, i) => ({ ...vocabulary.token(id), probability: probabilities[i] }));
}

interface Question {
  prompt: string;
  top: number;
}

function* next(held: Held, { prompt, top }: Question): Generator<number, Candidate[]> {
  const [reply] = yield* read(held, [{ tokens: encodePrompt(held, prompt), top }]);
  return candidatesOf(held, reply);
}

function* predict(held: Held, { prompt, top }: Question): Generator<number, Prediction> {
  const tokens = encodePrompt(held, prompt);
  const [reply] = yield* read(held, [{ tokens, top, shares: true }]);
  return {
    tokens: tokens.map((id) => held.vocabulary.token(id)),
    next: candidatesOf(held, reply),
    attention: reply.attentionShares,
    mlp: reply.mlpShares,
  };
}

/** Greedy. It ends early at the model's end token, or when the context is full. */
function* complete(
  held: Held,
  { prompt, tokens: wanted }: { prompt: string; tokens: number },
): Generator<string, string> {
  const { vocabulary, config, endTokens } = held;
  const tokens = encodePrompt(held, prompt);
  const start = tokens.length;
  let text = "";
  do {
    const reading = read(held, [{ tokens, top: 1 }]);
    let step = reading.next();
    try {
      // Half a character is not shown until its other half comes.
      for (const whole = text.replace(/\uFFFD+$/, ""); !step.done; step = reading.next())
        yield whole;
    } finally {
      reading.return([]);
    }
    const [id] = step.value[0].ids;
    if (wanted === 0 || endTokens.includes(id)) break;
    tokens.push(id);
    text = vocabulary.text(tokens.slice(start));
  } while (tokens.length - start < wanted && tokens.length <= config.context);
  return text;
}

export const JOBS = { read, tokenize, next, predict, complete };

export type JobName = keyof typeof JOBS;
export type JobArgs<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobState<Name extends JobName> =
  ReturnType<(typeof JOBS)[Name]> extends Generator<infer State, unknown> ? State : never;
export type JobResult<Name extends JobName> =
  ReturnType<(typeof JOBS)[Name]> extends Generator<unknown, infer Result> ? Result : never;
