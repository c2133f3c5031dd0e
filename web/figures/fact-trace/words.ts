/** What a trace found, in words. */
import { noteAbout, tokenInWords, warningAbout } from "../../kit/model/following.ts";
import { chance } from "../../kit/text/format.ts";
import { fitted } from "../../kit/text/words.ts";
import { hidesAnswer, type Run, type View } from "./run.ts";
import type { Settings } from "./settings.ts";

export const RESTORING: Record<View, string> = {
  stream: "Restoring one layer’s stream",
  attention: "Restoring one layer’s attention",
  mlp: "Restoring five MLPs in a row",
};

export function warningOf(run: Run): string | undefined {
  const { answer, against, answers, noised } = run;
  const doubt = warningAbout(answers);
  if (hidesAnswer(run)) return doubt;
  const how = noised.length > 0 ? "under noise" : "with the other subject";
  const both = `${tokenInWords(answers.followed)} gets ${chance(answer.probability)}, and ${chance(against.probability)} ${how}: too little to restore.`;
  return `${doubt ?? ""} ${both}`.trim();
}

export function findingOf(run: Run, { subject, other }: Settings): string {
  const { answer, against, answers, noised } = run;
  const name = (text: string): string => fitted(text.trim(), 140);
  const clean = `With ${name(subject)}, ${tokenInWords(answers.followed)} gets ${chance(answer.probability)}.`;
  const spoilt = `${noised.length > 0 ? "Under noise" : `With ${name(other)}`} it gets ${chance(against.probability)}.`;
  const { text, warns } = noteAbout(answers);
  return [warns ? "" : text, clean, spoilt].join(" ").trim();
}
