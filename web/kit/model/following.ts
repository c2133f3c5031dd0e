/** The answer that a figure follows, and what must be said of it. */
import type { Answers, Word } from "#generated/model/bindings.ts";
import type { Candidate, LanguageModel } from "../../engine/model/language-model.ts";
import { chance } from "../text/format.ts";
import { fitted } from "../text/words.ts";
import { rounded } from "./answer.ts";
import { quotedToken } from "./tokens.ts";

export type { Answers };

/** Nearly every capital that the model gets right has more than this, and invented countries less. */
const FIRM = 0.2;

/** With no `answer`, the likeliest word that says something is followed. */
export async function answersTo(
  model: LanguageModel,
  prompt: string,
  answer: string,
  signal?: AbortSignal,
): Promise<Answers> {
  const request = { prompt, answer: answer.trim() || undefined };
  return rounded(await model.run("answers", request, { signal }));
}

/** For figures that look at one token. A number's first digit comes after a token for its space. */
export function leadingTo({ followed }: Answers, prompt: string): string {
  return followed.spaced ? `${prompt} ` : prompt;
}

/** A recording serves the answer that it followed, whether or not that is named. */
export function ifFollowing<Run extends { answers: Answers }>(
  run: Run | undefined,
  answer: string,
): Run | undefined {
  return ["", run?.answers.followed.text.trim()].includes(answer.trim()) ? run : undefined;
}

/** A word loses its space, and anything else is spelt out. */
export function quotedWord(word: Pick<Candidate, "text" | "bytes">): string {
  const plain = !word.bytes && /^ ?[\p{L}\p{N}][\p{L}\p{N}\p{P} ]*$/u.test(word.text);
  return plain ? `“${fitted(word.text.trim(), 160)}”` : quotedToken(word);
}

/** The followed token, with its word if it is only the start of that. */
export function tokenInWords({ text, token }: Word): string {
  const whole = text.trim() === token.text.trim();
  return whole ? quotedWord(token) : `${quotedWord(token)}, the start of ${quotedWord({ text })},`;
}

/** A warning, if even this candidate is too unlikely to be something that the model knows. */
export function doubtAbout(best: Candidate | Word): string | undefined {
  if (best.probability >= FIRM) return undefined;
  return `The model may never have known this fact. Its best guess, ${quotedWord(best)}, gets only ${chance(best.probability)}.`;
}

/** Why the followed answer may not be what the model knows. */
export function warningAbout({ words, followed, wording }: Answers): string | undefined {
  const best = words.at(0) ?? followed;
  if (best.probability > followed.probability && best.token.id !== followed.token.id)
    return `The model prefers ${quotedWord(best)}, at ${chance(best.probability)}, to ${quotedWord(followed)}, at ${chance(followed.probability)}.`;
  // A long name loses a little at every token, so it is judged by its first.
  const start = followed.spaced ? 0 : followed.token.probability;
  if (Math.max(start, wording?.probability ?? 0) >= FIRM) return undefined;
  return doubtAbout(best.probability > followed.probability ? best : followed);
}

/** What comes before a figure's finding: a warning, or that the first choice is passed over. */
export function noteAbout(answers: Answers): { text: string; warns: boolean } {
  const { likeliest, followed } = answers;
  const warning = warningAbout(answers);
  const first = followed.spaced ? likeliest.text === " " : likeliest.id === followed.token.id;
  const passed = `Its first choice is ${quotedWord(likeliest)}, but we follow ${quotedWord(followed)}.`;
  return { text: warning ?? (first ? "" : passed), warns: warning !== undefined };
}

export const FOLLOWING_FIELDS = {
  warning: "Why the model may not know this answer, or null",
  answers:
    "The likeliest token, the likeliest words that say something, the one followed, and a better wording or null",
};
