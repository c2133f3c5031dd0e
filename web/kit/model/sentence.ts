/** The reader's sentence, and the subject that {} stands for in it. */
import { slotted } from "../../formats/template.ts";
import type { Param } from "../figure/params.ts";
import { text } from "../figure/text.ts";
import { brief } from "../text/words.ts";
import { Unusable } from "./answer.ts";

/** Spaces at the end are dropped, since the space belongs to the answer's token. */
function unspaced(sentence: string): string {
  if (sentence.trim() !== "") return sentence.replace(/ +$/, "");
  throw new Unusable(
    "The sentence is empty",
    "Type the start of a fact, and stop before its answer.",
  );
}

/** The sentence with {} for its subject. The reader may have written either. */
export function templateOf(sentence: string, subject: string): string {
  const prompt = unspaced(sentence);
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

/** For a figure that needs no subject of its own. Every {} is filled in. */
export function promptOf({ sentence, subject }: { sentence: string; subject: string }): string {
  if (!sentence.includes("{}") || subject.trim() !== "")
    return unspaced(sentence.replaceAll("{}", () => subject.trim()));
  throw new Unusable(
    "The sentence has {}, but no subject",
    "Type who or what it stands for, or write that in its place. To keep the braces, type {} as the subject.",
  );
}

/** Such a figure's subject, which counts only while the sentence holds {}. */
export function subjectParam(place?: "folded"): Param<string> {
  return text({
    label: "Subject {}",
    about: "What {} stands for, if the sentence holds it",
    labelled: true,
    initial: "",
    when: ({ sentence }) => String(sentence).includes("{}"),
    ...(place && { place }),
  });
}

/** Shows that field beside the sentence, only while it counts. */
export const SUBJECT_STYLES = `.panel { clear: both; }
[data-field=subject]:has(.off) { display: none; }
[data-field=subject] { float: left; width: 34%; padding-left: 8px; }
[data-field=sentence]:has(+ [data-field=subject] .labelled:not(.off)) { float: left; width: 66%; }`;
