/** What each of the files that come together is for, by their names and sizes. */
import { replacing, type Upload } from "./upload.ts";

const LABELS = /meta|label|vocab/i;
const QUERIES = /quer/i;
const ANSWERS = /answer|qrel/i;

const namesLabels = ({ name }: File): number => Number(LABELS.test(name));

const namesAnswers = ({ name }: File): number => Number(ANSWERS.test(name));

/** The likeliest vectors first. */
const sorted = (files: File[]): File[] =>
  files.toSorted((a, b) => namesLabels(a) - namesLabels(b) || b.size - a.size);

/** Files that are all about the queries. */
export function questionsIn(files: File[]): Partial<Upload> {
  // Judgements may be larger than the queries that they are about.
  const [queries, ...rest] = sorted(files).sort((a, b) => namesAnswers(a) - namesAnswers(b));
  return {
    queries,
    answers: rest.find((file) => ANSWERS.test(file.name) || !namesLabels(file)),
    queryLabels: rest.find((file) => !ANSWERS.test(file.name) && namesLabels(file)),
  };
}

/** A lone file is keys, whatever its name. Labels are the file named so, or else the smaller. */
function keysIn(files: File[]): Upload {
  const queried = files.filter(({ name }) => QUERIES.test(name));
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

/** Files whose names all say that they go with other keys are added to those that are open. */
export function uploadOf(files: File[], current: Upload | undefined): Upload {
  const answers = files.find(({ name }) => ANSWERS.test(name));
  const queries = files.filter((file) => file !== answers && QUERIES.test(file.name));
  if (current && queries.length + Number(answers !== undefined) === files.length) {
    if (queries.some((file) => !namesLabels(file)))
      return { ...current, ...questionsIn(queries), queryColumns: undefined, answers };
    if (current.queries)
      return {
        ...current,
        answers: answers ?? current.answers,
        queryLabels: queries.at(0) ?? current.queryLabels,
      };
  }
  return replacing(current, keysIn(files));
}
