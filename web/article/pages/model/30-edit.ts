import type { Leak } from "#generated/model/bindings.ts";
import { keyOf, planOf } from "../../../figures/fact-edit/plan.ts";
import { STATES, type Recorded } from "../../../figures/fact-edit/record.ts";
import recordings from "../../../figures/fact-edit/recordings.json" with { type: "json" };
import { moved, type Run } from "../../../figures/fact-edit/run.ts";
import { chance, decimal, whole } from "../../../kit/text/format.ts";
import { claim, setting } from "../../phrases.ts";
import survey from "./edit-survey.json" with { type: "json" };

type State = keyof typeof STATES;

const { edits } = recordings.runs as unknown as Recorded;

/** The survey's measures, by the name that the chapter gives them. */
const MEASURES = {
  Asked: "As asked",
  Reworded: "Reworded",
  Neighbours: "Neighbours kept",
  Others: "Other facts kept",
  Unrelated: "Unrelated prompts kept",
} as const;

const runOf = (state: State): Run => edits[keyOf(planOf(STATES[state]))];
const leakOf = (state: State): Leak[] => runOf(state).leak ?? [];

function movedIn(state: State): string {
  const { length } = moved(leakOf(state));
  return length === 0 ? "none" : whole(length);
}

function meanOf(state: State, field: "cosine" | "weight"): string {
  const others = leakOf(state).slice(1);
  return decimal(others.reduce((sum, other) => sum + other[field], 0) / others.length);
}

/** Only what differs from the opening state. */
function phrase(state: State, more = {}): string {
  const opening: Record<string, unknown> = STATES.question;
  const changed = Object.entries(STATES[state]).filter(([name, value]) => value !== opening[name]);
  return setting({ ...Object.fromEntries(changed), ...more });
}

function surveyed(): [string, string][] {
  return (["question", "subject"] as const).flatMap((site) =>
    Object.entries(MEASURES).map(([name, measure]): [string, string] => {
      const [right, asked] = survey[site].tally[measure];
      return [site + name, `${((100 * right) / asked).toFixed(1)}%`];
    }),
  );
}

export default function numbers(): Promise<Record<string, string>> {
  const { edit, outcome, card } = runOf("question");
  const leaked = moved(leakOf("leaky"));
  const language = runOf("subject").card.find(({ prompt }) => prompt.includes("official language"));
  claim(
    card.every(({ right }) => right) && card.some(({ prompt }) => prompt === language?.prompt),
    "an edit under the question changes one answer",
  );
  claim(language?.right === false, "an edit under the subject changes its language");
  claim(
    2 * leaked.filter(({ after }) => after.text === " Paris").length > leaked.length,
    "most of the others move to Paris",
  );
  claim(runOf("late").outcome?.learned === false, "the last layer cannot be edited");
  claim(runOf("long").outcome?.learned === true, "a long answer is learned");
  claim(movedIn("question") === "none" && movedIn("fitted") === "none", "no other capital changes");
  return Promise.resolve({
    ...Object.fromEntries([
      ...(["subject", "long", "stacked", "late"] as const).map(
        (state) => [state, phrase(state)] as const,
      ),
      ...(["leaky", "outer", "fitted"] as const).map(
        (state) => [state, phrase(state, { view: "leak" })] as const,
      ),
      ...surveyed(),
    ]),
    surveyed: whole(survey.question.tally["As asked"][1]),
    language: language?.after.trim() ?? "",
    units: whole(recordings.config.units),
    lateLayer: whole(edit?.layer ?? NaN),
    earlyLayer: whole(runOf("subject").edit?.layer ?? NaN),
    leakyLayer: whole(STATES.leaky.layer),
    written: chance(outcome?.probability ?? NaN),
    tested: whole(leakOf("question").length - 1),
    leakyMoved: movedIn("leaky"),
    outerMoved: movedIn("outer"),
    fittedMoved: movedIn("fitted"),
    leakyCosine: meanOf("leaky", "cosine"),
    outerCosine: meanOf("outer", "cosine"),
    fittedWeight: meanOf("fitted", "weight"),
  });
}
