/** What every runtime is asked, and what it reports. */

export const QUESTION = "The capital of Mongolia is the city of";
export const ANSWER = "Ulaanbaatar";

/** Read a prompt of so many tokens, then generate so many more. */
export interface Job {
  read: number;
  generate: number;
}

/** The milliseconds that each half of a job took. */
export type Times = Record<keyof Job, number>;

export interface Runtime {
  /** The greedy continuation of QUESTION. The products alone have none. */
  answer?(): Promise<string>;
  edit?(): Promise<void>;
  run(job: Job): Promise<Times>;
}

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WORDS = "and then the old man went down to the river with his dog".split(" ");

/** Gives prompts of one token a word. Each starts differently, so no cached prefix helps. */
export function freshPrompts(): (tokens: number) => string {
  let used = 0;
  return (tokens) => {
    if (used === LETTERS.length) throw new Error("Every first token has been used");
    const rest = Array.from({ length: tokens - 1 }, (_, i) => WORDS[i % WORDS.length]);
    return [LETTERS[used++], ...rest].join(" ");
  };
}

export function expectTokens(what: string, found: number, wanted: number): void {
  if (found !== wanted) throw new Error(`${found} tokens were ${what}, not ${wanted}`);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
