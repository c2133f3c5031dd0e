import { Option, type Command } from "commander";
import type { Edit, EditSite, ReviewRow } from "../api/model.ts";
import { parseEditTable } from "../formats/facts/edit-table.ts";
import { readTableText } from "../formats/facts/read-facts.ts";
import { counted, listed, visible, whole } from "../formats/wording.ts";
import { prepareEditFolder, writeEditFolder } from "./edit-folder.ts";
import { withFile } from "./files.ts";
import { FROM, openChosenModel } from "./model.ts";
import { parseNumber, withFormats, type Formats } from "./options.ts";
import { formatTable, printJson, printRecords, withProgress } from "./output.ts";

interface EditOptions extends Formats {
  out: string;
  from?: string;
  layer?: number;
  under?: EditSite;
}

function printReview(rows: ReviewRow[], { json, csv }: Formats): void {
  if (json) return printJson(rows);
  if (csv) return printRecords(rows, ["kind", "prompt", "before", "after", "right"]);
  const cells = rows.map(({ kind, prompt, before, after, right }) => {
    return [kind, prompt, before.trim(), after.trim(), right ? "right" : "WRONG"];
  });
  console.log(formatTable(["kind", "question", "before", "after", "mark"], cells));
}

function summaryOf({ facts }: Edit, out: string): string {
  const missed = facts.filter(({ learned }) => !learned).map(({ row }) => String(row));
  const learned = `Learned ${whole(facts.length - missed.length)} of ${counted(facts.length, "fact")}.`;
  const rows = missed.length > 0 ? ` Not learned: row ${listed(missed)}.` : "";
  return `${learned}${rows} Wrote the adapter and edit.json into ${out}`;
}

async function edit(path: string, options: EditOptions): Promise<void> {
  const { out, from, layer, under } = options;
  const facts = parseEditTable(await withFile(path, readTableText));
  if (!facts) throw new Error("The table needs the columns template, subject and answer.");
  await prepareEditFolder(out);
  const model = await openChosenModel(from);
  try {
    const made = await withProgress(
      (onProgress) => model.teach(facts, { layer, under, onProgress }),
      `Teaching ${counted(facts.length, "fact")}`,
    );
    await writeEditFolder(out, made, await model.adapter([made]));
    const rows = await withProgress(
      (onProgress) => model.review([made], { onProgress }),
      "Reviewing",
    );
    printReview(rows, options);
    console.error(visible(summaryOf(made, out)));
  } finally {
    model.close();
  }
}

export function registerEdit(program: Command): void {
  const command = program
    .command("edit")
    .description("teach the language model a table of facts, as a LoRA adapter, and review it")
    .argument("<facts>", 'a CSV file with the columns template, subject and answer, or "-"')
    .requiredOption("--out <dir>", "where to write the adapter and edit.json")
    .option(...FROM)
    .option("--layer <n>", "whose MLP to write to", parseNumber)
    .addOption(
      new Option("--under <token>", "whose key to file under").choices(["question", "subject"]),
    );
  withFormats(command, "the review").action(edit);
}
