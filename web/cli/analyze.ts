import { basename } from "node:path";
import { type AnalysisSettings } from "#generated/bindings.ts";
import type { Command } from "commander";
import { analyze } from "../api/analyze.ts";
import { dominanceWarning } from "../engine/keys/notes.ts";
import { chooseTensors } from "../formats/choose-tensors.ts";
import { openKeyFile } from "../formats/key-file.ts";
import { readLabels } from "../formats/labels.ts";
import { MOST_MATRICES } from "../formats/limits.ts";
import { withFileRows } from "../formats/load-keys.ts";
import {
  matricesOf,
  openKeys,
  type Choices,
  type Matrix,
  type Opened,
} from "../formats/opening.ts";
import type { Source } from "../formats/source.ts";
import { showShape } from "../formats/tensor.ts";
import { counted, shorten, visible } from "../formats/wording.ts";
import { analyzeEach } from "./analyze-each.ts";
import { remarks, reportText, summariesText, tensorsText } from "./analyze-text.ts";
import { withFile } from "./files.ts";
import { parseNumber, parseNumbers } from "./options.ts";
import { printJson, printJsonItems, withProgress } from "./output.ts";

interface Flags extends AnalysisSettings {
  tensor?: string;
  list?: boolean;
  slice?: number[];
  columns?: string;
  labelColumn?: string;
  labels?: string;
  transpose?: boolean;
  json?: boolean;
}

function heading({ file, tensors }: Opened, { slice, transpose }: Flags): string {
  const [{ name, type, shape, savedShape = shape }] = tensors;
  const what =
    tensors.length > 1
      ? [counted(tensors.length, "tensor")]
      : [name, `${type} ${showShape(savedShape)}`];
  const read = [file.format, ...what, slice && `slice ${slice.join()}`, transpose && "transposed"];
  return `Read ${read.filter(Boolean).join(", ")}.`;
}

const warn = (warnings: string[]): string[] => warnings.map((warning) => `Warning: ${warning}`);

/** With --json, what is meant for people goes to stderr. */
function tell(lines: string[], json = false): void {
  if (lines.length > 0) (json ? console.error : console.log)(lines.map(visible).join("\n"));
}

const settingsOf = ({ centre, whiten, sharpness, seed }: Flags): AnalysisSettings => ({
  centre,
  whiten,
  sharpness,
  seed,
});

async function printEach(opened: Opened, matrices: Matrix[], flags: Flags): Promise<void> {
  const byTensor = opened.tensors[0].name !== (flags.tensor ?? opened.tensors[0].name);
  const { json = false } = flags;
  const { summaries, items, notes } = await analyzeEach(opened, matrices, settingsOf(flags), {
    byTensor,
    json,
  });
  const warnings = warn(remarks(summaries, "warnings"));
  tell([...warnings, ...(json ? [] : [heading(opened, flags)]), ...notes], json);
  if (json) printJsonItems(items);
  else console.log(summariesText(summaries, byTensor));
}

async function measureFile(source: Source, choices: Choices, flags: Flags): Promise<void> {
  const { opened, matrices, keys } = await withProgress(
    async (onProgress) => {
      const opened = await openKeys(source, { ...choices, onProgress });
      const matrices = matricesOf(opened.tensors, choices, MOST_MATRICES);
      // A pattern gives a table however many fit it, so that a script gets one form of answer.
      const exact = (flags.tensor ?? opened.tensors[0].name) === opened.tensors[0].name;
      return {
        opened,
        matrices,
        keys: matrices.length === 1 && exact && (await opened.load(matrices[0])),
      };
    },
    `Reading ${shorten(basename(choices.name ?? ""), 30)}`,
  );
  if (!keys) return await printEach(opened, matrices, flags);

  const report = await withProgress(
    (onProgress) => analyze(keys, { ...settingsOf(flags), onProgress }),
    "Measuring",
  );
  const [{ tensor }] = matrices;
  const { dominant } = report;
  const swamped = dominant
    ? [dominanceWarning(dominant, opened.coordinateName(tensor, dominant.coordinate))]
    : [];
  const warnings = warn([...swamped, ...opened.warnings(tensor)]);
  tell([...warnings, ...(flags.json ? [] : [heading(opened, flags)]), ...keys.notes], flags.json);
  if (flags.json) printJson(withFileRows(report, keys.origins));
  else console.log(reportText(report, keys));
}

async function listTensors(source: Source, choices: Choices, json = false): Promise<void> {
  const file = await openKeyFile(source, choices);
  const tensors = choices.tensor === undefined ? file.tensors : chooseTensors(file, choices.tensor);
  if (!json) return console.log(tensorsText(tensors));
  printJson(
    tensors.map(({ name, shape, savedShape = shape, type }) => ({ name, shape: savedShape, type })),
  );
}

async function run(path: string, flags: Flags): Promise<void> {
  const { tensor, slice, transpose, columns, labelColumn, seed } = flags;
  const labels =
    flags.labels === undefined
      ? undefined
      : await withFile(flags.labels, (source) => readLabels(source, labelColumn));
  const choices = { name: path, tensor, slice, transpose, columns, labelColumn, labels, seed };
  await withFile(path, (source) =>
    flags.list ? listTensors(source, choices, flags.json) : measureFile(source, choices, flags),
  );
}

export function registerAnalyze(program: Command): void {
  program
    .command("analyze")
    .description("measure how many of your own keys each store could keep apart")
    .argument(
      "<file>",
      ".npy, .npz, .safetensors, Parquet, CSV, TSV, text, JSON or JSON Lines; - for stdin",
    )
    .option(
      "--tensor <pattern>",
      "a tensor's name, or a pattern such as 'h.*.mlp.c_fc.weight' for a table of all that fit",
    )
    .option("--list", "list the file's tensors and measure nothing")
    .option("--slice <indices>", "such as 5,3 for one head (default: every slice)", parseNumbers)
    .option(
      "--columns <list>",
      "the key's columns: names, places from 1, ranges such as e0-e15, or patterns",
    )
    .option("--label-column <name>", "the column that names the keys, by name or place")
    .option("--labels <file>", "a name for each key, one a line, or TensorBoard's metadata.tsv")
    .option("--transpose", "take the columns as keys")
    .option("--centre", "subtract the mean key")
    .option("--whiten", "give every direction the same energy")
    .option(
      "--sharpness <x>",
      "multiplies similarities before the gate (default: √dim)",
      parseNumber,
    )
    .option(
      "--seed <n>",
      "chooses the subsets, and any sample of rows or queries (default: 0)",
      parseNumber,
    )
    .option(
      "--json",
      "print the report as JSON, or for several slices or tensors an array of reports",
    )
    .action(run);
}
