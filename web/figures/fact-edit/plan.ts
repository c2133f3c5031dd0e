/** From the figure's settings to the edits and questions that they ask for. */
import { siteOf } from "../../engine/model/editing.ts";
import type { Fact, Method } from "../../engine/model/facts.ts";
import { parseEditTable } from "../../formats/facts/edit-table.ts";
import { slotted } from "../../formats/template.ts";
import { Unusable } from "../../kit/model/answer.ts";
import { filled, templateOf } from "../../kit/model/sentence.ts";
import { shapeOnShow } from "../../kit/model/shape.ts";
import { fieldsOf, guessMarks } from "./marks.ts";
import type { Settings } from "./settings.ts";
import { readStack, type Entry } from "./stack.ts";

/** The model knows the capitals of all of these. No country is in both lists. */
export const TESTED =
  "Japan, Kenya, Peru, Italy, Spain, Russia, China, Greece, Cuba, Ireland, Hungary, Austria, Finland, Chile, Afghanistan, Denmark, Sweden, Argentina, Indonesia, Pakistan, Uganda, Syria, Nepal, Thailand";
export const KEPT =
  "Egypt, Germany, Poland, Norway, Iraq, Ukraine, Colombia, Serbia, Romania, Belgium, Jordan, Iceland, Venezuela, Bulgaria, Ghana, Lebanon, Ethiopia, Vietnam, Zimbabwe, Estonia, Ecuador, Taiwan, Cambodia, Bangladesh";

const MOST_SUBJECTS = 100;
/** After a line of `also`, it comes before the answer that says which fact is meant. */
const ARROW = " → ";

export type Choices = Omit<Settings, "view" | "show">;
export type Recipe = Method & { facts: Fact[] };

export interface Plan {
  /** In the order that they are made. */
  recipes: Recipe[];
  /** Prompts that the edits were told to change or to leave. */
  mended: string[];
  questions: string[];
  /** The prompt to continue at length. */
  ask: string;
  /** Empty for those that suit the subject. */
  tested: string[];
}

export const linesIn = (text: string): string[] => [
  ...new Set(
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  ),
];

export function subjectsIn(text: string): string[] {
  const subjects = linesIn(text.replaceAll(",", "\n"));
  if (subjects.length <= MOST_SUBJECTS) return subjects;
  throw new Unusable(
    `A list has ${subjects.length} subjects`,
    `Each list may have ${MOST_SUBJECTS}.`,
  );
}

export function chosenSite({
  layer,
  under,
}: Pick<Choices, "layer" | "under">): ReturnType<typeof siteOf> {
  const shape = shapeOnShow();
  const own = layer === null ? undefined : Math.min(layer, shape.layers - 1);
  return siteOf(shape, { layer: own, under: under === "auto" ? undefined : under });
}

/** The edit in the fields, or null while they hold no fact. */
export function entryOf(settings: Choices): Entry | null {
  const { sentence, store, keeping, facts } = settings;
  const [subject, answer] = [settings.subject.trim(), settings.answer.trim()];
  if (answer === "" && facts.trim() === "") return null;
  const keep = keeping && store === "least-squares" ? subjectsIn(settings.keep.trim() || KEPT) : [];
  const template = answer === "" ? "" : templateOf(sentence, subject);
  return { template, subject, answer, store, keep, facts, ...chosenSite(settings) };
}

/** The settings that `entryOf` turns into this entry. */
export function settingsOf({ template, keep, layer, under, ...rest }: Entry): Partial<Settings> {
  const list = keep.join(", ");
  const usual = chosenSite({ layer: null, under }).layer === layer;
  const site = { layer: usual ? null : layer, under };
  return {
    ...rest,
    ...site,
    sentence: template,
    keeping: keep.length > 0,
    keep: list === KEPT ? "" : list,
  };
}

/** A table has three columns, or else a plain sentence on each line. */
function tableOf(text: string): Fact[] {
  return (
    parseEditTable(text) ??
    text.split("\n").flatMap((line, i) => {
      if (line.trim() === "") return [];
      const { sentence: template, subject, answer } = fieldsOf(guessMarks(line));
      if (answer !== "") return [{ template, subject, answer, row: i + 1 }];
      throw new RangeError(`Row ${i + 1} of the table is not a whole sentence`);
    })
  );
}

function recipeOf(entry: Entry, spare: string[]): Recipe {
  const { template, subject, answer, facts, layer, under, store, keep } = entry;
  const table = tableOf(facts);
  const own = {
    template,
    subject,
    answer,
    ...(table.length > 0 && { row: facts.split("\n").length + 1 }),
  };
  return { layer, under, store, keep, spare, facts: answer === "" ? table : [...table, own] };
}

/** The latest fact whose subject is in a line of `also`, and that line's template. */
function factFor(line: string, facts: Fact[]): [Fact, string] | undefined {
  const [prompt, answer] = line.split(ARROW) as [string, string?];
  for (const fact of facts.toReversed()) {
    const template = slotted(prompt, fact.subject);
    if (template !== undefined && (answer ?? fact.answer) === fact.answer) return [fact, template];
  }
  return undefined;
}

export const factsOf = ({ recipes }: Pick<Plan, "recipes">): Fact[] =>
  recipes.flatMap(({ facts }) => facts);

/** The line of `also` that makes `prompt` give one of the plan's facts. */
export function alsoLine(plan: Plan, prompt: string, index: number): string {
  const facts = factsOf(plan);
  return factFor(prompt, facts)?.[0] === facts[index]
    ? prompt
    : prompt + ARROW + facts[index].answer;
}

/** Without the lines that are about this prompt. */
export function without(prompt: string, lines: string): string {
  return linesIn(lines)
    .filter((line) => line.split(ARROW)[0] !== prompt)
    .join("\n");
}

export function planOf(settings: Choices): Plan {
  const earlier = readStack(settings.earlier);
  if (!earlier) {
    throw new Unusable(
      "The earlier edits cannot be read",
      "Their link may have been cut short, or made by a newer version of this page. Undo goes on without them.",
    );
  }
  const spare = linesIn(settings.spare);
  const entries = [...earlier, entryOf(settings)].filter((entry) => entry !== null);
  const recipes = entries.map((entry) => recipeOf(entry, spare));
  const changed = linesIn(settings.also).flatMap((line) => {
    const [fact, template] = factFor(line, factsOf({ recipes })) ?? [];
    if (!fact || template === undefined) return [];
    fact.also = [...(fact.also ?? []), template];
    return [filled(template, fact.subject)];
  });
  const taught = factsOf({ recipes }).map(({ template, subject }) => filled(template, subject));
  // A space at the end belongs to the next token.
  const ask = settings.ask.trim() === "" ? (taught.at(-1) ?? "") : settings.ask.replace(/ +$/, "");
  return {
    recipes,
    mended: [...changed, ...spare],
    questions: [
      ...linesIn(settings.questions),
      ...(ask === "" || taught.includes(ask) ? [] : [ask]),
    ],
    ask,
    tested: subjectsIn(settings.tested),
  };
}

/** The usual subjects are left out, which keeps recordings short. */
export function keyOf({ recipes, questions, ask, tested }: Plan): string {
  return JSON.stringify([recipes, questions, ask, tested]).replaceAll(
    JSON.stringify(subjectsIn(KEPT)),
    "1",
  );
}
