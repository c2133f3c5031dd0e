/** What scripts/record.ts writes to prepared.json: for each country, a value that puts a town there. */
import { depthsOf } from "../../engine/model/editing.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { COUNTRIES, factsFor } from "./settings.ts";

/** The fill's own towns come from another seed, so each value is used on names that it never saw. */
const FITTED_ON = { names: 8, seed: 1000 };

export default Object.fromEntries(
  COUNTRIES.map((answer) => [
    answer,
    async (model: LanguageModel, signal?: AbortSignal): Promise<number[]> => {
      const value = await model.run(
        "fillValue",
        { ...factsFor(depthsOf(model)), ...FITTED_ON, answer },
        { signal },
      );
      // They are about 3 in size.
      return Array.from(value, (number) => Math.round(100 * number) / 100 + 0);
    },
  ]),
);
