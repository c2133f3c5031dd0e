/** Where the model puts the towns that it knew, once it has been edited. */
import type { Placed } from "#generated/model/bindings.ts";
import type { Written } from "../../engine/model/facts.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { Cache } from "../../engine/runtime/cache.ts";
import type { Watch } from "../../kit/load/once.ts";
import { watching } from "../../kit/model/answer.ts";
import { landmarks, loadWorld, quizOf } from "../../kit/world/world.ts";
import type { Recipe } from "./plan.ts";

export interface Towns {
  /** The places, among the world's towns, of those that the unedited model knows. */
  known: number[];
  /** The country that each gets now, as far as they have been asked. */
  now: number[];
}

const answers = new Cache<number[]>();
const countriesOf = (placed: Placed[] = []): number[] => placed.map(({ country }) => country);

export async function* placeAgain(
  model: LanguageModel,
  recipes: Recipe[],
  edits: Written[],
  { signal, progress }: Watch,
): AsyncGenerator<Towns> {
  const world = await loadWorld(signal);
  const quiz = quizOf(world);
  const all = landmarks(world, 320, 16);
  const before = await answers.obtain(model.name, async () => {
    const watch = { signal, progress: (share: number): void => progress?.(share / 2) };
    return countriesOf(await model.run("place", { ...quiz, towns: all }, watch));
  });
  const towns = all.filter(({ country }, i) => before[i] === country);
  const known = towns.map((town) => world.towns.indexOf(town));
  const asking = watching(model.states("place", { ...quiz, towns, edits }, signal), (state) => {
    progress?.((1 + state.progress) / 2);
    return { known, now: countriesOf(state.result) };
  });
  const now = answers.get([model.name, recipes]) ?? countriesOf(yield* asking);
  answers.set([model.name, recipes], now);
  yield { known, now };
}
