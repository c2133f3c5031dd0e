export interface Outcome {
  error?: NodeJS.ErrnoException;
  signal?: NodeJS.Signals | null;
}

/** Undefined for a program that ran to its end, whatever its status. */
export function whyUnfinished(program: string, outcome: Outcome): string | undefined;
