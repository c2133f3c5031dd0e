import { type AnalysisSettings } from "#generated/bindings.ts";
import type { Command } from "commander";
import { analyze } from "../api/analyze.ts";
import { type Report } from "../engine/keys/report.ts";
import { openKeyFile } from "../formats/key-file.ts";
import { readLabels } from "../formats/labels.ts";
import { chooseTensor, keyShape, loadKeys, showShape, slicesOf } from "../formats/tensor.ts";
import type { Selection, Tensor } from "../formats/tensor.ts";
import { visible } from "../formats/wording.ts";
import { reportText, slicesText, type SliceReport } from "./analyze-text.ts";
import { withFile } from "./files.ts";
import { parseNumber, parseNumbers } from "./options.ts";
import { printJson, withProgress } from "./output.ts";

interface Flags extends AnalysisSettings {
  tensor?: string;
  slice?: number[];
  labels?: string;
  transpose?: boolean;
  json?: boolean;
}

/** What a run prints: `json` with --json, and otherwise `text`. */
interface Outcome {
  json: Report | SliceReport[];
  text: string;
  /** The reader's notes, which no report holds. */
  notes: string[];
}

async function analyzeOne(
  tensor: Tensor,
  selection: Selection,
  settings: AnalysisSettings,
): Promise<Outcome> {
  const keys = await loadKeys(tensor, selection);
  const report = await withProgress((onProgress) => analyze(keys, { ...settings, onProgress }));
  return { json: report, text: reportText(report, keys), notes: keys.notes };
}

/** One slice at a time: heads must not be mixed, and a whole cache need not fit in memory. */
async function analyzeEach(
  tensor: Tensor,
  selection: Selection,
  settings: AnalysisSettings,
): Promise<Outcome> {
  const slices = slicesOf(tensor);
  const reports: SliceReport[] = [];
  const notes = new Set<string>();
  await withProgress(async (progress) => {
    for (const slice of slices) {
      const keys = await loadKeys(tensor, { ...selection, slice });
      const onProgress = (share: number): void =>
        progress((reports.length + share) / slices.length);
      const report = await analyze(keys, { ...settings, onProgress }).catch((error: Error) => {
        throw new Error(`Slice ${slice.join()}: ${error.message}`);
      });
      reports.push({ slice, ...report });
      for (const note of keys.notes) notes.add(note);
    }
  });
  return { json: reports, text: slicesText(reports), notes: [...notes] };
}

async function run(path: string, flags: Flags): Promise<void> {
  const { tensor: name, slice, labels: labelsPath, transpose, json, ...settings } = flags;
  const labels = labelsPath === undefined ? undefined : await withFile(labelsPath, readLabels);
  await withFile(path, async (source) => {
    const file = await openKeyFile(source, path);
    const tensor = chooseTensor(file, name);
    keyShape(tensor, transpose);
    const several = slice === undefined && slicesOf(tensor).length > 1;
    const selection = { slice, transpose, labels };
    const outcome = await (several ? analyzeEach : analyzeOne)(tensor, selection, settings);

    const notes = outcome.notes.map(visible);
    if (json) {
      for (const note of notes) console.error(note);
      return printJson(outcome.json);
    }
    const read = [
      file.format,
      tensor.name,
      `${tensor.type} ${showShape(tensor.shape)}`,
      slice && `slice ${slice.join()}`,
      transpose && "transposed",
    ];
    const heading = visible(`Read ${read.filter(Boolean).join(", ")}.`);
    console.log([heading, ...notes, outcome.text].join("\n"));
  });
}

export function registerAnalyze(program: Command): void {
  program
    .command("analyze")
    .description("measure how many of your own keys each store could keep apart")
    .argument("<file>", ".npy, .npz, .safetensors, CSV, TSV, GloVe-style text or JSON; - for stdin")
    .option("--tensor <name>", "which tensor, in a file that holds several")
    .option("--slice <indices>", "such as 5,3 for one head (default: every slice)", parseNumbers)
    .option("--labels <file>", "a name for each key, one a line")
    .option("--transpose", "take the columns as keys")
    .option("--centre", "subtract the mean key")
    .option("--whiten", "give every direction the same energy")
    .option(
      "--sharpness <x>",
      "multiplies similarities before the gate (default: √dim)",
      parseNumber,
    )
    .option("--seed <n>", "chooses the subsets and sampled queries (default: 0)", parseNumber)
    .option("--json", "print the report as JSON, or for every slice an array of reports")
    .action(run);
}
