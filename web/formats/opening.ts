/** The steps from a file to its chosen matrices, which the function, the command and the lab share. */
import { asBits } from "./bits.ts";
import { tensorWarnings } from "./checkpoints.ts";
import { chooseTensors } from "./choose-tensors.ts";
import { openKeyFile, type OpenOptions } from "./key-file.ts";
import { loadKeys, type LoadedKeys, type Selection } from "./load-keys.ts";
import type { Source } from "./source.ts";
import { withColumns } from "./table/array-columns.ts";
import {
  checkedSlice,
  faultOfShape,
  holdsKeys,
  product,
  sliceAt,
  sliceAxes,
  subjectOf,
  type KeyFile,
  type Tensor,
} from "./tensor.ts";
import { counted } from "./wording.ts";

export interface Choices extends OpenOptions, Omit<Selection, "onProgress"> {
  /** Stops every read. */
  signal?: AbortSignal | undefined;
  /** The share read so far, of the file and then of the first matrix. */
  onProgress?: ((share: number) => void) | undefined;
  /** Hears of the file's tensors before any is chosen. */
  onOpen?: (file: KeyFile) => void;
}

/** One set of keys among several. */
export interface Matrix {
  tensor: Tensor;
  slice: readonly number[];
  /** Why it cannot be measured, which among several is no reason to stop. */
  fault?: string | undefined;
}

export interface Opened {
  file: KeyFile;
  tensors: Tensor[];
  load(matrix: Pick<Matrix, "tensor"> & Partial<Matrix>): Promise<LoadedKeys>;
  /** Reasons to doubt that these are the keys that were meant. */
  warnings(tensor: Tensor): string[];
  /** What the file calls a coordinate of the keys, if it has a name for it. */
  coordinateName(tensor: Tensor, coordinate: number): string | undefined;
}

/** An archive may keep its rows' ids in an array beside them. */
function withIds(tensor: Tensor, { tensors }: KeyFile): Tensor {
  const ids = tensors.find(({ name, refusal }) => /^_?ids?$/i.test(name) && !refusal);
  if (ids?.shape.join() !== tensor.shape.slice(0, -1).join()) return tensor;
  return {
    ...tensor,
    async fill(destination, slice) {
      const rowIds: string[] = [];
      const put = (_: number, j: number, id: number): boolean => Boolean((rowIds[j] = String(id)));
      await ids.fill({ rows: Float64Array.of(0), columns: destination.rows, put }, []);
      return { ...(await tensor.fill(destination, slice)), rowIds };
    },
  };
}

export async function openKeys(source: Source, choices: Choices): Promise<Opened> {
  const { signal, onProgress, transpose, labels, columns, packedBits } = choices;
  // With a file of labels, the column is one of that file's.
  const labelColumn = labels ? undefined : choices.labelColumn;
  let [reached, bytesRead, opening] = [0, 0, true];
  const advance = (share: number): void => {
    if (share > reached) onProgress?.((reached = share));
  };
  const watched: Source = {
    size: source.size,
    async read(start, end) {
      const bytes = await source.read(start, end);
      signal?.throwIfAborted();
      bytesRead += bytes.length;
      // Text is read once to learn its shape, and again for its numbers.
      if (opening) advance(Math.min(bytesRead, start + bytes.length) / source.size / 2);
      return bytes;
    },
  };

  const file = await openKeyFile(watched, { ...choices, labelColumn });
  opening = false;
  choices.onOpen?.(file);
  const chosen = chooseTensors(file, choices.tensor);
  if (packedBits && transpose) throw new Error("Packed bits cannot be transposed.");
  const tensors = chosen
    .map((one) => (file.isTable ? one : withColumns(one, { columns, labelColumn })))
    .map((one) => (packedBits && holdsKeys(one) ? asBits(one) : one));
  const faults = tensors.map((tensor) => faultOfShape(tensor, transpose, choices.fewest));
  if (faults.every(Boolean)) throw new Error(faults[0]);

  const opened = reached;
  return {
    file,
    tensors,
    load: ({ tensor, slice }) =>
      loadKeys(withIds(tensor, file), {
        ...choices,
        slice,
        onProgress: (share) => advance(opened + (1 - opened) * share),
      }),
    coordinateName: (tensor, at) => (transpose ? undefined : tensor.columnName?.(at)),
    warnings: (tensor) => (file.isTable ? [] : tensorWarnings(tensor, file.tensors, transpose)),
  };
}

export function matrixCount(tensors: Tensor[], { slice, transpose }: Selection): number {
  const slices = (tensor: Tensor): number =>
    slice || faultOfShape(tensor, transpose) ? 1 : product(sliceAxes(tensor));
  return tensors.reduce((sum, tensor) => sum + slices(tensor), 0);
}

/** Every slice of every tensor, or of each the one that was asked for. */
export function matricesOf(tensors: Tensor[], selection: Selection, most: number): Matrix[] {
  const count = matrixCount(tensors, selection);
  if (count > most) {
    throw new Error(
      `That is ${counted(count, "slice")}, and one table holds at most ${most.toLocaleString("en")}. ` +
        "Choose a slice, or reshape the array so that its last two axes are keys × dim.",
    );
  }
  return tensors.flatMap((tensor): Matrix[] => {
    const fault = faultOfShape(tensor, selection.transpose);
    if (fault) return [{ tensor, slice: [], fault }];
    if (selection.slice) return [{ tensor, slice: checkedSlice(tensor, selection.slice) }];
    const length = product(sliceAxes(tensor));
    return Array.from({ length }, (_, index) => ({ tensor, slice: sliceAt(tensor, index) }));
  });
}

/** How a sentence about one matrix among several starts. */
export function placeOf({ tensor, slice }: Matrix): string {
  if (!tensor.name) return `Slice ${slice.join()}`;
  return subjectOf(tensor.name) + (slice.length > 0 ? `, slice ${slice.join()}` : "");
}
