/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Unit } from "../../engine/model/facts.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { knownFacts } from "../../kit/model/known-facts.ts";
import { EXAMPLES } from "./settings.ts";
import { randomUnits, runUnits, type Run } from "./run.ts";

const SILENCED = 20;

export interface Recorded {
  sentences: Record<string, Run>;
  /** How many facts change their answer when so many units are silenced. */
  survey: {
    facts: number;
    silenced: number;
    /** The fact's own strongest, random ones, and the strongest of the next fact of its kind. */
    forgotten: Record<"own" | "random" | "neighbour", number>;
  };
}

export default async function record(model: LanguageModel): Promise<Recorded> {
  const sentences: Record<string, Run> = {};
  for (const prompt of Object.values(EXAMPLES))
    sentences[prompt] = await finished(runUnits(model, prompt, ""));

  const facts = knownFacts(6);
  const forgotten = { own: 0, random: 0, neighbour: 0 };
  for (const [seed, { prompt, template, other }] of facts.entries()) {
    const own = await model.run("units", { prompt, top: SILENCED });
    const forgets = async (units: Unit[]): Promise<number> => {
      const [{ id }] = await model.next(prompt, { top: 1, silence: units.slice(0, SILENCED) });
      return id === own.answer.id ? 0 : 1;
    };
    forgotten.own += await forgets(own.strongest);
    forgotten.random += await forgets(await randomUnits(model, seed));
    const next = { prompt: template.replace("{}", other.subject), top: SILENCED };
    forgotten.neighbour += await forgets((await model.run("units", next)).strongest);
  }
  return { sentences, survey: { facts: facts.length, silenced: SILENCED, forgotten } };
}
