/** What each of the files that come together is for, by their names and sizes. */
import type { Upload } from "./upload.ts";

const LABELS = /meta|label|vocab/i;
const ANSWERS = /answer|qrel/i;

const namesLabels = ({ name }: File): number => Number(LABELS.test(name));

/** The likeliest vectors first. */
const sorted = (files: File[]): File[] =>
  files.toSorted((a, b) => namesLabels(a) - namesLabels(b) || b.size - a.size);

/** Files that are all about the queries. */
export function questionsIn(files: File[]): Partial<Upload> {
  const [queries, ...rest] = sorted(files);
  return {
    queries,
    answers: rest.find((file) => ANSWERS.test(file.name) || !namesLabels(file)),
    queryLabels: rest.find((file) => !ANSWERS.test(file.name) && namesLabels(file)),
  };
}

/** A lone file is keys, whatever its name. Labels are the file named so, or else the smaller. */
export function uploadOf(files: File[]): Upload {
  const queried = files.filter(({ name }) => /quer/i.test(name));
  const others = files.filter((file) => !queried.includes(file));
  // Embedded answers are keys, unless there are other keys.
  const keys = others.filter(({ name }) => !ANSWERS.test(name));
  const rest = keys.some((file) => !namesLabels(file)) ? keys : others;
  const asks = [queried, rest].every((some) => some.some((file) => !namesLabels(file)));
  const questions = asks ? questionsIn(files.filter((file) => !rest.includes(file))) : {};
  const [file, labels] = sorted(asks ? rest : files);
  const upload = { file, labels, ...questions };
  if (Object.values(upload).filter(Boolean).length === files.length) return upload;
  throw new Error(
    `Give one file of keys and at most one of labels, not ${files.length} files. ` +
      "Queries and answers can come too, with those words in their names.",
  );
}
