import { countries } from "countries-list";
import type { Leak } from "#generated/model/bindings.ts";
import { changesOf } from "../../../figures/fact-edit/map.ts";
import { keyOf, planOf } from "../../../figures/fact-edit/plan.ts";
import { STATES, type Recorded } from "../../../figures/fact-edit/record.ts";
import recordings from "../../../figures/fact-edit/recordings.json" with { type: "json" };
import { moved, type Run } from "../../../figures/fact-edit/run.ts";
import { chance, decimal, whole } from "../../../kit/text/format.ts";
import { claim, setting } from "../../phrases.ts";
import { hasMoved, type Change } from "../../../kit/world/changes.ts";
import { countryName, loadWorld } from "../../../kit/world/world.ts";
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

function meanCosine(state: State): string {
  const others = leakOf(state).slice(1);
  return decimal(others.reduce((sum, other) => sum + other.cosine, 0) / others.length);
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

export default async function numbers(): Promise<Record<string, string>> {
  const world = await loadWorld();
  const [careless, careful] = (["careless", "careful"] as const).map((state) =>
    changesOf(world, runOf(state).towns),
  );
  const lostIn = (continent: string): number => {
    const lies = ({ town }: Change): boolean =>
      Object.values(countries).some(
        (one) => one.continent === continent && one.name === countryName(world, town.country),
      );
    return careless.filter(lies).filter(hasMoved).length / careless.filter(lies).length;
  };
  claim(
    lostIn("AF") > 0.5 && lostIn("EU") < 0.33,
    "a careless write takes Africa and leaves Europe",
  );
  const { edit, outcome, card } = runOf("question");
  const language = runOf("subject").card.find(({ prompt }) => prompt.includes("official language"));
  claim(
    card.every(({ right }) => right) && card.some(({ prompt }) => prompt === language?.prompt),
    "an edit under the question changes one answer",
  );
  claim(language?.right === false, "an edit under the subject changes its language");
  claim(runOf("late").outcome?.learned === false, "the last layer cannot be edited");
  claim(runOf("long").outcome?.learned === true, "a long answer is learned");
  claim(movedIn("question") === "none" && movedIn("fitted") === "none", "no other capital changes");
  return {
    ...Object.fromEntries([
      ...(["subject", "long", "stacked", "late"] as const).map(
        (state) => [state, phrase(state)] as const,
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
    leaky: phrase("leaky", { view: "leak" }),
    leakyCosine: meanCosine("leaky"),
    townsAsked: whole(careless.length),
    townsMoved: whole(careless.filter(hasMoved).length),
    toPeru: whole(
      careless.filter((one) => hasMoved(one) && countryName(world, one.now) === "Peru").length,
    ),
    carefulMoved: whole(careful.filter(hasMoved).length),
  };
}
