import { basename } from "node:path";
import type { Command } from "commander";
import { chooseTensors } from "../formats/choose-tensors.ts";
import { openKeyFile } from "../formats/key-file.ts";
import { readLabels } from "../formats/labels.ts";
import { MOST_MATRICES } from "../formats/limits.ts";
import { matricesOf, openKeys, type Choices } from "../formats/opening.ts";
import type { Source } from "../formats/source.ts";
import { shorten } from "../formats/wording.ts";
import { printEach, printOne, type Flags } from "./analyze-print.ts";
import { tensorsText } from "./analyze-text.ts";
import { withFile } from "./files.ts";
import { parseNumber, parseNumbers, withFormats, type Formats } from "./options.ts";
import { printCsv, printJson, withProgress } from "./output.ts";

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
  const path = choices.name ?? "";
  if (keys) await printOne(opened, matrices[0], keys, path, flags);
  else await printEach(opened, matrices, path, flags);
}

async function listTensors(
  source: Source,
  choices: Choices,
  { json, csv }: Formats,
): Promise<void> {
  const file = await openKeyFile(source, choices);
  const tensors = choices.tensor === undefined ? file.tensors : chooseTensors(file, choices.tensor);
  const listed = tensors.map(({ name, shape, savedShape = shape, type }) => ({
    name,
    shape: savedShape,
    type,
  }));
  if (json) return printJson(listed);
  if (!csv) return console.log(tensorsText(tensors));
  const rows = listed.map(({ name, shape, type }) => [name, shape.join(" "), type]);
  printCsv({ columns: ["name", "shape", "type"], rows });
}

function checkFiles(path: string, flags: Flags): void {
  const { queries, answers, queryTensor, queryColumns, queryLabels, labels } = flags;
  const needy = Object.entries({
    "--answers": answers,
    "--query-tensor": queryTensor,
    "--query-columns": queryColumns,
    "--query-labels": queryLabels,
  }).find(([, value]) => value !== undefined);
  if (needy && queries === undefined) throw new Error(`${needy[0]} needs --queries.`);
  if ([path, labels, queries, answers, queryLabels].filter((file) => file === "-").length > 1)
    throw new Error("Only one file can be -, for standard input.");
}

async function run(path: string, flags: Flags): Promise<void> {
  checkFiles(path, flags);
  const labels =
    flags.labels === undefined
      ? undefined
      : await withFile(flags.labels, (source) => readLabels(source, flags.labelColumn));
  const choices = { ...flags, name: path, labels };
  await withFile(path, (source) =>
    flags.list ? listTensors(source, choices, flags) : measureFile(source, choices, flags),
  );
}

export function registerAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description(
      "measure how many of your own keys each store keeps apart, and how well queries find them",
    )
    .argument(
      "<file>",
      ".npy, .npz, .safetensors, .fvecs, .fbin, Parquet, CSV, TSV, text, JSON or JSON Lines; - for stdin",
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
    .option("--packed-bits", "read each number as eight coordinates")
    .option("--no-packed-bits", "read each as one, though they look like packed bits")
    .option("--queries <file>", "real queries, in any format that keys can have")
    .option(
      "--answers <file>",
      "each query's keys, as rows from 0, labels, ids or qrels (default: its own id or row)",
    )
    .option("--query-tensor <name>", "which tensor holds the queries")
    .option("--query-columns <list>", "the queries' columns, if not those of the keys")
    .option("--query-labels <file>", "a name for each query")
    .option("--exact", "compare every pair of keys, however long that takes")
    .option(
      "--pairs <n>",
      "how many close pairs and confused queries to list (default: 10)",
      parseNumber,
    )
    .option("--centre", "subtract the mean key")
    .option("--whiten", "give every direction the same energy")
    .option(
      "--sharpness <x>",
      "multiplies similarities before the gate (default: √dim)",
      parseNumber,
    )
    .option(
      "--seed <n>",
      "chooses the subsets, and any sample of the keys (default: 0)",
      parseNumber,
    );
  withFormats(command, "the report, or an array of several,", "one long table").action(run);
}
