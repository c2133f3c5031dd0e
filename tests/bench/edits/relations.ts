/** Reads a folder in the format of evandez/relations, and finds the facts that the model knows. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LanguageModel } from "../../../web/engine/model/language-model.ts";

export interface Known {
  subject: string;
  /** Spelt as the model does. */
  object: string;
  /** The probability of its first token, after each template that gives the whole of it. */
  templates: Record<string, number>;
}

export interface Relation {
  name: string;
  domain: string;
  templates: string[];
  known: Known[];
}

export const filled = (template: string, subject: string): string =>
  template.replace("{}", () => subject);

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

/** In an order that looks random, and is the same in every run. */
export function mixed<Item>(items: Item[], name: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, place: digest(name(item)) }))
    .sort((a, b) => a.place.localeCompare(b.place))
    .map(({ item }) => item);
}

/** A third of the subjects are for choosing settings, and are never reported. */
export const isForTuning = (subject: string): boolean =>
  [...subject].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % 3 === 0;

/** For each token of the answer, its probability and whether it is the likeliest. */
export async function scored(
  model: LanguageModel,
  pairs: { prompt: string; answer: string }[],
  edits = [],
): Promise<{ probability: number; first: boolean }[][]> {
  const ids = async (text) => (await model.tokenize(text)).map(({ id }) => id);
  const inquiries = [];
  const counts = [];
  for (const { prompt, answer } of pairs) {
    const [{ length }, whole] = [await ids(prompt), await ids(`${prompt} ${answer}`)];
    for (let end = length; end < whole.length; end++)
      inquiries.push({ tokens: whole.slice(0, end), watch: [whole[end]] });
    counts.push(whole.length - length);
  }
  const replies = await model.read(inquiries, { edits });
  const all = replies.map(({ ids, watched }, i) => {
    return { probability: watched[0], first: ids[0] === inquiries[i].watch[0] };
  });
  return counts.map((count) => all.splice(0, count));
}

async function knownOf(model: LanguageModel, samples, templates: string[]): Promise<Known[]> {
  const known = [];
  // Some of the files hold escapes that were never decoded.
  for (const { subject, object } of samples.filter((one) => !JSON.stringify(one).includes("\\"))) {
    const spellings = [...new Set<string>([object, object.toLowerCase()])];
    const pairs = templates.flatMap((template) =>
      spellings.map((answer) => ({ template, prompt: filled(template, subject), answer })),
    );
    const scores = await scored(model, pairs);
    const right = pairs
      .map((pair, i) => ({ ...pair, score: scores[i] }))
      .filter(({ score }) => score.every(({ first }) => first));
    if (right.length === 0) continue;
    const same = right.filter(({ answer }) => answer === right[0].answer);
    const entries = same.map(({ template, score }) => [template, score[0].probability]);
    known.push({ subject, object: right[0].answer, templates: Object.fromEntries(entries) });
  }
  return known;
}

/** It takes minutes, so what it finds is kept in build/. */
export async function readRelations(
  model: LanguageModel,
  folder: string,
  tried: number,
): Promise<Relation[]> {
  const relations = [];
  const weights = await model.call("weightsId", {});
  mkdirSync("build/known", { recursive: true });
  for (const file of readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .sort()) {
    const text = readFileSync(join(folder, file), "utf8");
    const json = JSON.parse(text);
    const templates = [...new Set<string>([...json.prompt_templates, ...json.prompt_templates_zs])];
    const kept = `build/known/${digest(weights + tried + text)}.json`;
    if (!existsSync(kept)) {
      const samples = mixed(json.samples, ({ subject }) => subject).slice(0, tried);
      writeFileSync(kept, JSON.stringify(await knownOf(model, samples, templates)));
    }
    const known = JSON.parse(readFileSync(kept, "utf8"));
    relations.push({ name: file, domain: json.properties.domain_name, templates, known });
  }
  return relations;
}
