/** Which of a file's tensors are meant. None is ever chosen in silence. */
import { quantisedRefusal, shardNote } from "./checkpoints.ts";
import { grouped } from "./grouped.ts";
import { fitsPattern } from "./pattern.ts";
import { holdsKeys, showShape, subjectOf, type KeyFile, type Tensor } from "./tensor.ts";
import { counted, listed, quote } from "./wording.ts";

const MOST_LISTED = 24;
export const HOW_TO_LIST = "To see every name, run matrix-memory analyze FILE --list.";

type Named = Pick<Tensor, "name" | "shape">;

/** Tensors whose names differ only in their numbers, under the pattern for them. */
export function families<Member extends Named>(tensors: readonly Member[]): [string, Member[]][] {
  // The first number counts layers. One within a word, as in "fc1", tells roles apart.
  return [...grouped(tensors, ({ name }) => name.replace(/(^|[._/-])\d+(?=$|[._/-])/g, "$1*"))];
}

/** Every name if they are few, and otherwise their patterns and how to see the rest. */
function menu(tensors: readonly Tensor[]): string {
  const entry = ({ name, shape, type, refusal }: Tensor): string =>
    `${quote(name, 120)} ${showShape(shape)}${refusal ? ` ${type}` : ""}`;
  if (tensors.length <= MOST_LISTED) return `${tensors.map(entry).join(", ")}.`;
  const patterns = families(tensors).map(([pattern, members]) =>
    members.length > 1 ? `${quote(pattern, 120)} (${members.length} tensors)` : entry(members[0]),
  );
  return `${listed(patterns, MOST_LISTED)}. ${HOW_TO_LIST}`;
}

const noting = (tensor: Tensor, note?: string): Tensor =>
  note ? { ...tensor, notes: [note, ...tensor.notes] } : tensor;

function onlyChoice({ tensors }: KeyFile): Tensor {
  const usable = tensors.filter(holdsKeys);
  if (tensors.length === 0) throw new Error("This file holds no tensors.");
  if (tensors.length === 1) return tensors[0];
  const quantised = tensors.find((tensor) => quantisedRefusal(tensor, tensors));
  if (quantised) {
    const why = `${subjectOf(quantised.name)} ${quantised.refusal ?? ""}`;
    throw new Error(`${why} The file holds ${menu(tensors)}`);
  }
  if (usable.length === 0) {
    throw new Error(`None of this file's tensors is a matrix of real numbers: ${menu(tensors)}`);
  }
  if (usable.length > 1) {
    throw new Error(
      `This file holds ${usable.length} tensors of keys. Choose one, or several by a pattern with ` +
        `*: ${menu(tensors.filter(({ shape }) => shape.length >= 2))}`,
    );
  }
  const [chosen] = usable;
  const others = tensors.filter((other) => other !== chosen);
  const note = `Read ${quote(chosen.name, 120)}, the only matrix of real numbers, and not ${menu(others)}`;
  return noting(chosen, note);
}

/** The tensor called `name`, those that fit it as a pattern, or the only one that could be keys. */
export function chooseTensors(file: KeyFile, name?: string): Tensor[] {
  if (name === undefined) return [onlyChoice(file)];
  const { tensors } = file;
  const named = tensors.find((tensor) => tensor.name === name);
  if (named) return [named];
  const shard = shardNote(file.name);
  const matches = tensors.filter((tensor) => tensor.name && fitsPattern(tensor.name, name));
  if (matches.length > 0) return matches.map((tensor) => noting(tensor, shard));
  const instead = tensors.some((tensor) => tensor.name)
    ? `It has ${menu(tensors)}`
    : tensors.length > 0
      ? "It holds one array, with no name."
      : "It holds none.";
  throw new Error(
    [`This file has no tensor ${quote(name, 120)}.`, shard ?? [], instead].flat().join(" "),
  );
}

/** The same, for a caller that takes one. */
export function chooseTensor(file: KeyFile, name?: string): Tensor {
  const matches = chooseTensors(file, name);
  if (matches.length === 1) return matches[0];
  throw new Error(
    `${quote(name ?? "", 120)} fits ${counted(matches.length, "tensor")}, which must not be mixed. ` +
      `Choose one: ${menu(matches)}`,
  );
}
