/** Queries and their answers from files, for the command and the lab. */
import { readAnswers, type Judgement } from "./answers.ts";
import { readLabels } from "./labels.ts";
import { vectorsOf, type LoadedKeys, type Vectors } from "./load-keys.ts";
import { openKeys, type Choices } from "./opening.ts";
import { openArrays } from "./key-file.ts";
import type { Source } from "./source.ts";
import { holdsKeys, sliceAxes } from "./tensor.ts";
import { counted, shorten } from "./wording.ts";

/** A file that is opened only while it is read. */
export interface Lent {
  name: string;
  use<Result>(read: (source: Source) => Promise<Result>): Promise<Result>;
}

export interface QuestionFiles {
  queries: Lent;
  answers?: Lent | undefined;
  labels?: Lent | undefined;
  /** Choices within the queries' file. */
  own?: Pick<Choices, "tensor" | "columns">;
  /** What was chosen for the keys, which is tried on the queries too. */
  keys?: Pick<Choices, "columns" | "labelColumn" | "slice" | "packedBits">;
}

export interface QuestionsRead {
  queries: Vectors;
  answers: Judgement[][] | undefined;
  notes: string[];
}

/** With three files in play, a refusal must say which it is about. */
async function naming<Result>(
  role: string,
  file: Lent,
  read: (source: Source) => Promise<Result>,
): Promise<Result> {
  try {
    return await file.use(read);
  } catch (cause) {
    if (!(cause instanceof Error) || cause.name === "AbortError") throw cause;
    throw new Error(`In the ${role}, ${shorten(file.name, 60)}: ${cause.message}`, { cause });
  }
}

async function loadQueries(source: Source, choices: Choices, dim: number): Promise<LoadedKeys> {
  const opened = await openKeys(source, { ...choices, fewest: 1 });
  const [tensor, another] = opened.tensors;
  if (another) throw new Error(`${counted(opened.tensors.length, "tensor")} fit. Choose one.`);
  const sliced = sliceAxes(tensor).length > 0;
  const read = await opened.load({ tensor, slice: sliced ? choices.slice : undefined });
  if (read.dim === dim) return read;
  throw new Error(`The queries have dim ${read.dim}, but the keys have dim ${dim}.`);
}

function inColumnsOf(keys: LoadedKeys, queries: LoadedKeys): LoadedKeys {
  const { data, dim, columns = [], notes } = queries;
  const placeOf = new Map(columns.map((name, at) => [name, at]));
  const from = keys.columns?.map((name) => placeOf.get(name) ?? -1) ?? [];
  const shuffled =
    !from.includes(-1) && new Set(from).size === dim && from.some((at, to) => at !== to);
  if (!shuffled) return queries;
  return {
    ...queries,
    data: data.map((_, at) => data[at - (at % dim) + from[at % dim]]),
    notes: [...notes, "The columns were put in the keys' order, by their names."],
  };
}

export async function readQuestions(
  files: QuestionFiles,
  keys: LoadedKeys,
): Promise<QuestionsRead> {
  const { own = {}, keys: { columns, labelColumn, slice, packedBits } = {} } = files;
  const labels = files.labels && (await naming("queries’ labels", files.labels, readLabels));
  const queries = await naming("queries", files.queries, async (source) => {
    const { name } = files.queries;
    // One file may hold the keys, the queries and the answers under their own names.
    const { tensors = [] } = (await openArrays(source, name)) ?? {};
    const named = tensors.filter((tensor) => holdsKeys(tensor) && /quer/i.test(tensor.name));
    const tensor = own.tensor ?? (named.length === 1 ? named[0].name : undefined);
    const plain = { name, tensor, columns: own.columns, labels, slice, packedBits: false };
    const alike = { ...plain, columns: own.columns ?? columns, packedBits: packedBits ?? false };
    const load = (choices: Choices): Promise<LoadedKeys> => loadQueries(source, choices, keys.dim);
    if (!columns && labelColumn === undefined && !packedBits)
      return inColumnsOf(keys, await load(plain));
    const read = load({ ...alike, labelColumn }).catch(() => load(alike));
    return inColumnsOf(keys, await read.catch(() => load(plain)));
  });

  const [held, asked] = [keys, queries].map(({ origins, labels, ids }) => ({
    count: origins.length,
    labels,
    ids,
  }));
  const notes = queries.notes.map((note) => `In the queries: ${note}`);
  // A sample is refused by the analysis, which says why.
  const answers =
    files.answers && !keys.sampled && !queries.sampled
      ? await naming("answers", files.answers, (source) =>
          readAnswers(source, held, asked, notes, files.answers?.name),
        )
      : undefined;
  return { queries: vectorsOf(queries), answers, notes };
}
