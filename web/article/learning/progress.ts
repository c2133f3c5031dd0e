/**
 * Keeps answers in `localStorage`, as JSON under matrix-memory-progress-1-predict-ID or
 * …-exercise-ID. A prediction has its `guess`, null if skipped, and the `outcome` at each path. An
 * exercise has its `settings` and `solved`.
 */
import type { Outcome } from "../../kit/learn/questions.ts";

const PREFIX = "matrix-memory-progress-1-";

export interface Progress {
  /** A prediction's mark, or the place of its choice. Null if it was skipped. */
  guess?: number | null;
  outcome?: Outcome;
  /** An exercise's figure, as attributes. */
  settings?: Record<string, string>;
  solved?: boolean;
}

export function progressOf(question: Element): Progress {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(PREFIX + question.id) ?? "{}");
    return typeof stored === "object" && stored !== null ? stored : {};
  } catch {
    return {};
  }
}

/** Adds to a question's entry. Without `changes`, forgets it. */
export function saveProgress(question: Element, changes?: Progress): void {
  const key = PREFIX + question.id;
  try {
    if (changes) localStorage.setItem(key, JSON.stringify({ ...progressOf(question), ...changes }));
    else localStorage.removeItem(key);
  } catch {
    // Storage is blocked or full, so the answer lasts as long as the page.
  }
}
