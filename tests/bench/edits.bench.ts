/**
 * Scores default edits on public facts. MM_RELATIONS names a folder in the format of
 * evandez/relations. MM_EDITOR may name the dist/lib/model-node.js of another build, to score that.
 * MM_TUNING=1 takes the facts that are set aside for choosing settings. MM_PARTS picks among
 * question, subject and teach. MM_FROM names another model, and MM_FACTS fewer facts. With none of
 * these but MM_PARTS, it rewrites the article's survey.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { openModel } from "../../web/api/model.ts";
import { fetchModel } from "../../web/cli/model.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { OPENINGS } from "./edits/questions.ts";
import { filled, readRelations } from "./edits/relations.ts";
import {
  firmUnrelated,
  mark,
  neighboursOf,
  scoreEdit,
  trialsOf,
  type Tally,
} from "./edits/score.ts";
import type { Row } from "./harness.ts";

const { MM_RELATIONS, MM_EDITOR, MM_TUNING, MM_FROM: source, MM_FACTS } = process.env;
const { MM_PARTS = "question,subject,teach" } = process.env;
const FACTS = Number(MM_FACTS ?? (MM_TUNING ? 66 : 220));
/** Of each relation's samples, to find those that the model knows. */
const TRIED = MM_FACTS ? Math.ceil(1.5 * FACTS) : 400;
const TAUGHT = 100;
const SURVEY = new URL("../../web/article/pages/model/edit-survey.json", import.meta.url);
const MONGOLIA = {
  template: "The capital of {} is the city of",
  subject: "Mongolia",
  answer: "Paris",
};

function rowsOf(tally: Tally): Row[] {
  return Object.entries(tally).map(([work, [right, asked]]) => {
    return { work, result: `${((100 * right) / asked).toFixed(1)}% of ${asked}` };
  });
}

export default async function* (): AsyncGenerator<Row> {
  if (!MM_RELATIONS) return yield { work: "Edits", result: "Skipped: MM_RELATIONS is not set" };
  await fetchModel(source);
  const model = await startModel((await findModel({ source })).load);
  const editor = await (MM_EDITOR ? (await import(MM_EDITOR)).openModel : openModel)({ source });
  const relations = await readRelations(model, MM_RELATIONS, TRIED);
  const unrelated = await firmUnrelated(model);
  const factOf = ({ template, subject, answer }) => ({ template, subject, answer });

  const trials = trialsOf(relations, FACTS, Boolean(MM_TUNING));
  const leading = trials.filter(({ template }) => template.startsWith("{}")).length;
  const used = new Set(trials.map(({ relation }) => relation)).size;
  yield {
    work: "Facts",
    result: `${trials.length} of ${used} relations; ${leading} start with their subject`,
  };
  for (const site of MM_EDITOR ? ["default"] : ["question", "subject"]) {
    if (!MM_EDITOR && !MM_PARTS.includes(site)) continue;
    const options = site === "subject" ? { under: site } : {};
    const tally: Tally = {};
    for (const trial of trials)
      await scoreEdit(
        model,
        relations,
        unrelated,
        trial,
        await editor.edit({ ...factOf(trial), ...options }),
        tally,
      );
    yield { work: `**Filed under: ${site}**`, result: "" };
    yield* rowsOf(tally);
    if (MM_EDITOR || MM_TUNING || source || MM_FACTS) continue;
    // A test holds this one edit to a live run, and so notices if the method changes.
    const { search: witness } = await editor.edit({ ...MONGOLIA, ...options });
    const survey = { ...JSON.parse(readFileSync(SURVEY, "utf8")), [site]: { tally, witness } };
    writeFileSync(SURVEY, `${JSON.stringify(survey)}\n`);
  }

  const many = trialsOf(relations, TAUGHT, Boolean(MM_TUNING));
  if (editor.teach && MM_PARTS.includes("teach")) {
    const edit = await editor.teach(many.map(factOf));
    const taught = new Set(many.map(({ subject }) => subject));
    const neighbours = new Map(
      many.flatMap((trial) => neighboursOf(trial, taught)).map((one) => [one.prompt, one]),
    );
    const asked = many.map(({ template, subject, answer }) => ({
      prompt: filled(template, subject),
      answer,
    }));
    const together: Tally = {};
    await mark(model, edit, together, `${many.length} taught at once: recalled`, asked, true);
    const opened = asked.map(({ prompt, answer }) => ({ prompt: OPENINGS[0] + prompt, answer }));
    await mark(model, edit, together, "The same after other text", opened);
    await mark(model, edit, together, "Their neighbours kept", [...neighbours.values()]);
    await mark(model, edit, together, "Unrelated prompts kept after them", unrelated);
    yield* rowsOf(together);
  }
  editor.close();
  model.close();
}
