/** What the figure shows: a census, live or recorded, and the answer for the reader's town. */
import type { Knowledge } from "#generated/model/bindings.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { ComputeContext } from "../../kit/figure/figure.ts";
import { recorded } from "../../kit/model/answer.ts";
import { pageModel } from "../../kit/model/page-model.ts";
import { USUAL, type ModelId } from "../../kit/model/recorded-models.ts";
import { loadWorld, quizOf, type World } from "../../kit/world/world.ts";
import { Counting, type Count } from "./run.ts";
import type { Settings } from "./settings.ts";

const RECORDINGS = {
  gpt2: recorded<Count>(() => import("./recordings-gpt2.json", { with: { type: "json" } })),
  "smollm2-135m": recorded<Count>(() => import("./recordings.json", { with: { type: "json" } })),
  "smollm2-360m": recorded<Count>(
    () => import("./recordings-smollm2-360m.json", { with: { type: "json" } }),
  ),
};

/** The longest real name has 58 letters. */
export const LONGEST_NAME = 100;

export interface Asked {
  name: string;
  /** Its place among the map's towns, or −1. */
  place: number;
  /** Missing if there is no model to ask. */
  answer?: { country: number; probability: number };
}

export interface Survey extends Count {
  source: "live" | "recorded";
  world: World;
  asked: Asked | undefined;
  /** What each recorded model knows. */
  models: { id: ModelId; known: Knowledge }[];
}

const countings = new WeakMap<LanguageModel, Counting>();
const sameName = new Intl.Collator("en", { sensitivity: "base" });

function find({ towns }: World, typed: string): Asked | undefined {
  const name = typed.trim();
  const place = towns.findIndex((town) =>
    [name, `${name} City`].some((one) => sameName.compare(town.name, one) === 0),
  );
  return name === "" ? undefined : { name: towns[place]?.name ?? name, place };
}

export async function* surveys(
  { town, model: id }: Settings,
  { running, reset, progress }: ComputeContext<unknown>,
  signal: AbortSignal,
): AsyncGenerator<Survey> {
  const ids = Object.keys(RECORDINGS) as ModelId[];
  const [world, ...counts] = await Promise.all([
    loadWorld(signal),
    ...ids.map((one) => RECORDINGS[one](signal)),
  ]);
  const models = ids.map((one, i) => ({ id: one, known: counts[i].known as Knowledge }));
  const model = id === USUAL ? pageModel.current : undefined;
  const asked = find(world, town);
  if (model && asked && asked.name.length <= LONGEST_NAME) {
    const towns = [{ name: asked.name }];
    [asked.answer] = await model.run("place", { ...quizOf(world), towns }, { signal });
  }
  const survey = (source: Survey["source"], count: Count): Survey => {
    const { said, sure } = count;
    const counted = asked && asked.place in said;
    const answer = counted && {
      answer: { country: said[asked.place], probability: sure[asked.place] },
    };
    return { ...count, source, world, models, asked: asked && { ...asked, ...answer } };
  };

  const forget = (): void => {
    if (!model) return;
    countings.get(model)?.drop();
    countings.delete(model);
  };
  if (reset) forget();
  if (model && running && !countings.has(model)) countings.set(model, new Counting(model, world));
  const counting = model && countings.get(model);
  yield counting ? survey("live", counting.count) : survey("recorded", counts[ids.indexOf(id)]);
  while (counting && running && counting.state.progress < 1) {
    await counting.advance().catch((error: unknown) => {
      if (countings.get(model) === counting) forget();
      throw error;
    });
    progress(counting.state.progress);
    yield survey("live", counting.count);
  }
}
