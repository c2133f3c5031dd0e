/** The parts of a table that could be its keys, and which of them plainly is. */
import { grouped } from "../grouped.ts";
import { isDecimal, mostly, type Column } from "./columns.ts";
import { namesEmbedding, namesExtra, stemOf } from "./names.ts";

export interface Candidate {
  /** Loose columns are whatever decimals stand beside a list, under unlike names or none. */
  form: "list" | "run" | "loose";
  columns: Column[];
  width: number;
  /** Named like an embedding, only shaped like one, or like ids, boxes and the rest. */
  standing: 2 | 1 | 0;
  namedExtra: boolean;
}

function candidate(form: Candidate["form"], columns: Column[], name = ""): Candidate {
  const [{ tally, width }] = columns;
  const namedExtra = name !== "" && namesExtra(name);
  const ragged = form === "list" && 2 * (tally.lengths?.get(width) ?? 0) <= tally.list;
  const likeIds = !columns.some((column) => isDecimal(column) || column.tally.negative > 0);
  const standing = namesEmbedding(name) ? 2 : namedExtra || ragged || likeIds ? 0 : 1;
  return { form, columns, width: form === "list" ? width : columns.length, standing, namedExtra };
}

function runsIn(numbers: Column[]): Candidate[] {
  // A name that comes again starts another run, as in tables that were joined side by side.
  let [seen, mark] = [new Set<string>(), ""];
  const runs = grouped(numbers, ({ name = "" }) => {
    const stem = stemOf(name);
    if (stem === undefined) return undefined;
    if (seen.has(name)) [seen, mark] = [new Set(), mark.length < 8 ? `${mark}'` : mark];
    seen.add(name);
    return stem + mark;
  });
  // pixel_0_0 to pixel_7_7 are one grid, whereas emb1_0 and emb2_0 start two embeddings.
  const grids = grouped(runs, ([stem]) => stem.replace(/\d+/g, "#"));
  return [...grids.values()]
    .flatMap((parts) => (parts.length > 2 ? [parts] : parts.map((part) => [part])))
    .map((parts) => [parts[0][0], parts.flatMap(([, run]) => run)] as const)
    .filter(([, run]) => run.length > 1)
    .map(([stem, run]) =>
      candidate(
        "run",
        run.sort((a, b) => a.at - b.at),
        stem,
      ),
    );
}

export function candidatesIn(columns: Column[]): Candidate[] {
  const numbers = columns.filter(({ kind }) => kind === "number");
  const lists = columns
    .filter(({ kind, width }) => kind === "list" && width > 1)
    .map((column) => candidate("list", [column], column.name));
  const runs = runsIn(numbers).filter(
    // class_1 and class_2 are the key only in a table that has little else.
    (run) => !run.namedExtra || (run.width * 2 > numbers.length && mostly(run.columns, isDecimal)),
  );
  const loose = numbers.filter((one) => isDecimal(one) && !(one.name && namesExtra(one.name)));
  const hasLoose = lists.length > 0 && runs.length === 0 && loose.length > 1;
  return [...lists, ...runs, ...(hasLoose ? [candidate("loose", loose)] : [])];
}

/** As a box or a 2-D projection is beside an embedding. */
function isSlight({ width }: Candidate, other: Candidate): boolean {
  return width <= 4 ? other.width >= Math.max(5, 2 * width) : width < 8 && other.width >= 8 * width;
}

function beats(one: Candidate, other: Candidate): boolean {
  if (other.form === "loose" && one.standing > 0 && one.width > other.width) return true;
  if (one.standing <= other.standing)
    return one.standing === other.standing && isSlight(other, one);
  // Many whole numbers may be pixels, counts or a quantised embedding.
  const credible =
    other.standing > 0 || (!other.namedExtra && (other.form === "run" || one.standing === 1));
  return !(credible && isSlight(one, other));
}

/** The candidates that no other plainly beats. One is an answer, and several are a question. */
export function contenders(all: Candidate[]): Candidate[] {
  return all.filter((one) => !all.some((other) => other !== one && beats(other, one)));
}
