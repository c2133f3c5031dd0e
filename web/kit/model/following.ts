/** The answer that a figure follows, and what must be said of it. */
import type { Answers as Found, AnswersRequest, Followed } from "#generated/model/bindings.ts";
import type { Candidate, LanguageModel } from "../../engine/model/language-model.ts";
import type { Watch } from "../load/once.ts";
import { chance } from "../text/format.ts";
import { fitted } from "../text/words.ts";
import { rounded, Unusable } from "./answer.ts";
import { quotedToken } from "./tokens.ts";

export interface Answers extends Found {
  /** Whether the prompt ends as a whole sentence does. */
  ended: boolean;
}

type Guess = Pick<Candidate, "text" | "bytes" | "probability">;

/** Nearly every capital that the model gets right has more than this, and invented countries less. */
const FIRM = 0.2;
/** A sentence with many ways to go on leaves less for its answer, which still leads its rivals. */
const CLEAR = { least: 0.08, lead: 3 };

/** With an empty `answer`, the likeliest word that says something is followed. */
export async function answersTo(
  model: LanguageModel,
  { answer, ...request }: AnswersRequest & { answer: string },
  watch?: Watch,
): Promise<Answers> {
  const found = await model.run(
    "answers",
    { ...request, answer: answer.trim() || undefined },
    watch,
  );
  return { ...rounded(found), ended: /[.?!]\s*$/.test(request.prompt) };
}

/** A recording serves the answer that it followed, whether or not that is named. */
export function ifFollowing<Run extends { answers: Answers }>(
  run: Run | undefined,
  answer: string,
): Run | undefined {
  if (!run || ["", run.answers.followed.text.trim()].includes(answer.trim())) return run;
  throw new Unusable(
    "This answer needs the model",
    `The recording follows ${quotedWord(run.answers.followed)}. Clear the answer to see it.`,
  );
}

/** A word loses its space, and anything else is spelt out. */
export function quotedWord(word: Pick<Candidate, "text" | "bytes">): string {
  const plain = !word.bytes && /^ ?[\p{L}\p{N}][\p{L}\p{N}\p{P} ]*$/u.test(word.text);
  return plain ? `“${fitted(word.text.trim(), 160)}”` : quotedToken(word);
}

/** The followed token, with its word if it is only a part of that. */
export function tokenInWords({ text, lead, token }: Followed): string {
  const name = quotedWord(token);
  if (text.trim() === token.text.trim()) return name;
  const word = quotedWord({ text });
  return lead.trim() === ""
    ? `${name}, the start of ${word},`
    : `${name}, after the ${quotedWord({ text: lead })} of ${word},`;
}

/** A warning, if even this guess is too unlikely to be something that the model knows. */
export function doubtAbout(best: Guess): string | undefined {
  if (best.probability >= FIRM) return undefined;
  return `The model may never have known this fact. Its best guess, ${quotedWord(best)}, gets only ${chance(best.probability)}.`;
}

/** Why the followed answer may not be what the model knows. */
export function warningAbout({ words, followed, wording, ended }: Answers): string | undefined {
  const best = words.at(0) ?? followed;
  // "eight" is no rival of "eight legs".
  const rivals = words.filter(({ text }) => !`${followed.text} `.startsWith(`${text} `));
  const rival = rivals.at(0)?.probability ?? 0;
  if (rival > followed.probability)
    return `The model prefers ${quotedWord(rivals[0])}, at ${chance(rival)}, to ${quotedWord(followed)}, at ${chance(followed.probability)}.`;
  const leads = followed.probability >= Math.max(CLEAR.least, CLEAR.lead * rival);
  const firm = wording && wording.next.probability >= FIRM ? wording : undefined;
  if (words.length > 0 && (leads || firm?.next.id === followed.first)) return undefined;
  if (ended && (words.length === 0 || best.probability < FIRM))
    return "The sentence has ended, so the model has nothing to recall. Stop just before the answer.";
  if (firm)
    return `No answer stands out. Add “${firm.ending.trim()}”, and the model begins ${quotedWord(firm.next)}, at ${chance(firm.next.probability)}.`;
  return doubtAbout(best.probability > followed.probability ? best : followed);
}

/** What comes before a figure's finding: a warning, or that the first choice is passed over. */
export function noteAbout(answers: Answers): { text: string; warns: boolean } {
  const { likeliest, followed } = answers;
  const warning = warningAbout(answers);
  const passed = `Its first choice is ${quotedWord(likeliest)}, but we follow ${quotedWord(followed)}.`;
  return {
    text: warning ?? (likeliest.id === followed.first ? "" : passed),
    warns: warning !== undefined,
  };
}

/** What a table says on every row of the answer that is followed. */
export function followingCells({ likeliest, followed }: Answers): object {
  const { text, lead, token, probability } = followed;
  return {
    followed: { word: text, lead, token: token.text, probability },
    likeliest: likeliest.text,
  };
}

export const FOLLOWING_FIELDS = {
  warning: "Why the model may not know this answer, or null",
  answers:
    "The likeliest token, the likeliest words that say something, the one followed with its token, and a better wording or null",
};
