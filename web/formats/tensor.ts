/** An array in a file, whatever the format. */
import { MOST_DIM } from "./limits.ts";
import { counted, quote } from "./wording.ts";

/** The rows and columns of a matrix that are wanted, each in rising order, and where they go. */
export interface Destination {
  rows: Float64Array;
  columns: Float64Array;
  /** Stores the number at `rows[i]`, `columns[j]`. False if single precision cannot hold it. */
  put(i: number, j: number, value: number): boolean;
}

export interface Filled {
  /** One for each wanted row, or for each wanted column. */
  rowLabels?: string[];
  columnLabels?: string[] | undefined;
  rowIds?: string[];
  notes?: string[];
}

/** It is known by its shape until its numbers are asked for. */
export interface Tensor {
  /** Empty where the format holds one array. */
  name: string;
  shape: number[];
  /** Its shape in the file, where that may have more axes or columns. */
  savedShape?: number[];
  type: string;
  notes: string[];
  /** Why its contents cannot be keys, if they cannot. */
  refusal?: string;
  /** How a sentence refers to one of its columns, if not by its place. */
  columnName?: ((column: number) => string) | undefined;
  /** Copies from the matrix that `slice` picks on the leading axes. */
  fill(destination: Destination, slice: readonly number[]): Promise<Filled>;
}

export interface KeyFile {
  format: string;
  tensors: Tensor[];
  /** A table chooses its columns as it is opened, and an array does not. */
  isTable?: boolean;
  /** The file's own name. */
  name?: string | undefined;
}

export const product = (sizes: readonly number[]): number => sizes.reduce((a, b) => a * b, 1);

export const showShape = (shape: readonly number[]): string => `[${shape.join(", ")}]`;

/** How a sentence about a tensor starts. */
export const subjectOf = (name: string): string =>
  name ? `Tensor ${quote(name, 120)}` : "The array";

export function holdsKeys({ shape, refusal }: Tensor): boolean {
  return !refusal && shape.length >= 2 && product(shape) > 0;
}

/** The sizes of the axes that pick a slice: all but the last two. */
export const sliceAxes = ({ shape }: Pick<Tensor, "shape">): number[] => shape.slice(0, -2);

/** Slice number `index`, with the last axis running fastest. A matrix has one, which is empty. */
export function sliceAt(tensor: Tensor, index: number): number[] {
  const axes = sliceAxes(tensor);
  return axes.map((size, axis) => Math.floor(index / product(axes.slice(axis + 1))) % size);
}

export function checkedSlice(tensor: Tensor, slice?: readonly number[]): readonly number[] {
  const axes = sliceAxes(tensor);
  const about = `${subjectOf(tensor.name)} has shape ${showShape(tensor.shape)}`;
  const range = `from ${axes.map(() => 0).join()} to ${axes.map((size) => size - 1).join()}`;
  if (slice === undefined) {
    if (product(axes) === 1) return axes.map(() => 0);
    throw new Error(
      `${about}: ${counted(product(axes), "slice")} that must not be mixed. Choose a slice ${range}.`,
    );
  }
  const inRange = (at: number, axis: number): boolean =>
    Number.isInteger(at) && at >= 0 && at < axes[axis];
  if (slice.length === axes.length && slice.every(inRange)) return slice;
  const slices = axes.length > 0 ? `its slices run ${range}` : "it has no slices";
  throw new Error(`${about}, so ${slices}; slice ${slice.join()} was asked for.`);
}

/** Why a tensor is no set of keys, if it is not. */
export function faultOfShape(tensor: Tensor, transpose = false, fewest = 2): string | undefined {
  const { name, shape, refusal } = tensor;
  if (refusal) return `${subjectOf(name)} ${refusal}`;
  const about = `${subjectOf(name)} has shape ${showShape(shape)}`;
  if (product(shape) === 0) return `${about}, so it is empty.`;
  const { count, dim } = keyShape(tensor, transpose);
  if (count < fewest) return `${about}, which is only one key. At least two keys are needed.`;
  if (dim >= 2 && dim <= MOST_DIM) return undefined;
  const hint = dim > MOST_DIM && count <= MOST_DIM ? " Transposing it would fit." : "";
  return `${about}, so dim is ${dim}; it must be from 2 to 4,096.${hint}`;
}

/** How many keys each slice has, and their dim. */
export function keyShape({ shape }: Tensor, transpose = false): { count: number; dim: number } {
  const [rows = 1, columns = 1] = [1, 1, ...shape].slice(-2);
  const [count, dim] = transpose && shape.length > 1 ? [columns, rows] : [rows, columns];
  return { count, dim };
}
