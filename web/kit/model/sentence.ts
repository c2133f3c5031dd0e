/** The reader's sentence about a subject, and whether the model seems to know how it ends. */
import type { Candidate } from "../../engine/model/language-model.ts";
import { slotted } from "../../formats/template.ts";
import { chance } from "../text/format.ts";
import { brief } from "../text/words.ts";
import { Unusable } from "./answer.ts";
import { quotedToken } from "./tokens.ts";

/** Nearly every capital that the model gets right has more than this, and invented countries less. */
const FIRM = 0.2;

/** Spaces at the end are dropped, since the space belongs to the answer's token. */
export function promptOf(sentence: string): string {
  if (sentence.trim() !== "") return sentence.replace(/ +$/, "");
  throw new Unusable(
    "The sentence is empty",
    "Type the start of a fact, and stop before its answer.",
  );
}

/** The sentence with {} for its subject. The reader may have written either. */
export function templateOf(sentence: string, subject: string): string {
  const prompt = promptOf(sentence);
  if (subject === "")
    throw new Unusable("The subject is empty", "Type who or what the fact is about.");
  const slots = prompt.split("{}").length - 1;
  if (slots > 1)
    throw new Unusable("The sentence has {} more than once", "Keep one, where the subject goes.");
  const template = slotted(prompt, subject);
  if (template !== undefined) return template;
  throw new Unusable(
    "The subject is not in the sentence",
    `The sentence must hold “${brief(subject)}”, spelt just so, or {} where it goes.`,
  );
}

export function filled(template: string, subject: string): string {
  return template.replace("{}", () => subject);
}

/** A warning, if the likeliest token is too unlikely to be something that the model knows. */
export function doubtAbout(answer: Candidate): string | undefined {
  if (answer.probability >= FIRM) return undefined;
  return `The model may never have known this fact. Its best guess, ${quotedToken(answer)}, gets only ${chance(answer.probability)}.`;
}
