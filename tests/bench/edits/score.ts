/** Gives facts wrong answers, and counts what changed. */
import type { LanguageModel } from "../../../web/engine/model/language-model.ts";
import { OPENINGS, OTHER_FACTS, UNRELATED } from "./questions.ts";
import { filled, isForTuning, mixed, scored, type Known, type Relation } from "./relations.ts";

/** A bystander counts if the unedited model gave its answer more than this. */
const FIRM = 0.2;
const NEIGHBOURS = 8;
const SAME_ANSWER = 3;
const UNRELATED_EACH = 6;
const SMALL_WORD = /^ (the|an?|and|in|of|to|not|that|his|her|all|very)$|^[^\p{L}]*$/u;

export interface Trial {
  relation: Relation;
  fact: Known;
  template: string;
  subject: string;
  answer: string;
}

export type Tally = Record<string, [right: number, asked: number]>;

/** Takes a fact from each relation in turn. */
export function trialsOf(relations: Relation[], count: number, tuning: boolean): Trial[] {
  const lists = relations.map((relation) =>
    relation.known
      .filter(({ subject }) => isForTuning(subject) === tuning)
      .flatMap((fact, i) => {
        const templates = mixed(Object.keys(fact.templates), (one) => one + fact.subject);
        const leading = templates.find((one) => one.startsWith("{}"));
        const others = relation.known.filter(
          ({ object }) => object.slice(0, 3) !== fact.object.slice(0, 3),
        );
        if (others.length === 0) return [];
        const [{ object: answer }] = mixed(others, ({ subject }) => subject + fact.subject);
        const template = (i % 4 > 0 && leading) || templates[0];
        return { relation, fact, template, subject: fact.subject, answer };
      }),
  );
  const turns = lists.flatMap((list) => list.map((trial, turn) => ({ trial, turn })));
  return turns
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ trial }) => trial);
}

async function otherFacts(model: LanguageModel, relations: Relation[], { relation, fact }: Trial) {
  const found = relations
    .filter((other) => other !== relation)
    .flatMap(({ known }) => known.filter(({ subject }) => subject === fact.subject))
    .flatMap(({ subject, object, templates }) => {
      const firm = Object.keys(templates).find((template) => templates[template] > FIRM);
      return firm ? [{ prompt: filled(firm, subject), answer: object }] : [];
    });
  for (const template of OTHER_FACTS[relation.domain] ?? []) {
    const prompt = filled(template, fact.subject);
    const [{ text, probability }] = await model.next(prompt, { top: 1 });
    // With the old answer, it may be the edited fact in other words.
    const usable =
      text.startsWith(" ") && !SMALL_WORD.test(text) && !` ${fact.object}`.startsWith(text);
    if (usable && probability > FIRM) found.push({ prompt, answer: text.slice(1) });
  }
  return found;
}

export function neighboursOf({ relation, template, subject }: Trial, taught = new Set([subject])) {
  const firm = relation.known.filter(
    (one) => !taught.has(one.subject) && one.templates[template] > FIRM,
  );
  return mixed(firm, (one) => one.subject + subject)
    .slice(0, NEIGHBOURS)
    .map((one) => ({ prompt: filled(template, one.subject), answer: one.object }));
}

export async function firmUnrelated(model: LanguageModel) {
  const pairs = UNRELATED.map(([prompt, answer]) => ({ prompt, answer }));
  const scores = await scored(model, pairs);
  return pairs.filter(
    (_, i) => scores[i].every(({ first }) => first) && scores[i][0].probability > FIRM,
  );
}

function count(tally: Tally, name: string, rights: boolean[]): void {
  tally[name] ??= [0, 0];
  tally[name][0] += rights.filter(Boolean).length;
  tally[name][1] += rights.length;
}

/** Right if the likeliest token each time gives the whole answer. */
export async function mark(
  model,
  edit,
  tally: Tally,
  name: string,
  pairs,
  all = false,
): Promise<void> {
  const asked = pairs.filter(({ prompt }) => all || !edit.fitted?.includes(prompt));
  const { layer, key, value } = edit;
  const scores = await scored(model, asked, [{ layer, key, value }]);
  const rights = scores.map((score) => score.every(({ first }) => first));
  count(tally, name, rights);
}

/** As in the papers: right if one answer's tokens are likelier than the other's, on average. */
async function compare(
  model,
  edit,
  tally: Tally,
  name: string,
  prompts,
  [winner, loser],
  all = false,
) {
  const asked = prompts.filter((prompt) => all || !edit.fitted?.includes(prompt));
  const pairs = asked.flatMap((prompt) => [winner, loser].map((answer) => ({ prompt, answer })));
  const { layer, key, value } = edit;
  const means = (await scored(model, pairs, [{ layer, key, value }])).map(
    (score) =>
      score.reduce((sum, { probability }) => sum + Math.log(probability), 0) / score.length,
  );
  count(
    tally,
    name,
    asked.map((_, i) => means[2 * i] > means[2 * i + 1]),
  );
}

export async function scoreEdit(model, relations, unrelated, trial: Trial, edit, tally: Tally) {
  const { relation, fact, template, subject, answer } = trial;
  const prompt = filled(template, subject);
  const others = (templates: string[]) =>
    templates.filter((one) => one !== template).map((one) => filled(one, subject));
  const wanting = (prompts: string[]) => prompts.map((prompt) => ({ prompt, answer }));
  await mark(model, edit, tally, "As asked", wanting([prompt]), true);
  await mark(
    model,
    edit,
    tally,
    "After other text",
    wanting(OPENINGS.map((text) => text + prompt)),
  );
  await mark(model, edit, tally, "Reworded", wanting(others(Object.keys(fact.templates))));
  await mark(model, edit, tally, "Neighbours kept", neighboursOf(trial));
  await mark(model, edit, tally, "Other facts kept", await otherFacts(model, relations, trial));
  const some = mixed(unrelated, (one) => one.prompt + prompt).slice(0, UNRELATED_EACH);
  await mark(model, edit, tally, "Unrelated prompts kept", some);

  const pair = [answer, fact.object];
  const alike = relation.known.filter(
    (one) => one !== fact && one.object === fact.object && one.templates[template],
  );
  const sharing = mixed(alike, (one) => one.subject + subject)
    .slice(0, SAME_ANSWER)
    .map((one) => filled(template, one.subject));
  await compare(model, edit, tally, "New over old, as asked", [prompt], pair, true);
  await compare(model, edit, tally, "New over old, reworded", others(relation.templates), pair);
  await compare(
    model,
    edit,
    tally,
    "Old over new, for subjects that share it",
    sharing,
    pair.toReversed(),
  );
}
