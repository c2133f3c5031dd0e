/** Measures what `analyze` has opened, and prints it in the form that was asked for. */
import type { AnalysisSettings } from "#generated/bindings.ts";
import { analyze } from "../api/analyze.ts";
import { dominanceWarning, NOT_SEARCH } from "../engine/keys/notes.ts";
import { reportRows, reportTable, storeRows, type Row } from "../engine/keys/report-table.ts";
import type { Report } from "../engine/keys/report.ts";
import { vectorsOf, withFileRows, type LoadedKeys } from "../formats/load-keys.ts";
import type { Matrix, Opened } from "../formats/opening.ts";
import { readQuestions, type QuestionFiles } from "../formats/questions.ts";
import { showShape } from "../formats/tensor.ts";
import { counted, visible } from "../formats/wording.ts";
import { analyzeEach } from "./analyze-each.ts";
import { GIVE_QUERIES, remarks, reportText, summariesText } from "./analyze-text.ts";
import { lend } from "./files.ts";
import type { Formats } from "./options.ts";
import { printCsv, printJson, printJsonItems, withProgress } from "./output.ts";

export interface Flags extends AnalysisSettings, Formats {
  tensor?: string;
  list?: boolean;
  slice?: number[];
  columns?: string;
  labelColumn?: string;
  labels?: string;
  transpose?: boolean;
  packedBits?: boolean;
  queries?: string;
  answers?: string;
  queryTensor?: string;
  queryColumns?: string;
  queryLabels?: string;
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

/** With --json or --csv, what is meant for people goes to stderr. */
function tell(lines: string[], { json, csv }: Formats): void {
  if (lines.length > 0) (json || csv ? console.error : console.log)(lines.map(visible).join("\n"));
}

const settingsOf = ({
  centre,
  whiten,
  sharpness,
  seed,
  exact,
  pairs,
}: Flags): AnalysisSettings => ({
  centre,
  whiten,
  sharpness,
  seed,
  exact,
  pairs,
});

const treatmentOf = ({ centred, whitened }: Pick<Report, "centred" | "whitened">): string =>
  whitened ? (centred ? "whitened" : "whitened, not centred") : centred ? "centred" : "raw";

function printRows(rows: Row[], path: string, { transpose = false }: Flags): void {
  printCsv(reportTable(rows, { file: path, transposed: transpose }));
}

export async function printEach(
  opened: Opened,
  matrices: Matrix[],
  path: string,
  flags: Flags,
): Promise<void> {
  if (flags.queries !== undefined) {
    throw new Error(
      "Queries are matched with one set of keys. Choose it with --tensor or --slice.",
    );
  }
  const byTensor = opened.tensors[0].name !== (flags.tensor ?? opened.tensors[0].name);
  const { json = false, csv } = flags;
  const { summaries, items, notes } = await analyzeEach(opened, matrices, settingsOf(flags), {
    byTensor,
    json,
  });
  const warnings = warn(remarks(summaries, "warnings"));
  if (!json && !csv) {
    tell([...warnings, heading(opened, flags), ...notes], flags);
    return console.log(summariesText(summaries, byTensor));
  }
  tell([...warnings, ...notes, ...(csv ? remarks(summaries, "notes") : []), NOT_SEARCH], flags);
  if (json) return printJsonItems(items);
  const rows = summaries.flatMap(({ measured, mark, ...place }) => {
    const unmeasured = { count: 0, dim: 0, effectiveDim: null, stores: [] };
    const summary = {
      ...place,
      ...(measured ?? unmeasured),
      ...(mark === "empty" && { empty: true as const }),
    };
    return storeRows(summary, measured ? treatmentOf(measured) : "");
  });
  printRows(rows, path, flags);
}

function questionFiles(flags: Flags, slice: readonly number[]): QuestionFiles | undefined {
  const { queries, answers, queryLabels, columns, labelColumn, packedBits } = flags;
  if (queries === undefined) return undefined;
  return {
    queries: lend(queries),
    answers: answers === undefined ? undefined : lend(answers),
    labels: queryLabels === undefined ? undefined : lend(queryLabels),
    own: { tensor: flags.queryTensor, columns: flags.queryColumns },
    keys: { columns, labelColumn, slice, packedBits },
  };
}

export async function printOne(
  opened: Opened,
  { tensor, slice }: Matrix,
  keys: LoadedKeys,
  path: string,
  flags: Flags,
): Promise<void> {
  const files = questionFiles(flags, slice);
  const { notes = [], ...questions } = files ? await readQuestions(files, keys) : {};
  const report = await withProgress(
    (onProgress) => analyze(vectorsOf(keys), { ...settingsOf(flags), ...questions, onProgress }),
    "Measuring",
  );
  const { dominant } = report;
  const swamped = dominant
    ? [dominanceWarning(dominant, opened.coordinateName(tensor, dominant.coordinate))]
    : [];
  const warnings = warn([...swamped, ...opened.warnings(tensor)]);
  if (!flags.json && !flags.csv) {
    tell([...warnings, heading(opened, flags), ...keys.notes, ...notes], flags);
    return console.log(reportText(report, keys));
  }
  // CSV has no place for the report's own notes.
  const own = flags.csv ? report.notes.slice(swamped.length) : [];
  tell([...warnings, ...keys.notes, ...notes, ...own, ...(files ? [] : [GIVE_QUERIES])], flags);
  if (flags.json) return printJson(withFileRows(report, keys.origins));
  const place = { ...keys, tensor: tensor.name, slice };
  printRows(reportRows(report, treatmentOf(report), place), path, flags);
}
