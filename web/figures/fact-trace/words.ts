/** What a trace found, in words. */
import { doubtAbout } from "../../kit/model/sentence.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance } from "../../kit/text/format.ts";
import { fitted } from "../../kit/text/words.ts";
import type { Settings } from "./settings.ts";
import type { Run, View } from "./run.ts";

export const RESTORING: Record<View, string> = {
  stream: "Restoring one layer’s stream",
  attention: "Restoring one layer’s attention",
  mlp: "Restoring five MLPs in a row",
};

export function warningOf({ answer, against }: Run): string | undefined {
  const doubt = doubtAbout(answer);
  if (doubt || against.answer.id !== answer.id) return doubt;
  return `Both sentences get ${quotedToken(answer)}, so the swap hides nothing. Either the answers are alike, or the model does not know them.`;
}

export function findingOf({ answer, against }: Run, { subject, other }: Settings): string {
  const name = (text: string): string => fitted(text.trim(), 140);
  return (
    `With ${name(subject)}, ${quotedToken(answer)} gets ${chance(answer.probability)}. ` +
    `With ${name(other)} it gets ${chance(against.probability)}, and the model says ${quotedToken(against.answer)}.`
  );
}
