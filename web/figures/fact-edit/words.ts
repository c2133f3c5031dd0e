/** How an edit went, in words. */
import { counted } from "../../formats/wording.ts";
import { doubtAbout } from "../../kit/model/following.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance, whole } from "../../kit/text/format.ts";
import { brief } from "../../kit/text/words.ts";
import { shapeOnShow } from "../../kit/model/shape.ts";
import type { World } from "../../kit/world/world.ts";
import { movesInWords } from "./map.ts";
import { rowsFor, type Settings } from "./settings.ts";
import { factsOf, type Plan } from "./plan.ts";
import { moved, type Run } from "./run.ts";

export interface Shown extends Run {
  /** For the map only. */
  world: World | undefined;
  /** If it is a recording, `keyOf` every plan that has one. */
  recordedPlans?: string[];
}

/** The token at which the latest edit's first fact is filed. */
export function siteToken({ edit, outcome }: Run): number {
  return !outcome ? 0 : edit?.under === "subject" ? outcome.token : outcome.tokens.length - 1;
}

export function whereOf(run: Run): string {
  const { edit, outcome } = run;
  if (!edit) return "";
  const token =
    outcome?.facts === 1 ? quotedToken(outcome.tokens[siteToken(run)]) : `the ${edit.under}`;
  return `Layer ${edit.layer}’s MLP, at ${token}`;
}

/** Why the edit failed, if it did. */
export function failureOf(run: Run): string | undefined {
  const { edit, outcome } = run;
  if (!edit || !outcome || outcome.learned) return undefined;
  if (outcome.facts > 1)
    return `The model would not learn ${whole(outcome.missed)} of the ${whole(outcome.facts)} facts.`;
  const failed = `The model would not learn this answer, which gets ${chance(outcome.probability)}.`;
  if (siteToken(run) === 0)
    return `${failed} A first token has no key of its own. File it under the question.`;
  if (edit.layer === shapeOnShow().layers - 1 && siteToken(run) < outcome.tokens.length - 1)
    return `${failed} No attention is left above this layer to pass the value on.`;
  if (outcome.probability > 0.5) return "The model gives this answer, but not after other text.";
  return `${failed} Try a shorter or likelier one, or another layer.`;
}

export function warningOf(run: Run): string | undefined {
  const doubt = run.leak && run.outcome?.facts === 1 && doubtAbout(run.leak[0].before);
  return failureOf(run) ?? (doubt ? `${doubt} So this edit adds a fact.` : undefined);
}

function taught({ outcome }: Run, plan: Plan): string {
  const facts = factsOf(plan);
  if (facts.length === 1)
    return `“${brief(facts[0].answer)}” now gets ${chance(outcome?.probability ?? 0)}.`;
  const edits = plan.recipes.length;
  return `${whole(facts.length)} facts, in ${edits === 1 ? "one edit" : `${edits} edits`}.`;
}

export function findingOf(run: Shown, plan: Plan, settings: Settings): string {
  const { view } = settings;
  const { edit, outcome, card, leak } = run;
  if (!edit) return "Type a false fact to make an edit.";
  if (!outcome)
    return plan.recipes.length > 1
      ? `Making edit ${edit.number} of ${plan.recipes.length}.`
      : "Making the edit.";
  if (view === "search")
    return `The search took ${counted(edit.search.length - 1, "step")}. ${taught(run, plan)}`;
  if (run.world && run.towns) return `${taught(run, plan)} ${movesInWords(run.world, run.towns)}`;
  if (run.world && run.recordedPlans)
    return `${taught(run, plan)} Its map has no recording, and needs the model.`;
  if (run.world) return `${taught(run, plan)} Asking about towns.`;
  if (!leak) return `${taught(run, plan)} Asking questions.`;
  if (view === "leak")
    return `${taught(run, plan)} Of ${counted(leak.length - 1, "other subject")}, ${moved(leak).length || "none"} changed answer.`;
  const right = card.filter((row) => row.right).length;
  const room = rowsFor(settings);
  const shown = card.length > room ? `, and ${room} are shown` : "";
  if (right === card.length)
    return `${taught(run, plan)} All ${whole(right)} answers are right${shown}.`;
  return `${taught(run, plan)} Of ${whole(card.length)} answers, ${whole(right)} ${right === 1 ? "is" : "are"} right${shown}. Press a wrong one to mend it.`;
}
