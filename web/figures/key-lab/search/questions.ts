import type { Questions } from "../../../engine/keys/report.ts";
import type { LoadedKeys } from "../../../formats/load-keys.ts";
import { readQuestions, type Lent } from "../../../formats/questions.ts";
import { loadData } from "../../../kit/load/data.ts";
import type { Watch } from "../../../kit/load/once.ts";
import { sourceOf, type Upload } from "../upload.ts";

const notesOf = new WeakMap<Upload, string[]>();

const READ_WITH = "The stores are read with these queries, while random keys are their own.";

export const questionNotes = (upload: Upload): string[] =>
  upload.queries ? [...(notesOf.get(upload) ?? []), READ_WITH] : [];

export async function questionsOf(
  upload: Upload,
  keys: LoadedKeys,
  slice: readonly number[],
  signal: AbortSignal,
): Promise<Questions> {
  const lend = (file?: File): Lent | undefined =>
    file && { name: file.name, use: (read) => read(sourceOf(file, signal)) };
  const { columns, labelColumn, packedBits } = upload;
  const files = {
    queries: lend(upload.queries) as Lent,
    answers: lend(upload.answers),
    labels: lend(upload.queryLabels),
    own: { columns: upload.queryColumns },
    keys: { columns, labelColumn, slice, packedBits },
  };
  const { notes, ...questions } = await readQuestions(files, keys);
  notesOf.set(upload, notes);
  return questions;
}

let example: Upload | undefined;

/** Made by scripts/samples/search.py. */
export async function searchExample({ signal, progress }: Watch): Promise<Upload> {
  const load = (name: string, watch: Watch = { signal }): Promise<File> =>
    loadData(`data/search/${name}`, (blob) => new File([blob], "Reverse dictionary"), watch);
  const [file, labels, queries, queryLabels, answers] = await Promise.all([
    load("keys.npy", { signal, progress }),
    ...["labels.txt", "queries.npy", "query-labels.txt", "answers.txt"].map((name) => load(name)),
  ]);
  const about =
    "Each query is a definition from Princeton’s WordNet 3.0, and seeks the word that it defines. " +
    "all-MiniLM-L6-v2 embedded both.";
  return (example ??= { file, labels, queries, queryLabels, answers, about });
}
